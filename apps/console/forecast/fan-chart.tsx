import type { Calendar } from '@leyline/client';
import type { ReactNode } from 'react';
import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import { figure } from '../schema/words.js';
import { TICK, timeAxis } from '../sheets/time-axis.js';
import type { Spread } from './shares.js';

interface FanChartProps {
  readonly title: string;
  readonly spreads: readonly Spread[];
  readonly calendar: Calendar;
  readonly tip: (spread: Spread) => ReactNode;
}

const BAND = { stroke: 'none', fill: 'currentColor', activeDot: false, isAnimationActive: false };

/** Pointing at a moment, or moving to it with the arrow keys, gives its figures. */
export default function FanChart({ title, spreads, calendar, tip }: FanChartProps) {
  const from = spreads[0]?.time ?? 0;
  return (
    <ComposedChart
      responsive
      width="100%"
      height={190}
      data={spreads}
      title={title}
      margin={{ top: 10, right: 24, bottom: 0, left: 0 }}
    >
      <CartesianGrid vertical={false} />
      <XAxis {...timeAxis(from, Math.max(from + 1, spreads.at(-1)?.time ?? 0), calendar)} />
      <YAxis
        width="auto"
        allowDecimals={false}
        axisLine={false}
        tickLine={false}
        tick={TICK}
        tickFormatter={figure}
      />
      <Tooltip
        isAnimationActive={false}
        content={({ label }) => {
          const spread = spreads.findLast(({ time }) => time === label);
          return spread && tip(spread);
        }}
      />
      <Area {...BAND} dataKey="outer" fillOpacity={0.14} />
      <Area {...BAND} dataKey="inner" fillOpacity={0.24} />
      <Line dataKey="median" stroke="currentColor" strokeWidth={2} dot={false} isAnimationActive={false} />
    </ComposedChart>
  );
}
