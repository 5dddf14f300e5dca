import { invalidField, type Refusal } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { Timeline } from '@leyline/store';
import { Moment } from './moment.js';

/** Names a moment. With neither, it is the present. */
export interface When {
  readonly atPosition?: number;
  readonly atTime?: number;
}

/** The log is needed up to where the clock left the time behind, or to the last correction that reaches back to it. */
async function momentAt(world: KnownWorld, time: number, head: number): Promise<Moment> {
  const timeline = await Timeline.of(world.log, head);
  const passed = await timeline.lastPositionBy(time);
  const corrected = timeline.lastReaching(passed, time);
  if (corrected === undefined) return new Moment(world, { position: passed, time }, head);
  const position = await world.log.events.endOfCommand(corrected);
  const scope = timeline.upTo(position).scopeOf({ after: passed, upTo: passed }, time);
  return new Moment(world, { position, time }, head, scope);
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
