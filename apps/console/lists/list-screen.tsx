import type { CollectionDescription } from '@leyline/client';
import { useMutation } from '@tanstack/react-query';
import { Download, Plus } from 'lucide-react';
import { useDeferredValue } from 'react';
import { Link } from 'wouter';
import { useAddress } from '../parts/address.js';
import { download } from '../parts/download.js';
import { Page } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { capitalized, counted, inWords } from '../schema/words.js';
import { commandsAt, keepsRoster, useMirror, useTable } from '../world/table.js';
import { Places } from './places.js';
import { RosterImport } from './roster-import.js';
import { ViewTable } from './view-table.js';

const PLACES_SHOWN = 120;
const TRUNCATED = ', which is all that the console holds. The API lists the rest.';

export function ListScreen({ collection }: { collection: CollectionDescription }) {
  const table = useTable();
  const { world } = table;
  const { kind, path } = collection;
  const { views, status, truncated } = useMirror(kind);
  const [typed = '', setTyped] = useAddress('search');
  const search = useDeferredValue(typed);
  const save = useMutation({
    mutationFn: async () => download(`${world.id}.csv`, await world.roster.export()),
  });
  const create = commandsAt(table).find(({ name }) =>
    [`Create${capitalized(kind)}`, `Define${capitalized(kind)}`].includes(name),
  );

  const actions = (
    <>
      {kind === 'character' && keepsRoster(table) && (
        <>
          <button disabled={save.isPending} onClick={() => save.mutate()}>
            <Download aria-hidden /> Export
          </button>
          <RosterImport />
        </>
      )}
      {create && (
        <Link href={`/commands/${create.name}`} className="button primary">
          <Plus aria-hidden /> {inWords(create.name)}
        </Link>
      )}
    </>
  );
  return (
    <Page
      title={inWords(path)}
      lead={`${counted(views.size, kind, path)}${status === 'loading' ? ' so far…' : truncated ? TRUNCATED : ''}`}
      actions={actions}
    >
      <Failure error={save.error} />
      <div className="card">
        {views.size > 0 && (
          <input
            type="search"
            aria-label={`Search the ${path}`}
            placeholder="Search…"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
        {views.size === 0 &&
          (status === 'loading' ? (
            <Loading what={`Reading the ${path}`} />
          ) : (
            <Empty>This world has no {path} yet.</Empty>
          ))}
        {views.size > 0 &&
          (kind === 'place' ? (
            <Places most={PLACES_SHOWN} search={search} />
          ) : (
            <ViewTable collection={collection} views={views} search={search} />
          ))}
      </div>
    </Page>
  );
}
