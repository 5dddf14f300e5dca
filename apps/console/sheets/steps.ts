import type { Change } from '@leyline/client';

const MOST_DRAWN = 400;

export interface Step {
  readonly time: number;
  readonly total: number;
  /** All that happened at that moment. */
  readonly changes: readonly Change[];
}

/** One point for each moment. */
export function stepsOf(changes: readonly Change[]): Step[] {
  const steps: { time: number; total: number; changes: Change[] }[] = [];
  for (const change of changes) {
    const last = steps.at(-1);
    if (last?.time === change.time) {
      last.total = change.total;
      last.changes.push(change);
    } else steps.push({ time: change.time, total: change.total, changes: [change] });
  }
  const stride = Math.ceil(steps.length / MOST_DRAWN);
  return steps.filter((_, index) => (steps.length - 1 - index) % stride === 0);
}

/** Round moments for an axis: whole years, months or days, and no more than about six. */
export function ticksOf(
  from: number,
  to: number,
  units: readonly number[],
): { ticks: number[]; unit: number } {
  const unit = units.find((each) => (to - from) / each >= 2) ?? units.at(-1) ?? 1;
  const stride = unit * Math.max(1, Math.ceil((to - from) / unit / 6));
  const ticks = [];
  for (let tick = Math.ceil(from / stride) * stride; tick <= to; tick += stride) ticks.push(tick);
  return { ticks, unit };
}
