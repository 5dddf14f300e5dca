import type { CollectionDescription } from '@leyline/client';
import { useMutation } from '@tanstack/react-query';
import { Download, Plus } from 'lucide-react';
import { useDeferredValue } from 'react';
import { Link } from 'wouter';
import { useAddress } from '../parts/address.js';
import { download } from '../parts/download.js';
import { Page } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { counted, inWords } from '../schema/words.js';
import { isResidedIn } from '../sheets/residents.js';
import { creatorOf, keepsRoster, useMirror, useTable } from '../world/table.js';
import { LabelFilter } from './label-filter.js';
import { Places } from './places.js';
import { RosterImport } from './roster-import.js';
import { ViewTable } from './view-table.js';

const PLACES_SHOWN = 120;
const TRUNCATED = ', which is all that the console holds. The API lists the rest.';

export function ListScreen({ collection }: { collection: CollectionDescription }) {
  const table = useTable();
  const { world } = table;
  const { kind, title } = collection;
  const many = title.toLowerCase();
  const { views, status, truncated } = useMirror(kind);
  const [typed = '', setTyped] = useAddress('search');
  const search = useDeferredValue(typed);
  const [label, setLabel] = useAddress('label');
  const save = useMutation({
    mutationFn: async () => download(`${world.id}.csv`, await world.roster.export()),
  });
  const create = creatorOf(table, kind);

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
          <Plus aria-hidden /> {create.title}
        </Link>
      )}
    </>
  );
  return (
    <Page
      title={title}
      lead={`${counted(views.size, inWords(kind).toLowerCase(), many)}${status === 'loading' ? ' so far…' : truncated ? TRUNCATED : ''}`}
      actions={actions}
    >
      <Failure error={save.error} />
      <div className="card">
        {views.size > 0 && (
          <div className="filters">
            <input
              type="search"
              aria-label={`Search the ${many}`}
              placeholder="Search…"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <LabelFilter views={views} label={label} onChange={setLabel} />
          </div>
        )}
        {views.size === 0 &&
          (status === 'loading' ? (
            <Loading what={`Reading the ${many}`} />
          ) : (
            <Empty>This world has no {many} yet.</Empty>
          ))}
        {views.size > 0 &&
          (kind === 'place' && isResidedIn(table, kind) ? (
            <Places most={PLACES_SHOWN} search={search} label={label} />
          ) : (
            <ViewTable collection={collection} views={views} search={search} label={label} />
          ))}
      </div>
    </Page>
  );
}
