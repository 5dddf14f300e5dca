export function hasCome(moment: number | null, now: number): boolean {
  return moment !== null && moment <= now;
}
