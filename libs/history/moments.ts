import { invalidField, Optional, UndoneSpan, type Refusal } from '@leyline/kernel';
import { awaitPosition, ReadQuery, wholeText, type KnownWorld } from '@leyline/platform';
import { Signals, type WorldLog } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { Value } from '@sinclair/typebox/value';

export const AT_POSITION = 'Just after this event, and the rest of its command';
export const AT_TIME = 'After all that had happened by this game time';

export class MomentQuery extends ReadQuery {
  @Optional(wholeText(0), AT_POSITION) atPosition?: number;
  @Optional(wholeText(0), AT_TIME) atTime?: number;
}

/** A point of a world's history at which it is whole. */
export interface Moment {
  readonly position: number;
  readonly time: number;
}

/** The last position by a game time, found by halving. An undone span counts as having the time that its undoing restored. */
async function positionAt(log: WorldLog, time: number, head: number): Promise<number> {
  const { events } = await log.events.corrections(head);
  const undoneSpans = events
    .flatMap(({ data: { span } }) => (Value.Check(UndoneSpan, span) ? span : []))
    .reverse();
  let [reached, beyond] = [1, head + 1];
  while (beyond - reached > 1) {
    const middle = Math.floor((reached + beyond) / 2);
    const span = undoneSpans.find(({ first, last }) => first <= middle && middle <= last);
    if ((await log.events.timeAt(span ? span.last + 1 : middle)) <= time) reached = middle;
    else beyond = middle;
  }
  return reached;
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
      return { position: await positionAt(world.log, atTime, head), time: atTime };
    }
    if ((atPosition ?? 0) > head)
      return invalidField('atPosition', `is still to come: the log ends at ${head}`);
    const position = atPosition === undefined ? head : atPosition && (await events.endOfCommand(atPosition));
    return { position, time: await events.timeAt(position) };
  }
}
