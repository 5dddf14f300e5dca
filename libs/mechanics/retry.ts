import { refuse, ROUND, type Participant, type Refusal, type RuleContext } from '@leyline/kernel/public';

/** A character whose checks take no time, and so could be sent again and again until one passed. */
export interface Retrying extends Participant {
  /** Those of the last round in which any failed. Absent until the first. */
  readonly failedChecks?: { readonly until: number; readonly checks: readonly string[] };
}

/** Rounds are the world's: one ends at each multiple of its length. */
export function nextRound(time: number): number {
  return (Math.floor(time / ROUND) + 1) * ROUND;
}

/** For the reducer of the event that records a failure. `check` is whatever makes a second try the same check. */
export function withFailedCheck<Character extends Retrying>(
  character: Character,
  check: string,
  time: number,
): Character {
  const until = nextRound(time);
  const earlier = character.failedChecks?.until === until ? character.failedChecks.checks : [];
  return { ...character, failedChecks: { until, checks: [...new Set([...earlier, check])] } };
}

/** In a clocked world, a failed check waits for the next round. */
export function checkRetry(character: Retrying, check: string, world: RuleContext): Refusal | undefined {
  const { name, failedChecks: failed } = character;
  if (world.rules.pacing !== 'clocked' || !failed || failed.until <= world.now) return undefined;
  if (!failed.checks.includes(check)) return undefined;
  return refuse('already-tried', `${name} has failed at that in this round. Try again in the next.`);
}
