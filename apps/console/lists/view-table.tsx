import { readMeter, type AnyView, type CollectionDescription } from '@leyline/client';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useMemo, useRef } from 'react';
import { Link } from 'wouter';
import { Empty } from '../parts/states.js';
import { Badges, summaryOf } from '../sheets/badges.js';
import { nameOf, useTable } from '../world/table.js';
import { columnsOf } from './columns.js';
import { filtered, type Filter } from './filter.js';
import { nearnessOf, sorted, useOrder, type Order } from './order.js';

/** A narrow table has room for this many after the name. */
const MAJOR_COLUMNS = 2;

interface ViewTableProps extends Filter {
  readonly collection: CollectionDescription;
  readonly views: ReadonlyMap<string, AnyView>;
  readonly brief?: boolean;
  /** In place of going to the sheet. */
  readonly onOpen?: (view: AnyView) => void;
}

interface Ordering {
  readonly order: Order;
  readonly onOrder: (order: Order) => void;
}

/** A button for each meter that leads somewhere, if the reader sees it on anyone. */
function Nearest({
  collection,
  views,
  order,
  onOrder,
}: Ordering & Pick<ViewTableProps, 'collection' | 'views'>) {
  const meters = collection.meters.filter(
    (meter) => meter.toward !== undefined && [...views.values()].some((view) => readMeter(meter, view)),
  );
  if (meters.length === 0) return null;
  return (
    <div className="actions nearest" role="group" aria-label="Sort by who is nearest">
      {meters.map(({ field, toward }) => {
        const isOn = order.by === nearnessOf(field);
        return (
          <button
            key={field}
            className="small"
            aria-pressed={isOn}
            onClick={() => onOrder({ by: isOn ? 'name' : nearnessOf(field), descending: false })}
          >
            Nearest to {toward}
          </button>
        );
      })}
    </div>
  );
}

function Heading({
  by,
  title,
  minor,
  order,
  onOrder,
}: Ordering & { by: string; title: string; minor?: boolean }) {
  const isSorted = order.by === by;
  const Arrow = order.descending ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      className={minor ? 'minor' : undefined}
      aria-sort={isSorted ? (order.descending ? 'descending' : 'ascending') : undefined}
    >
      <button onClick={() => onOrder({ by, descending: isSorted ? !order.descending : by !== 'name' })}>
        {title} {isSorted && <Arrow aria-hidden />}
      </button>
    </th>
  );
}

/** Only the rows in sight are in the page, however many there are. */
export function ViewTable({ collection, views, search, label, brief, onOpen }: ViewTableProps) {
  const { seat } = useTable();
  const [order, setOrder] = useOrder(collection);
  const columns = useMemo(() => columnsOf(collection, [...views.values()]), [collection, views]);
  const isRoster = collection.kind === 'character';
  const all = useMemo(() => {
    const isOwn = ({ id }: AnyView) => Number(isRoster && seat.characters.includes(id));
    return sorted(collection, [...views.values()], order).sort((a, b) => isOwn(b) - isOwn(a));
  }, [collection, views, order, isRoster, seat]);
  const rows = useMemo(() => filtered(collection, all, { search, label }), [collection, all, search, label]);

  const scroller = useRef<HTMLDivElement>(null);
  const height = isRoster || collection.marks.length > 0 ? 54 : 46;
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    overscan: 12,
  });
  const inSight = virtual.getVirtualItems();
  const above = inSight[0]?.start ?? 0;

  return (
    <>
      <Nearest collection={collection} views={views} order={order} onOrder={setOrder} />
      <div ref={scroller} className={`scroller ${brief ? 'brief' : ''}`}>
        <table aria-label={collection.title} aria-rowcount={rows.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              <Heading by="name" title="Name" order={order} onOrder={setOrder} />
              {columns.map(({ path, title }, place) => (
                <Heading
                  key={path}
                  by={path}
                  title={title}
                  minor={place >= MAJOR_COLUMNS}
                  order={order}
                  onOrder={setOrder}
                />
              ))}
            </tr>
          </thead>
          <tbody>
            <tr aria-hidden style={{ height: above }} />
            {inSight.map(({ index }) => {
              const view = rows[index];
              if (!view) return null;
              return (
                <tr key={view.id} aria-rowindex={index + 2} style={{ height }}>
                  <th scope="row">
                    {onOpen ? (
                      <button className="link" dir="auto" onClick={() => onOpen(view)}>
                        {nameOf(view)}
                      </button>
                    ) : (
                      <Link href={`/${collection.path}/${view.id}`} dir="auto">
                        {nameOf(view)}
                      </Link>
                    )}
                    {/* Here neither a long name nor a narrow screen cuts a mark off. */}
                    <span className="hint">
                      <Badges collection={collection} view={view} />
                      {isRoster && summaryOf(collection, view)}
                    </span>
                  </th>
                  {columns.map(({ path, cell }, place) => (
                    <td key={path} className={place >= MAJOR_COLUMNS ? 'minor' : undefined}>
                      {cell(view)}
                    </td>
                  ))}
                </tr>
              );
            })}
            <tr aria-hidden style={{ height: virtual.getTotalSize() - above - inSight.length * height }} />
          </tbody>
        </table>
        {rows.length === 0 && <Empty>Nothing matches.</Empty>}
      </div>
    </>
  );
}
