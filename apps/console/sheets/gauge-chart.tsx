import type { Calendar, Change } from '@leyline/client';
import { useMemo } from 'react';
import { Area, AreaChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { figure } from '../schema/words.js';
import { DAY, momentInWords } from '../world/calendar.js';
import { stepsOf, type Step } from './steps.js';
import { TICK, timeAxis } from './time-axis.js';

const CAUSES_SHOWN = 4;

interface GaugeChartProps {
  readonly title: string;
  readonly changes: readonly Change[];
  readonly limit?: number;
  readonly from: number;
  readonly now: number;
  readonly calendar: Calendar;
  readonly height: number;
  /** A step that has causes was clicked or tapped. */
  readonly onPick?: (step: Step) => void;
}

function Causes({ step, calendar }: { step?: Step; calendar: Calendar }) {
  if (!step) return null;
  return (
    <div className="tip" role="status">
      <strong>
        {momentInWords(step.time, calendar)}: {figure(step.total)}
      </strong>
      {step.changes.slice(-CAUSES_SHOWN).map(({ position, sentence }) => (
        <p key={position}>{sentence}</p>
      ))}
    </div>
  );
}

/** Pointing at a step, or moving to it with the arrow keys, tells its cause. */
export default function GaugeChart({
  title,
  changes,
  limit,
  from,
  now,
  calendar,
  height,
  onPick,
}: GaugeChartProps) {
  const steps = useMemo(() => {
    const made = stepsOf(changes).filter(({ time }) => time <= now);
    const [first, last] = [made[0], made.at(-1)];
    const before = first?.time === from ? [] : [{ time: from, total: 0, changes: [] }];
    return [
      ...before,
      ...made,
      ...(last?.time === now ? [] : [{ time: now, total: last?.total ?? 0, changes: [] }]),
    ];
  }, [changes, from, now]);
  return (
    <AreaChart
      responsive
      width="100%"
      height={height}
      data={steps}
      title={title}
      onClick={({ activeLabel }) => {
        const step = steps.findLast(
          ({ time, changes: causes }) => time <= Number(activeLabel) && causes.length > 0,
        );
        if (step) onPick?.(step);
      }}
      margin={{ top: 10, right: 24, bottom: 0, left: 0 }}
    >
      <CartesianGrid vertical={false} />
      <XAxis {...timeAxis(from, Math.max(now, from + DAY), calendar)} />
      <YAxis
        width={36}
        allowDecimals={false}
        axisLine={false}
        tickLine={false}
        tick={TICK}
        tickCount={height > 150 ? 5 : 3}
      />
      {limit !== undefined && (
        <ReferenceLine y={limit} ifOverflow="extendDomain" stroke="currentColor" strokeDasharray="4 4" />
      )}
      <Tooltip
        isAnimationActive={false}
        content={({ label: time }) => (
          <Causes step={steps.find((each) => each.time === time)} calendar={calendar} />
        )}
      />
      <Area
        type="stepAfter"
        dataKey="total"
        stroke="currentColor"
        strokeWidth={2}
        fill="currentColor"
        fillOpacity={0.12}
        dot={steps.length <= 60 && { r: 2.5, fillOpacity: 1 }}
        isAnimationActive={false}
      />
    </AreaChart>
  );
}
