import {
  advanceTime,
  endOfTime,
  OPERATOR,
  readCall,
  stateIn,
  tickAt,
  World,
  WORLD_STREAM,
} from '@leyline/kernel';
import { accepted } from '@leyline/platform';
import { v7 as uuid } from 'uuid';
import type { Batch } from '../batch/batch.js';
import type { Submission } from '../batch/submission.js';

/**
 * Passes the game time that real time owes a world, which setting its clock would otherwise drop. An advance
 * under way goes that much further. If there is none, this gives the tick to send: a command like the
 * timekeeper's, which unlike the setting can be undone.
 */
export async function keepTime(batch: Batch): Promise<Submission | undefined> {
  const { simulation, setup, job } = batch;
  const world = stateIn(World, await batch.run(() => simulation.entry(WORLD_STREAM)));
  if (!world) return undefined;
  const kept = { clock: world.clock, keptUntil: Math.max(world.keptUntil, job?.keptUntil ?? 0) };
  const tick = tickAt(simulation.realTime, kept, job?.to ?? simulation.time, endOfTime(setup.periods));
  if (!tick) return undefined;
  if (job) {
    batch.saveJob({ ...job, to: tick.to });
    return undefined;
  }
  const call = accepted(readCall(setup.ruleset, OPERATOR, advanceTime.name, tick));
  return { commandId: uuid(), call, key: null };
}
