import { ArrowLeftRight, LogOut } from 'lucide-react';
import { useState, useSyncExternalStore } from 'react';
import { createPortal } from 'react-dom';
import { Dialog } from '../parts/dialog.js';
import { ThemeButton } from '../parts/theme.js';
import { keyring } from './keyring.js';
import { Seats } from './seats.js';
import { useSession } from './session.js';

function onStorage(listener: () => void): () => void {
  addEventListener('storage', listener);
  return () => removeEventListener('storage', listener);
}

function Switcher() {
  const { switchTo } = useSession();
  const [isOpen, setOpen] = useState(false);
  const hasSeveral = useSyncExternalStore(onStorage, () => keyring.tokens().length > 1);
  const dialog = (
    <Dialog title="Your invitations" onClose={() => setOpen(false)}>
      <Seats inUse={keyring.token()} onSwitch={switchTo} />
      <p className="hint">One that this device does not keep is forgotten when the tab is closed.</p>
    </Dialog>
  );
  return (
    <>
      {hasSeveral && (
        <button
          className="icon"
          onClick={() => setOpen(true)}
          aria-label="Switch invitation"
          title="Switch invitation"
        >
          <ArrowLeftRight aria-hidden />
        </button>
      )}
      {/* Inside the rail it would take the rail's colours. */}
      {isOpen && createPortal(dialog, document.body)}
    </>
  );
}

export function Account() {
  const { signOut } = useSession();
  return (
    <div className="account">
      <Switcher />
      <ThemeButton />
      <button className="icon" onClick={signOut} aria-label="Sign out" title="Sign out">
        <LogOut aria-hidden />
      </button>
    </div>
  );
}
