import type { AnyView, Change, CollectionDescription } from '@leyline/client';
import { lazy, Suspense, useState } from 'react';
import { CorrectLink } from './correct-link.js';
import { Dialog } from '../parts/dialog.js';
import { Card } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { signed } from '../schema/words.js';
import { momentInWords } from '../world/calendar.js';
import { isJudge, useLive, useTable } from '../world/table.js';
import { useReading } from '../world/use-reading.js';
import { hueOf, readGauge, titleOfGauge } from './gauges.js';

// The chart library is a third of the console, and only this card needs it.
const GaugeChart = lazy(() => import('./gauge-chart.js'));
const A_PAGE = 8;

interface Gauge {
  readonly name: string;
  readonly hue: string;
  readonly changes: readonly Change[];
}

function Causes({ gauges, stream }: { gauges: readonly Gauge[]; stream: string }) {
  const { calendar } = useTable().settings;
  const [shown, show] = useState(A_PAGE);
  const all = gauges
    .flatMap(({ name, hue, changes }) => changes.map((change) => ({ name, hue, ...change })))
    .sort((a, b) => b.position - a.position);
  return (
    <>
      <ol className="rows causes" aria-label="Each change, the latest first">
        {all.slice(0, shown).map(({ name, hue, position, change, sentence, time, commandId, data }) => (
          <li key={`${name}${position}`}>
            <span className={`badge ${hue}`}>{signed(change)}</span>
            <span>
              {sentence}
              <span className="hint">{momentInWords(time, calendar)}</span>
            </span>
            <CorrectLink commandId={commandId} event={{ stream, data }} what={sentence} />
          </li>
        ))}
      </ol>
      {all.length > shown && <button onClick={() => show(shown * 4)}>Earlier changes</button>}
    </>
  );
}

/** How each gauge has run over game time, and why. */
export function Course({ collection, view }: { collection: CollectionDescription; view: AnyView }) {
  const { path, kind, gauges: names } = collection;
  const table = useTable();
  const { world, settings } = table;
  const [picked, pick] = useState<Gauge>();
  const now = useLive(({ clock }) => clock.time);
  const correctedAt = useLive((live) => live.correctedAt);
  const { data, error, refetch } = useReading(['explain', path, view, correctedAt], (signal) =>
    world.history.explain(path, view.id, { signal }),
  );
  const gauges = names
    .map((name, index) => ({ name, hue: hueOf(index), changes: data?.[name] ?? [] }))
    .filter(({ changes }) => changes.length > 0);
  const titleOf = (name: string) => titleOfGauge(collection, name);
  const first = Math.min(...gauges.map(({ changes }) => changes[0]?.time ?? now), now);
  const from = Math.max(0, Math.floor(first - (now - first) / 10));

  return (
    <Card title="Over time">
      <Failure error={error} retry={refetch} />
      {!data && !error && <Loading what="Reading the history" />}
      {data && gauges.length === 0 && (
        <Empty>No change so far in {names.map(titleOf).join(' or ').toLowerCase()}.</Empty>
      )}
      <Suspense fallback={<Loading what="Drawing" />}>
        {gauges.map(({ name, hue, changes }, index) => (
          <figure key={name} className={`chart ${hue}`}>
            <figcaption>{titleOf(name)}</figcaption>
            <GaugeChart
              title={`${titleOf(name)} over game time`}
              changes={changes}
              limit={readGauge(collection, view, name)?.limit}
              from={from}
              now={now}
              calendar={settings.calendar}
              height={index === 0 ? 210 : 120}
              onPick={isJudge(table) ? (step) => pick({ name, hue, changes: step.changes }) : undefined}
            />
          </figure>
        ))}
      </Suspense>
      {gauges.length > 0 && <Causes stream={`${kind}/${view.id}`} gauges={gauges} />}
      {picked && (
        <Dialog title="What moved it then" onClose={() => pick(undefined)}>
          <Causes stream={`${kind}/${view.id}`} gauges={[picked]} />
        </Dialog>
      )}
    </Card>
  );
}
