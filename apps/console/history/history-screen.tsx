import { JournalLink } from '../sheets/correct-link.js';
import { useAddressedPosition } from '../parts/address.js';
import { Card, Page } from '../parts/page.js';
import { Failure, Loading } from '../parts/states.js';
import { useSettled } from '../parts/use-settled.js';
import { figure } from '../schema/words.js';
import { momentInWords } from '../world/calendar.js';
import { eventsUpTo } from '../world/events-before.js';
import { useLive, useTable } from '../world/table.js';
import { useReading } from '../world/use-reading.js';
import { AsItWas } from './as-it-was.js';
import { Chronicle } from './chronicle.js';
import { Safekeeping } from './safekeeping.js';

const EVENTS_SHOWN = 60;

export function HistoryScreen() {
  const { world, settings, ruleset } = useTable();
  const head = useLive((live) => live.position);
  // Until the slider is moved, it follows the present.
  const [chosen, choose] = useAddressedPosition('at');
  const position = Math.min(chosen ?? head, head);
  const settled = useSettled(position);
  const {
    data: passage,
    error,
    refetch,
  } = useReading(['passage', settled, head], (signal) => eventsUpTo(world, settled, EVENTS_SHOWN, signal));
  const last = passage?.events.at(-1);
  // The world is whole only once the retcon has ended, at whatever time that leaves.
  const moment = last?.data.retold
    ? 'A correction of the past'
    : last
      ? momentInWords(last.time, settings.calendar)
      : '…';
  // The book's spells never change, and there are hundreds.
  const changing = ruleset.collections.filter(({ kind }) => kind !== 'spell');

  return (
    <Page title="History" lead="Slide back to see the world as it was." actions={<JournalLink />}>
      <div className="card">
        <div className="spread">
          <span className="today">{moment}</span>
          <span className="actions muted">
            Position {figure(position)} of {figure(head)}
            <button className="small" disabled={chosen === undefined} onClick={() => choose(undefined)}>
              Now
            </button>
          </span>
        </div>
        <input
          type="range"
          aria-label="Position in history"
          aria-valuetext={`Position ${position}: ${moment}`}
          min={1}
          max={head}
          value={position}
          onChange={({ target: { valueAsNumber } }) =>
            choose(valueAsNumber < head ? valueAsNumber : undefined)
          }
        />
        <Safekeeping position={position} />
      </div>
      <div className="columns">
        <div className="stack">
          {changing.map((collection) => (
            <AsItWas key={collection.path} collection={collection} position={settled} />
          ))}
        </div>
        <Card title="Leading up to it">
          <Failure error={error} retry={refetch} />
          {passage ? <Chronicle passage={passage} /> : !error && <Loading what="Reading the chronicle" />}
          {!!passage?.after && <button onClick={() => choose(passage.after)}>Go further back</button>}
        </Card>
      </div>
    </Page>
  );
}
