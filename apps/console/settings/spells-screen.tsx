import type { AnyView, CollectionDescription, CommandDescription, Json, Schema } from '@leyline/client';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { formSchema } from '../commands/form-schema.js';
import { useSend } from '../commands/use-send.js';
import { bodyAsEdited, draftAsSent } from '../forms/as-sent.js';
import { Form } from '../forms/form.js';
import { NO_WRITE } from '../forms/use-write.js';
import { Card } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { textAt } from '../schema/json.js';
import { REFERS_TO } from '../schema/shapes.js';
import { Badges } from '../sheets/badges.js';
import { commandsAt, nameOf, useMirror, useTable, type Table } from '../world/table.js';
import { useView } from '../world/use-view.js';
import { SettingsPage } from './sections.js';
import { termsOf } from './spell-copy.js';

const A_PAGE = 50;
const WHICH: Schema = {
  properties: { spell: { type: 'string', [REFERS_TO]: 'spell' } },
  required: ['spell'],
};

export function definingAt(table: Table): CommandDescription | undefined {
  return commandsAt(table).find(({ creates }) => creates === 'spell');
}

/** The book's spells are those that the world had at its first event. */
function useOwnSpells({ path }: CollectionDescription) {
  const { world, ruleset } = useTable();
  const { views, status } = useMirror('spell');
  const {
    data: book,
    error,
    refetch,
  } = useQuery({
    queryKey: ['book', ruleset.id, path],
    queryFn: async ({ signal }) =>
      new Set(
        (await world.history.list(path, { atPosition: 1, limit: 1000, signal }).all()).map(({ id }) => id),
      ),
    staleTime: Infinity,
  });
  const own =
    book && status !== 'loading' ? [...views.values()].filter(({ id }) => !book.has(id)) : undefined;
  return { own: own?.sort((a, b) => nameOf(a).localeCompare(nameOf(b))), error, refetch };
}

function Original() {
  const [, navigate] = useLocation();
  const [draft, setDraft] = useState<Json>({});
  const [isAsked, setAsked] = useState(false);
  const id = textAt(draft, 'spell');
  return (
    <Card title="Begin from another">
      <p className="muted">A spell of the book cannot be changed, but a copy of it can.</p>
      <Form
        schema={WHICH}
        draft={draft}
        onChange={setDraft}
        onSubmit={() => (id ? navigate(`/settings/spells/like/${id}`) : setAsked(true))}
        submit="Copy it"
        write={NO_WRITE}
        error={isAsked && !id ? 'Choose the spell to copy.' : undefined}
      />
    </Card>
  );
}

export function SpellsScreen({ spells }: { spells: CollectionDescription }) {
  const table = useTable();
  const [shown, show] = useState(A_PAGE);
  const { own, error, refetch } = useOwnSpells(spells);
  const hasAny = useMirror('spell').views.size > 0;
  const define = definingAt(table);
  const edit = commandsAt(table).find(({ edits }) => edits === 'spell');
  const actions = define && (
    <Link href={`/commands/${define.name}`} className="button primary">
      <Plus aria-hidden /> {define.title}
    </Link>
  );
  return (
    <SettingsPage
      title="Own spells"
      lead="The spells that this world has and the book has not."
      actions={actions}
    >
      <div className="columns">
        <Card title="This world’s spells" actions={<Link href={`/${spells.path}`}>All spells</Link>}>
          <Failure error={error} retry={refetch} />
          {!own && !error && <Loading what="Reading the spells" />}
          {own?.length === 0 && <Empty>This world has no spell of its own yet.</Empty>}
          <ul className="rows">
            {own?.slice(0, shown).map((spell) => (
              <li key={spell.id} className="spread">
                <div className="particulars">
                  <strong>
                    <Link href={`/${spells.path}/${spell.id}`} dir="auto">
                      {nameOf(spell)}
                    </Link>
                  </strong>
                  <div className="muted">
                    <Badges collection={spells} view={spell} lead />
                  </div>
                </div>
                {edit && (
                  <Link
                    href={`/commands/${edit.name}/spell/${spell.id}`}
                    className="button small"
                    aria-label={`Change ${nameOf(spell)}`}
                  >
                    Change
                  </Link>
                )}
              </li>
            ))}
          </ul>
          {(own?.length ?? 0) > shown && <button onClick={() => show(shown * 4)}>Show more</button>}
        </Card>
        {define && hasAny && <Original />}
      </div>
    </SettingsPage>
  );
}

function CopyForm({ define, original }: { define: CommandDescription; original: AnyView }) {
  const [, navigate] = useLocation();
  const schema = useMemo(() => formSchema(define, false), [define]);
  const [terms] = useState(() => termsOf(define.schema, original));
  const [draft, setDraft] = useState(() => draftAsSent(schema, terms));
  const send = useSend(define.name);
  return (
    <Form
      schema={schema}
      draft={draft}
      onChange={setDraft}
      onSubmit={() => send.start(bodyAsEdited(schema, terms, draft), () => navigate('/settings/spells'))}
      submit={define.title}
      write={send}
      error={send.error}
    />
  );
}

export function SpellCopyScreen({ define, id }: { define: CommandDescription; id: string }) {
  const { view, error } = useView('spell', id);
  return (
    <SettingsPage
      title={view ? `A spell like ${nameOf(view)}` : 'A spell like another'}
      lead="Give it a name of its own. What you leave alone is as the original has it."
    >
      <div className="card">
        {view && <CopyForm define={define} original={view} />}
        {!view && (error ? <Failure error={error} /> : <Loading what="Reading the spell" />)}
      </div>
    </SettingsPage>
  );
}
