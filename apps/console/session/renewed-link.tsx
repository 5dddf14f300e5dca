import { useState } from 'react';
import { Dialog } from '../parts/dialog.js';
import { keyring } from './keyring.js';
import { InvitationLink } from './shown-once.js';

/** A Judge who has replaced their own link is signed in afresh, which closes the screen that would show it. */
export function RenewedLink({ token }: { token: string }) {
  const [isOpen, setOpen] = useState(() => keyring.isUnseen(token));
  if (!isOpen) return null;
  const close = () => {
    keyring.markSeen();
    setOpen(false);
  };
  return (
    <Dialog title="Your link is replaced" onClose={close}>
      <p>This tab already uses the new one. You need it to sign in anywhere else.</p>
      <InvitationLink id="own-link" label="Your new link" token={token} />
    </Dialog>
  );
}
