import { LogOut } from 'lucide-react';
import { ThemeButton } from '../parts/theme.js';
import { useSession } from './session.js';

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
