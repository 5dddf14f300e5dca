import { CommandUndone, invalidField, Optional, type Corrections, type Refusal } from '@leyline/kernel';
import { awaitPosition, ReadQuery, wholeText, type KnownWorld } from '@leyline/platform';
import { Signals, type WorldLog } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { Moment } from './moment.js';

export const AT_POSITION = 'As was believed just after this event, and the rest of its command';
export const AT_TIME = 'After all that had happened by this game time, in the corrected past';

export class MomentQuery extends ReadQuery {
  @Optional(wholeText(0), AT_POSITION) atPosition?: number;
  @Optional(wholeText(0), AT_TIME) atTime?: number;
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

@Injectable()
export class Moments {
  constructor(private readonly signals: Signals) {}

  /** Where the log ends, once that is at least `minPosition`. */
  head({ id, log }: KnownWorld, minPosition = 0): Promise<number> {
    const head = async () => (await log.head()).position;
    return awaitPosition(this.signals, { signal: 'appended', world: id }, minPosition, head);
  }

  /** The present, unless another is asked for. */
  async find(
    world: KnownWorld,
    { atPosition, atTime, minPosition }: Readonly<MomentQuery>,
  ): Promise<Moment | Refusal> {
    if (atPosition !== undefined && atTime !== undefined) {
      return invalidField('atTime', 'cannot be given together with atPosition');
    }
    const { events } = world.log;
    const head = await this.head(world, minPosition);
    if (atTime !== undefined) {
      const now = await events.timeAt(head);
      if (atTime > now) return invalidField('atTime', `is still to come: the time is ${now}`);
      return momentAt(world, atTime, head);
    }
    if ((atPosition ?? 0) > head)
      return invalidField('atPosition', `is still to come: the log ends at ${head}`);
    const position = atPosition === undefined ? head : atPosition && (await events.endOfCommand(atPosition));
    return new Moment(world, { position, time: await events.timeAt(position) });
  }
}
