import { CommandUndone, invalidField, type Corrections, type Refusal } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import type { WorldLog } from '@leyline/store';
import { Moment } from './moment.js';

/** Names a moment. With neither, it is the present. */
export interface When {
  readonly atPosition?: number;
  readonly atTime?: number;
}

/** The last position at which the clock showed no more than a time. From one correction to the next, it never goes back. */
async function lastPositionBy(
  log: WorldLog,
  { events }: Corrections,
  time: number,
  head: number,
): Promise<number> {
  const index = events.findLastIndex((correction) => correction.time <= time);
  const next = events[index + 1];
  let reached = events[index]?.position ?? 1;
  let beyond = next ? next.position - Number(next.data.eventCount ?? 0) : head + 1;
  while (beyond - reached > 1) {
    const middle = Math.floor((reached + beyond) / 2);
    if ((await log.events.timeAt(middle)) <= time) reached = middle;
    else beyond = middle;
  }
  return reached;
}

/** The log is needed up to where the clock left the time behind, or to the last correction that reaches back to it. */
async function momentAt(world: KnownWorld, time: number, head: number): Promise<Moment> {
  const { events } = world.log;
  const corrections = await events.corrections(head);
  const passed = await lastPositionBy(world.log, corrections, time, head);
  const retcon =
    corrections.standingRetcons.findLast(({ data }) => Number(data.since) <= time)?.position ?? 0;
  const undos = corrections.events.filter(
    ({ type, position }) => type === CommandUndone.type && position > Math.max(passed, retcon),
  );
  const corrected = (await events.lastUndoReaching(undos, passed)) ?? retcon;
  if (corrected <= passed) return new Moment(world, { position: passed, time }, head);
  return new Moment(world, { position: await events.endOfCommand(corrected), time }, head, passed);
}

export async function findMoment(world: KnownWorld, { atPosition, atTime }: When): Promise<Moment | Refusal> {
  if (atPosition !== undefined && atTime !== undefined) {
    return invalidField('atTime', 'cannot be given together with atPosition');
  }
  const { events } = world.log;
  const present = await world.log.present();
  const { position: head, time: now } = present;
  if (atTime !== undefined) {
    if (atTime > now) return invalidField('atTime', `is still to come: the time is ${now}`);
    return momentAt(world, atTime, head);
  }
  if (atPosition === undefined) return new Moment(world, present);
  if (atPosition > head) return invalidField('atPosition', `is still to come: the log ends at ${head}`);
  const position = atPosition && (await events.endOfCommand(atPosition));
  return new Moment(world, { position, time: await events.timeAt(position) });
}
