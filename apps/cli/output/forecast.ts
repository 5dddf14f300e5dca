import type { Forecast, ForecastPoint } from '@leyline/client';
import type { Almanac } from '../almanac.js';
import { counted } from '../kernel.js';
import { table, type Column } from './table.js';

const MOST_SHARES = 5;

const rounded = (value: number) => Number(value.toFixed(2));
const percent = (share: number) => `${rounded(share * 100)}%`;

function likeliest({ shares }: ForecastPoint): string {
  const all = Object.entries(shares).sort(([, a], [, b]) => b - a);
  const shown = all.slice(0, MOST_SHARES).map(([value, share]) => `${value}: ${percent(share)}`);
  return [...shown, ...(all.length > MOST_SHARES ? [`${all.length - MOST_SHARES} more`] : [])].join(', ');
}

const FIGURES: Column<ForecastPoint>[] = [
  ['mean', ({ mean }) => mean && rounded(mean)],
  ['p5', ({ p5 }) => p5],
  ['p50', ({ p50 }) => p50],
  ['p95', ({ p95 }) => p95],
];

export function forecastLines({ runs, seed, series, refused }: Forecast, almanac: Almanac): string[] {
  const date: Column<ForecastPoint> = ['date', ({ time }) => almanac.date(time)];
  return [
    ...series.flatMap(({ watch, points }) => {
      const figures = points.some(({ mean }) => mean !== undefined) ? FIGURES : [];
      return [watch, ...table([date, ...figures, ['likeliest', likeliest]], points), ''];
    }),
    ...refused.map(
      ({ command, share, detail }) => `${command} was refused in ${percent(share)} of runs: ${detail}`,
    ),
    `${counted(runs, 'run')}, with the seed ${seed}.`,
  ];
}
