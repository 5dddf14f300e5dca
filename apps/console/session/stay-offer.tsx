import { KeyRound } from 'lucide-react';
import { useState } from 'react';
import { keyring } from './keyring.js';

/** A link skips the form that asks this. */
export function StayOffer({ token }: { token: string }) {
  const [isOpen, setOpen] = useState(() => keyring.isUndecided(token));
  if (!isOpen) return null;
  const answer = (stays: boolean) => {
    keyring.remember(token, stays);
    setOpen(false);
  };
  return (
    <aside className="notice stay-offer" aria-label="Staying signed in">
      <KeyRound aria-hidden />
      <p>You are signed in for this tab only.</p>
      <button className="small" onClick={() => answer(true)}>
        Stay signed in on this device
      </button>
      <button className="small" onClick={() => answer(false)}>
        No, thanks
      </button>
    </aside>
  );
}
