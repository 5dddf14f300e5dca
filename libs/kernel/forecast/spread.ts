import { Type, type Static } from '@sinclair/typebox';
import type { FacetValue } from '../model/aggregate.js';

const percentile = (percent: number) =>
  Type.Optional(Type.Number({ description: `The least value that ${percent}% of the runs do not pass` }));

export const ForecastPoint = Type.Object({
  time: Type.Integer(),
  shares: Type.Record(Type.String(), Type.Number(), {
    description: 'By value, the share of the runs that show it',
  }),
  mean: Type.Optional(
    Type.Number({ description: 'This and the percentiles count the runs that show a number' }),
  ),
  p5: percentile(5),
  p50: percentile(50),
  p95: percentile(95),
});
export type ForecastPoint = Static<typeof ForecastPoint>;

/** How often one watch showed each value at the end of one step. */
export class Distribution {
  private readonly counts = new Map<FacetValue, number>();

  /** Says whether the value is a new one. */
  add(value: FacetValue): boolean {
    const count = this.counts.get(value) ?? 0;
    this.counts.set(value, count + 1);
    return count === 0;
  }

  pointAt(time: number, runs: number): ForecastPoint {
    const counts = new Map<string, number>();
    for (const [value, count] of this.counts)
      counts.set(String(value), (counts.get(String(value)) ?? 0) + count);
    const shares = Object.fromEntries([...counts].map(([value, count]) => [value, count / runs]));
    return { time, shares, ...this.figures() };
  }

  private figures(): Omit<ForecastPoint, 'time' | 'shares'> {
    const numbers = [...this.counts]
      .flatMap(([value, count]) => (typeof value === 'number' ? { value, count } : []))
      .sort((a, b) => a.value - b.value);
    const runs = numbers.reduce((sum, { count }) => sum + count, 0);
    if (runs === 0) return {};
    const at = (percent: number) => {
      let reached = 0;
      return numbers.find(({ count }) => (reached += count) * 100 >= percent * runs)?.value;
    };
    const mean = numbers.reduce((sum, { value, count }) => sum + value * count, 0) / runs;
    return { mean, p5: at(5), p50: at(50), p95: at(95) };
  }
}
