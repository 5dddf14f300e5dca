import type { CollectionDescription } from '@leyline/client';
import { ViewTable } from '../lists/view-table.js';
import { useAddress } from '../parts/address.js';
import { Dialog } from '../parts/dialog.js';
import { Card } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { Sheet } from '../sheets/sheet.js';
import { nameOf, useLive, useTable } from '../world/table.js';
import { useReading } from '../world/use-reading.js';

const A_PAGE = 200;

/** The cursor of each page turned so far. They hold for one place of the slider, which is written before them. */
function useCursors(path: string): [readonly string[], (cursors: readonly string[]) => void] {
  const [slider = 'now'] = useAddress('at');
  const [text = '', setText] = useAddress(`page-${path}`);
  const [turnedAt, ...cursors] = text.split(' ');
  return [
    turnedAt === slider ? cursors : [],
    (next) => setText(next.length > 0 ? [slider, ...next].join(' ') : undefined),
  ];
}

/** The past is replayed for each request, so it comes a page at a time. */
export function AsItWas({ collection, position }: { collection: CollectionDescription; position: number }) {
  const { world } = useTable();
  const { path, schema } = collection;
  const [cursors, setCursors] = useCursors(path);
  const [openedId = '', open] = useAddress(`open-${path}`);
  // An erasure changes even what was believed at a position.
  const correctedAt = useLive((live) => live.correctedAt);
  const after = cursors.at(-1);
  const { data, error, refetch, isPlaceholderData } = useReading(
    ['past', path, position, after, correctedAt],
    async (signal) => {
      const { items, next } = await world.history
        .list(path, { atPosition: position, limit: A_PAGE, after, signal })
        .page();
      return { views: new Map(items.map((view) => [view.id, view])), next };
    },
  );
  const next = data?.next;
  const opened = data?.views.get(openedId);
  const paging = (
    <>
      {after !== undefined && (
        <button className="small" onClick={() => setCursors(cursors.slice(0, -1))}>
          Previous {A_PAGE}
        </button>
      )}
      {next && (
        <button className="small" disabled={isPlaceholderData} onClick={() => setCursors([...cursors, next])}>
          Next {A_PAGE}
        </button>
      )}
    </>
  );
  return (
    <Card title={`${collection.title} then`} actions={paging}>
      <Failure error={error} retry={refetch} />
      {!data && !error && <Loading what="Replaying" />}
      {data?.views.size === 0 && (
        <Empty>{after === undefined ? 'There were none yet.' : 'There were no more.'}</Empty>
      )}
      {!!data?.views.size && (
        <div className="stack" aria-busy={isPlaceholderData}>
          <ViewTable collection={collection} views={data.views} onOpen={({ id }) => open(id)} brief />
        </div>
      )}
      {opened && (
        <Dialog title={`${nameOf(opened)}, then`} onClose={() => open(undefined)}>
          <Sheet schema={schema} value={opened} omit={['name']} leads={collection.leads} />
        </Dialog>
      )}
    </Card>
  );
}
