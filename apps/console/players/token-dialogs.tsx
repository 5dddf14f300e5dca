import { isRefusal, type Token, type TokenChanges, type TokenRole } from '@leyline/client';
import { useState } from 'react';
import { Asking } from '../forms/asking.js';
import { Dialog } from '../parts/dialog.js';
import { isSame } from '../schema/same.js';
import { useSession } from '../session/session.js';
import { InvitationLink } from '../session/shown-once.js';
import { useTable } from '../world/table.js';
import { TokenForm, type Terms } from './token-form.js';
import { useRereadTokens } from './use-tokens.js';

export interface TokenDialogProps {
  readonly token: Token;
  readonly onClose: () => void;
}

/** Only the edits, so that what another Judge has changed meanwhile stays. */
function changesTo(token: Token, terms: Terms): TokenChanges {
  const edited = <Key extends keyof Terms>(key: Key) =>
    isSame(token[key], terms[key]) ? undefined : terms[key];
  return {
    name: edited('name'),
    characters: edited('characters'),
    labels: edited('labels'),
    expiresAt: edited('expiresAt'),
  };
}

function NewLink({ name, secret }: { name: string; secret: string }) {
  return (
    <>
      <p>The old link no longer works.</p>
      <InvitationLink id="new-link" label={`The new link for ${name}`} token={secret} />
    </>
  );
}

/** A token keeps its role for life, so that a link which was passed around never gains rights. Another role is another token. */
export function ChangeDialog({ token, onClose }: TokenDialogProps) {
  const { tokens } = useTable().world;
  const isOwn = useSession().caller.id === token.id;
  const reread = useRereadTokens();
  const [issued, setIssued] = useState<{ name: string; token: string }>();
  const change = async (terms: Terms, idempotencyKey: string) => {
    if (terms.role === token.role) {
      await tokens.update(token.id, changesTo(token, terms), { idempotencyKey });
      await reread();
      onClose();
      return;
    }
    const made = await tokens.issue(terms, { idempotencyKey });
    await tokens.revoke(token.id, { idempotencyKey: `${idempotencyKey}.old` }).catch((error: unknown) => {
      if (!isRefusal(error, 'not-found')) throw error;
    });
    await reread();
    setIssued(made);
  };
  const note = (role: TokenRole) =>
    role !== token.role && (
      <p className="notice warn" role="status">
        Another role takes a new link, which you must pass on. This one is revoked.
      </p>
    );
  return (
    <Dialog title={`Change the link of ${token.name}`} onClose={onClose}>
      {issued ? (
        <NewLink name={issued.name} secret={issued.token} />
      ) : (
        <TokenForm
          token={token}
          roles={isOwn ? [token.role] : undefined}
          submit="Save"
          note={note}
          act={change}
        />
      )}
    </Dialog>
  );
}

export function RotateDialog({ token: { id, name }, onClose }: TokenDialogProps) {
  const { tokens } = useTable().world;
  const { caller, renew } = useSession();
  const reread = useRereadTokens();
  const [secret, setSecret] = useState<string>();
  const rotate = async (_: unknown, idempotencyKey: string) => {
    const newSecret = async () => (await tokens.rotate(id, { idempotencyKey })).token;
    if (id === caller.id) return renew(newSecret);
    setSecret(await newSecret());
    return reread();
  };
  return (
    <Dialog title={`Replace the link of ${name}`} onClose={onClose}>
      {secret === undefined ? (
        <>
          <p>
            For a link that is lost, or known to the wrong people. The old one stops working at once, even
            where it is open, and the new one has the same rights.
          </p>
          <Asking schema={{}} submit="Replace it" subject={[id]} act={rotate} />
        </>
      ) : (
        <NewLink name={name} secret={secret} />
      )}
    </Dialog>
  );
}

export function RevokeDialog({ token: { id, name }, onClose }: TokenDialogProps) {
  const { tokens } = useTable().world;
  const isOwn = useSession().caller.id === id;
  const reread = useRereadTokens();
  const revoke = async (_: unknown, idempotencyKey: string) => {
    await tokens.revoke(id, { idempotencyKey });
    onClose();
    await reread();
  };
  return (
    <Dialog title={`Revoke the link of ${name}?`} onClose={onClose}>
      <p>It stops working at once, even where it is open. Their characters stay in play.</p>
      {isOwn && <p className="notice warn">This is your own link. You will be signed out.</p>}
      <Asking schema={{}} submit="Revoke it" subject={[id]} act={revoke} />
    </Dialog>
  );
}

export function EraseDialog({ token: { id, name }, onClose }: TokenDialogProps) {
  const { tokens } = useTable().world;
  const reread = useRereadTokens();
  const erase = async () => {
    await tokens.erase(id);
    onClose();
    await reread();
  };
  return (
    <Dialog title={`Erase the name of ${name}?`} onClose={onClose}>
      <p>
        The name and labels of this link are then stored nowhere, and cannot be brought back. A character is
        erased apart, from its own sheet.
      </p>
      <Asking schema={{}} submit="Erase it" subject={[id]} act={erase} />
    </Dialog>
  );
}
