import type { Json, Schema, Token, TokenRole } from '@leyline/client';
import { Copy } from 'lucide-react';
import { useRef, useState } from 'react';
import { Asking } from '../forms/asking.js';
import { Card } from '../parts/page.js';
import { listAt, textAt } from '../schema/json.js';
import { invitationLink } from '../session/links.js';
import { useTable } from '../world/table.js';

const ROLES: readonly TokenRole[] = ['player', 'spectator', 'narrator', 'judge'];
const INVITATION: Schema = {
  properties: {
    name: { type: 'string', description: 'Whose link it is' },
    role: { enum: ROLES },
    characters: {
      type: 'array',
      items: { 'x-refers-to': 'character' },
      description: 'Those that a player acts as',
    },
  },
  required: ['name', 'role'],
};

function InvitationLink({ name, link }: { name: string; link: string }) {
  const box = useRef<HTMLInputElement>(null);
  const [note, setNote] = useState('');
  const copy = async () => {
    box.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setNote('Copied.');
    } catch {
      // A page served over plain HTTP has no clipboard.
      setNote('It is selected: copy it with your keyboard or menu.');
    }
  };
  const isLocal = ['127.0.0.1', 'localhost', '[::1]'].includes(location.hostname);
  return (
    <div className="field invitation">
      <label htmlFor="invitation">The link for {name}</label>
      <div className="pair">
        <input
          id="invitation"
          ref={box}
          readOnly
          autoFocus
          value={link}
          onFocus={({ target }) => target.select()}
        />
        <button onClick={() => void copy()}>
          <Copy aria-hidden /> Copy
        </button>
      </div>
      <p className="hint" role="status">
        {note || 'It is shown only now, and works for whoever has it until you revoke it.'}
      </p>
      {isLocal && (
        <p className="hint">
          This address works only on this computer. For other devices, start Leyline with HOST=0.0.0.0 and
          open the console by this computer’s network address.
        </p>
      )}
    </div>
  );
}

export function Invite({ inForce, onIssued }: { inForce?: readonly Token[]; onIssued: () => unknown }) {
  const { id, tokens } = useTable().world;
  const [issued, setIssued] = useState<{ id: string; name: string; link: string }>();
  const isRevoked = inForce?.every((token) => token.id !== issued?.id);
  const issue = async (body: Json, idempotencyKey: string) => {
    const made = await tokens.issue(
      {
        name: textAt(body, 'name') ?? '',
        role: ROLES.find((role) => role === body.role) ?? 'player',
        characters: listAt(body, 'characters').map(String),
      },
      { idempotencyKey },
    );
    await onIssued();
    setIssued({ id: made.id, name: made.name, link: invitationLink(made.token) });
  };
  return (
    <Card title="Invite">
      <Asking
        schema={INVITATION}
        submit="Make a link"
        first={{ role: 'player' }}
        subject={[id]}
        act={issue}
      />
      {issued && !isRevoked && <InvitationLink key={issued.link} {...issued} />}
    </Card>
  );
}
