export function percentile(values: readonly number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? NaN
  );
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

function rounded(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

/** The median of several runs, with the least and the most. */
export function spread(values: readonly number[], unit: string): string {
  const range = values.length > 1 ? ` (${rounded(Math.min(...values))}–${rounded(Math.max(...values))})` : '';
  return `${rounded(median(values))}${unit}${range}`;
}

export interface Target {
  readonly text: string;
  readonly isMet: boolean;
}

export function atLeast(bound: number, ours: readonly number[], theirs: readonly number[]): Target {
  const ratio = median(ours) / median(theirs);
  return { text: `${rounded(ratio)} ×; at least ${bound}`, isMet: ratio >= bound };
}

export function atMost(bound: number, ours: readonly number[], theirs: readonly number[]): Target {
  const ratio = median(ours) / median(theirs);
  return { text: `${rounded(ratio)} ×; at most ${bound}`, isMet: ratio <= bound };
}

export function under(bound: number, values: readonly number[], unit: string): Target {
  return { text: `under ${rounded(bound)}${unit}`, isMet: median(values) < bound };
}

/** A line of the table, in Markdown. */
export function report(work: string, ours: string, beside = '', target?: Target): void {
  const verdict = target ? `${target.text}: ${target.isMet ? 'met' : '**missed**'}` : '';
  console.log(`| ${work} | ${ours} | ${beside} | ${verdict} |`);
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function repeat<T>(count: number, run: (index: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let index = 0; index < count; index++) results.push(await run(index));
  return results;
}
