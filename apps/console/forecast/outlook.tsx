import { matches, valueAt, type AnyView, type ForecastPoint, type TurningPoint } from '@leyline/client';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { HeadedRows } from '../parts/headed-rows.js';
import { Card } from '../parts/page.js';
import { Empty, Loading } from '../parts/states.js';
import { listAt } from '../schema/json.js';
import { percent } from '../schema/words.js';
import { Chance } from '../sheets/chance.js';
import { hueOf } from '../sheets/gauges.js';
import { Value } from '../sheets/value.js';
import { momentInWords } from '../world/calendar.js';
import { nameOf, useTable } from '../world/table.js';
import { fieldAt, type Subject, type Watched } from './question.js';
import { chanceOf, spreadsOf, type Spread } from './shares.js';

const FanChart = lazy(() => import('./fan-chart.js'));

function hasTurned({ becomes }: TurningPoint, value: unknown, now: unknown): boolean {
  if (becomes !== 'higher' && becomes !== 'lower') return matches(becomes, value);
  const start = typeof now === 'number' ? now : listAt(now).length;
  return typeof value === 'number' && (becomes === 'higher' ? value > start : value < start);
}

interface Dated {
  readonly time: number;
  readonly cells: readonly ReactNode[];
}

function ByDate({
  caption,
  headings,
  rows,
}: {
  caption: string;
  headings: readonly string[];
  rows: readonly Dated[];
}) {
  const { calendar } = useTable().settings;
  return (
    <div className="by-date" role="group" aria-label={caption} tabIndex={0}>
      <table className="wrapping">
        <caption>{caption}</caption>
        <HeadedRows
          headings={['Date', ...headings]}
          rows={rows.map(({ time, cells }) => ({ heading: momentInWords(time, calendar), cells }))}
        />
      </table>
    </div>
  );
}

interface FanProps {
  readonly field: Watched;
  readonly spreads: readonly Spread[];
  readonly hue: string;
  /** Any other is drawn only if it moves. */
  readonly isFirst: boolean;
  readonly asTable: boolean;
}

function Fan({ field: { title, schema }, spreads, hue, asTable, isFirst }: FanProps) {
  const { calendar } = useTable().settings;
  const shown = (value: number) => <Value schema={schema} value={value} />;
  const range = ([least, most]: Spread['inner']) =>
    least === most ? (
      shown(least)
    ) : (
      <>
        {shown(least)} to {shown(most)}
      </>
    );
  const told = ({ median, outer }: Spread) => (
    <>
      {outer[0] !== outer[1] && <>about {shown(median)}, and </>}
      {range(outer)} in at least nine futures of ten
    </>
  );
  const last = spreads.at(-1);
  if (!last) return null;
  if (asTable) {
    const rows = spreads.map(({ time, median, inner, outer }) => ({
      time,
      cells: [shown(median), range(inner), range(outer)],
    }));
    return <ByDate caption={title} headings={['Middle', 'Half the time', 'Nine in ten']} rows={rows} />;
  }
  if (!isFirst && spreads.every(({ outer }) => outer.every((each) => each === last.median))) {
    return (
      <p className="muted">
        <strong>{title}:</strong> stays at {shown(last.median)}, in at least nine futures of ten.
      </p>
    );
  }
  const tip = (spread: Spread) => (
    <div className="tip" role="status">
      <strong>{momentInWords(spread.time, calendar)}</strong>
      <p>{told(spread)}</p>
    </div>
  );
  return (
    <figure className={`chart ${hue}`}>
      <figcaption>
        {title} <span className="hint">At the end: {told(last)}.</span>
      </figcaption>
      <FanChart title={`${title}, as forecast`} spreads={spreads} calendar={calendar} tip={tip} />
    </figure>
  );
}

interface Turning extends TurningPoint {
  readonly chances: readonly { readonly time: number; readonly chance: number }[];
}

function Turnings({ turnings, asTable }: { turnings: readonly Turning[]; asTable: boolean }) {
  const [first] = turnings;
  if (!first) return null;
  if (asTable) {
    const rows = first.chances.map(({ time }, step) => ({
      time,
      cells: turnings.map(({ chances }) => percent(chances[step]?.chance ?? 0)),
    }));
    return <ByDate caption="Turning points" headings={turnings.map(({ title }) => title)} rows={rows} />;
  }
  return (
    <>
      <h3>The chance at the end</h3>
      <ul className="chances">
        {turnings.map(({ title, tone, chances }) => (
          <li key={title} className={tone}>
            {title}
            <Chance of={chances.at(-1)?.chance ?? 0} />
          </li>
        ))}
      </ul>
    </>
  );
}

interface OutlookProps {
  readonly subject: Subject;
  /** As it was when the forecast began, at the time `from`. */
  readonly view: AnyView;
  readonly from: number;
  readonly pointsOf: (field: string) => readonly ForecastPoint[];
}

/** The future of one character, place or other thing. */
export function Outlook({ subject: { collection, numbers }, view, from, pointsOf }: OutlookProps) {
  const [asTable, setAsTable] = useState(false);
  const now = (field: string) => valueAt(view, field);
  const turnings = collection.turningPoints.map((point) => ({
    ...point,
    title: hasTurned(point, now(point.field), now(point.field)) ? `${point.title} (as now)` : point.title,
    chances: pointsOf(point.field).map(({ time, shares }) => ({
      time,
      chance: chanceOf(shares, (value) => hasTurned(point, value, now(point.field))),
    })),
  }));
  const fans = numbers.flatMap((path) => {
    const [median, later] = [now(path), spreadsOf(pointsOf(path))];
    if (later.length === 0) return [];
    const start: Spread[] =
      typeof median === 'number'
        ? [{ time: from, median, inner: [median, median], outer: [median, median] }]
        : [];
    return { path, field: fieldAt(collection.schema, path), spreads: [...start, ...later] };
  });
  const toggle = (
    <label className="check">
      <input type="checkbox" checked={asTable} onChange={({ target }) => setAsTable(target.checked)} />
      As a table
    </label>
  );
  return (
    <Card title={nameOf(view)} actions={toggle}>
      <Turnings turnings={turnings} asTable={asTable} />
      <Suspense fallback={<Loading what="Drawing" />}>
        {fans.map(({ path, ...fan }, index) => (
          <Fan key={path} {...fan} hue={hueOf(index)} isFirst={index === 0} asTable={asTable} />
        ))}
      </Suspense>
      {fans.length + turnings.length === 0 && <Empty>Its sheet has none of these numbers.</Empty>}
    </Card>
  );
}
