import type { Json, NewToken, Schema, Token, TokenRole } from '@leyline/client';
import { useId, useState, type ReactNode } from 'react';
import { bodyOf, draftOf } from '../forms/draft.js';
import { Form } from '../forms/form.js';
import { useWrite } from '../forms/use-write.js';
import { isRecord, listAt, textAt } from '../schema/json.js';
import { useTable } from '../world/table.js';

export type Terms = Required<NewToken>;

const ROLES: readonly TokenRole[] = ['player', 'spectator', 'narrator', 'judge'];
const RIGHTS: Record<TokenRole, string> = {
  player: 'Acts as their characters, and of the rest sees only what is public',
  spectator: 'Sees only what is public',
  narrator: 'Sees all that a Judge sees, and changes nothing',
  judge: 'Sees and does everything in this world',
};
const BLANK: Terms = { name: '', role: 'player', characters: [], labels: {}, expiresAt: null };

function schemaFor(role: TokenRole, roles: readonly TokenRole[]): Schema {
  const characters: Schema = {
    type: 'array',
    items: { type: 'string', 'x-refers-to': 'character' },
    description: 'Those that a player acts as',
  };
  return {
    type: 'object',
    properties: {
      name: { type: 'string', description: 'Whose link it is' },
      role: { enum: roles, description: RIGHTS[role] },
      ...(role === 'player' && { characters }),
      labels: {
        type: 'object',
        additionalProperties: { type: 'string' },
        description: 'Your own notes, each a name and a value. No rule reads them',
      },
    },
    required: ['name', 'role'],
  };
}

/** As a `datetime-local` input has it: in this device's zone, to the minute. */
function asLocal(moment: string | null): string {
  if (moment === null) return '';
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function firstDraft(terms: Terms): Json {
  const draft = draftOf(schemaFor('player', ROLES), terms);
  return { ...(isRecord(draft) && draft), expires: asLocal(terms.expiresAt) };
}

function termsOf(schema: Schema, draft: Json, before: Terms): Terms {
  const body = bodyOf(schema, draft);
  const expires = textAt(draft, 'expires') ?? '';
  const expiry = expires === '' ? null : new Date(expires).toISOString();
  const role = ROLES.find((each) => each === body.role) ?? before.role;
  const unshown = role === before.role ? before.characters : [];
  const labels = Object.keys(isRecord(body.labels) ? body.labels : {});
  return {
    name: textAt(body, 'name') ?? '',
    role,
    characters: role === 'player' ? listAt(body, 'characters').map(String) : unshown,
    labels: Object.fromEntries(labels.map((name) => [name, textAt(body, 'labels', name) ?? ''])),
    expiresAt: expires === asLocal(before.expiresAt) ? before.expiresAt : expiry,
  };
}

interface TokenFormProps {
  /** The one to change. Without it, the form is for a new one. */
  readonly token?: Token;
  readonly roles?: readonly TokenRole[];
  readonly submit: string;
  /** What to know before giving it a role. */
  readonly note?: (role: TokenRole) => ReactNode;
  readonly act: (terms: Terms, idempotencyKey: string) => Promise<unknown>;
}

export function TokenForm({ token, roles = ROLES, submit, note, act }: TokenFormProps) {
  const { world } = useTable();
  const id = useId();
  const before = token ?? BLANK;
  const [draft, setDraft] = useState(() => firstDraft(before));
  const write = useWrite([submit, world.id, token?.id], act);
  const role = ROLES.find((each) => each === draft.role) ?? before.role;
  const schema = schemaFor(role, roles);
  const expiry = (
    <div className="field">
      <label htmlFor={id}>Expires</label>
      <input
        id={id}
        type="datetime-local"
        max="9999-12-30T23:59"
        aria-describedby={`${id}hint`}
        value={textAt(draft, 'expires') ?? ''}
        onChange={({ target }) => setDraft({ ...draft, expires: target.value })}
      />
      <p id={`${id}hint`} className="hint">
        In real time, by this device’s clock. Leave it empty for never
      </p>
    </div>
  );
  return (
    <Form
      schema={schema}
      draft={draft}
      onChange={setDraft}
      onSubmit={() => write.start(termsOf(schema, draft, before), () => setDraft(firstDraft(before)))}
      submit={submit}
      write={write}
      error={write.error}
      aside={
        <>
          {expiry}
          {note?.(role)}
        </>
      }
    />
  );
}
