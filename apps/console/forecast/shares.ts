import type { ForecastPoint } from '@leyline/client';

type Shares = ForecastPoint['shares'];

/** The keys of `shares` are text, whatever the runs showed. */
function valueOf(key: string): unknown {
  if (key === 'null') return null;
  if (key === 'true' || key === 'false') return key === 'true';
  return String(Number(key)) === key ? Number(key) : key;
}

/** Shares that add up to 1 may come to a hair more or less, which would read as "nearly sure". */
const rounded = (share: number) => Math.round(share * 1e9) / 1e9;

export function chanceOf(shares: Shares, holds: (value: unknown) => boolean): number {
  return rounded(
    Object.entries(shares).reduce((sum, [key, share]) => sum + (holds(valueOf(key)) ? share : 0), 0),
  );
}

/** The least number that a fraction of the runs with a number do not pass, as the server's percentiles are. */
export function quantileOf(shares: Shares, fraction: number): number | undefined {
  const numbers = Object.entries(shares)
    .filter(([key]) => typeof valueOf(key) === 'number')
    .map(([key, share]) => ({ value: Number(key), share }))
    .sort((a, b) => a.value - b.value);
  const wanted = rounded(fraction * numbers.reduce((sum, { share }) => sum + share, 0));
  let reached = 0;
  return numbers.find(({ share }) => rounded((reached += share)) >= wanted)?.value;
}

/** One moment of a fan chart. */
export interface Spread {
  readonly time: number;
  readonly median: number;
  /** Half of the runs lie in it. */
  readonly inner: readonly [number, number];
  /** Nine in ten lie in it. */
  readonly outer: readonly [number, number];
}

/** None where no run shows a number. */
export function spreadsOf(points: readonly ForecastPoint[]): Spread[] {
  return points.flatMap(({ time, shares, p5, p50, p95 }) => {
    if (p5 === undefined || p50 === undefined || p95 === undefined) return [];
    return [
      {
        time,
        median: p50,
        inner: [quantileOf(shares, 0.25) ?? p50, quantileOf(shares, 0.75) ?? p50],
        outer: [p5, p95],
      },
    ];
  });
}
