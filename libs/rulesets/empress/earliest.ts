/** The first of some moments, of which any may never come. */
export function earliest(moments: readonly (number | null)[]): number | null {
  const coming = moments.filter((moment) => moment !== null);
  return coming.length > 0 ? Math.min(...coming) : null;
}

export function hasCome(moment: number | null, now: number): boolean {
  return moment !== null && moment <= now;
}
