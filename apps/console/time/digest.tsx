import type { Preview } from '@leyline/client';
import { useState } from 'react';
import { Empty } from '../parts/states.js';
import { counted, figure, inWords } from '../schema/words.js';
import { Reference } from '../sheets/reference.js';
import { Value } from '../sheets/value.js';
import { momentInWords, spanInWords } from '../world/calendar.js';
import { useTable } from '../world/table.js';

const FIRST_SHOWN = 25;

export function Digest({ advance: { from, to, eventCount, digest } }: { advance: Preview }) {
  const { settings, ruleset } = useTable();
  const [showsAll, showAll] = useState(false);
  const changes = ruleset.collections.flatMap(({ path, kind }) =>
    Object.entries(digest.changes[path] ?? {}).map(([id, change]) => ({ kind, id, change })),
  );
  return (
    <>
      <p>
        <strong>{spanInWords(to - from, settings.calendar)}</strong>, to{' '}
        {momentInWords(to, settings.calendar)}.
      </p>
      <dl className="tiles">
        {[['events', eventCount] as const, ...Object.entries(digest.totals)].map(([name, total]) => (
          <div key={name}>
            <dt>{inWords(name)}</dt>
            <dd>{figure(total)}</dd>
          </div>
        ))}
      </dl>
      {changes.length === 0 && <Empty>A quiet time: no one and nothing changes.</Empty>}
      <ul className="rows">
        {changes.slice(0, showsAll ? undefined : FIRST_SHOWN).map(({ kind, id, change }) => (
          <li key={`${kind}/${id}`} className="spread">
            <Reference kind={kind} id={id} />
            <Value schema={{}} value={change} />
          </li>
        ))}
      </ul>
      {!showsAll && changes.length > FIRST_SHOWN && (
        <button onClick={() => showAll(true)}>
          Show {counted(changes.length - FIRST_SHOWN, 'more', 'more')}
        </button>
      )}
      {!digest.complete && (
        <p className="muted">More changed than can be listed. The totals count them all.</p>
      )}
    </>
  );
}
