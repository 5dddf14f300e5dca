import { Digest, digested, EMPTY_DIGEST, Refusal, refuse, type AdvanceTime } from '@leyline/kernel';
import { tasksIn } from '@leyline/platform';
import { Type, type Static } from '@sinclair/typebox';
import type { PendingCommit } from '../pending/pending-commit.js';
import { REHEARSAL, rehearse } from '../pending/rehearsal.js';
import { targetOf } from './advance.js';

/** A preview holds all its events in memory. */
const MOST_EVENTS = 100_000;
const EVENTS_A_STEP = 50;

export const Preview = Type.Object({
  from: Type.Integer(),
  to: Type.Integer(),
  eventCount: Type.Integer(),
  digest: Digest,
});
export type Preview = Static<typeof Preview>;

/** Runs an advance and throws it away. The dice are the real ones: if nothing else happens first, so is the digest. */
async function preview(pending: PendingCommit, command: AdvanceTime): Promise<Preview | Refusal> {
  const { simulation, log } = pending;
  const from = simulation.time;
  const to = await targetOf(pending, command);
  if (to instanceof Refusal) return to;
  const tooLarge = refuse(
    'too-large',
    `This advance has more than ${MOST_EVENTS} events. Preview a shorter span.`,
  );
  const due = await log.dueTimers(from, to, MOST_EVENTS);
  if (due.more) return tooLarge;
  await pending.load(due.timers.map(({ stream }) => stream));
  const advance = simulation.advance({ from, to }, due);
  while (!(await pending.run(() => advance.run(REHEARSAL, simulation.events.length + EVENTS_A_STEP)))) {
    if (simulation.events.length >= MOST_EVENTS) return tooLarge;
    await log.pause();
  }
  return {
    from,
    to,
    eventCount: simulation.events.length,
    digest: digested(log.ruleset, EMPTY_DIGEST, simulation.events),
  };
}

const task = tasksIn('libs/engine/advance/preview.js');

export const previewAdvance = task(
  'advance-preview',
  ({ database, world }, command: AdvanceTime) =>
    rehearse(database, world, (pending) => preview(pending, command)),
  { holds: 'everything' },
);
