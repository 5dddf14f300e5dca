import type { AnyView, CollectionDescription } from '@leyline/client';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useMemo, useRef } from 'react';
import { Link } from 'wouter';
import { useAddress } from '../parts/address.js';
import { Empty } from '../parts/states.js';
import { inWords } from '../schema/words.js';
import { Badges, summaryOf } from '../sheets/badges.js';
import { nameOf, useTable } from '../world/table.js';
import { columnsOf, type Column } from './columns.js';

const collator = new Intl.Collator('en', { numeric: true });

interface Order {
  readonly by: string;
  readonly descending: boolean;
}

interface ViewTableProps {
  readonly collection: CollectionDescription;
  readonly views: ReadonlyMap<string, AnyView>;
  readonly search?: string;
  readonly brief?: boolean;
  /** In place of going to the sheet. */
  readonly onOpen?: (view: AnyView) => void;
}

/** Whatever has no value, such as another's private gauge, comes last either way. */
function sorted(views: readonly AnyView[], keyOf: Column['sortKey'], descending: boolean): AnyView[] {
  const keyed = views.map((view) => ({ view, key: keyOf(view) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const order =
      typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
    return descending ? -order : order;
  });
  return keyed.map(({ view }) => view);
}

/** In the address as `sort-characters=-level`, since a screen may have several tables. */
function useOrder({ path }: CollectionDescription): [Order, (order: Order) => void] {
  const [sort = 'name', setSort] = useAddress(`sort-${path}`);
  const order = useMemo(() => ({ by: sort.replace(/^-/, ''), descending: sort.startsWith('-') }), [sort]);
  return [order, ({ by, descending }) => setSort(descending ? `-${by}` : by)];
}

function Heading({
  name,
  minor,
  order,
  onOrder,
}: {
  name: string;
  minor?: boolean;
  order: Order;
  onOrder: (order: Order) => void;
}) {
  const isSorted = order.by === name;
  const Arrow = order.descending ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      className={minor ? 'minor' : undefined}
      aria-sort={isSorted ? (order.descending ? 'descending' : 'ascending') : undefined}
    >
      <button
        onClick={() => onOrder({ by: name, descending: isSorted ? !order.descending : name !== 'name' })}
      >
        {inWords(name)} {isSorted && <Arrow aria-hidden />}
      </button>
    </th>
  );
}

/** Only the rows in sight are in the page, however many there are. */
export function ViewTable({ collection, views, search = '', brief, onOpen }: ViewTableProps) {
  const { seat } = useTable();
  const [order, setOrder] = useOrder(collection);
  const columns = useMemo(() => columnsOf(collection, [...views.values()]), [collection, views]);
  const isRoster = collection.kind === 'character';
  const all = useMemo(() => {
    const keyOf = columns.find(({ name }) => name === order.by)?.sortKey ?? nameOf;
    const isOwn = ({ id }: AnyView) => Number(isRoster && seat.characters.includes(id));
    return sorted([...views.values()], keyOf, order.descending).sort((a, b) => isOwn(b) - isOwn(a));
  }, [views, columns, order, isRoster, seat]);
  const rows = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return wanted
      ? all.filter((view) => `${nameOf(view)} ${view.id} ${summaryOf(view)}`.toLowerCase().includes(wanted))
      : all;
  }, [all, search]);

  const scroller = useRef<HTMLDivElement>(null);
  const height = collection.kind === 'spell' ? 42 : 54;
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    overscan: 12,
  });
  const inSight = virtual.getVirtualItems();
  const above = inSight[0]?.start ?? 0;

  return (
    <div ref={scroller} className={`scroller ${brief ? 'brief' : ''}`}>
      <table aria-label={inWords(collection.path)} aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            <Heading name="name" order={order} onOrder={setOrder} />
            {columns.map(({ name, minor }) => (
              <Heading key={name} name={name} minor={minor} order={order} onOrder={setOrder} />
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
                  <Badges view={view} />
                  {isRoster && <span className="hint">{summaryOf(view)}</span>}
                </th>
                {columns.map(({ name, minor, cell }) => (
                  <td key={name} className={minor ? 'minor' : undefined}>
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
  );
}
