/** The first of some moments, for a timer. */
export function soonest(moments: readonly (number | null | undefined)[]): number | null {
  const first = Math.min(...moments.map((moment) => moment ?? Infinity));
  return first === Infinity ? null : first;
}
