import { LogOut } from 'lucide-react';
import { useSession } from '../session/session.js';
import { ThemeButton } from './theme.js';

export function Account() {
  const { signOut } = useSession();
  return (
    <div className="account">
      <ThemeButton />
      <button className="icon" onClick={signOut} aria-label="Sign out" title="Sign out">
        <LogOut aria-hidden />
      </button>
    </div>
  );
}
