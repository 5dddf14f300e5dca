import { dateAt, diceIn, Die, GameDate, Replay, StateRestored, type WorldEvent } from '@leyline/kernel';
import type { Visit } from '@leyline/platform';
import { Type, type Static } from '@sinclair/typebox';
import type { Subject } from '../as-of/subject.js';
import { Viewpoint, type Told } from '../viewpoint.js';

export const CHANGES_A_PAGE = 10_000;

export const Change = Type.Object({
  position: Type.Integer(),
  time: Type.Integer(),
  date: GameDate,
  change: Type.Number(),
  total: Type.Number(),
  cause: Type.String(),
  sentence: Type.String(),
  dice: Type.Array(Die, { description: 'Those rolled for it in the same command, up to this change' }),
  commandId: Type.String(),
  data: Type.Record(Type.String(), Type.Unknown(), { description: 'Of the event' }),
});
export type Change = Static<typeof Change>;

export interface Explanation {
  readonly changes: ReadonlyMap<string, readonly Change[]>;
  readonly next: number | null;
}

/** A change of one gauge, and the events of its command up to the one that made it. */
interface Step {
  readonly gauge: string;
  readonly change: number;
  readonly total: number;
  readonly event: WorldEvent;
  readonly leadingUp: readonly WorldEvent[];
}

function causeOf({ type, data }: WorldEvent): string {
  if (typeof data.cause === 'string') return data.cause;
  return type === StateRestored.type ? 'undo' : type;
}

async function* stepsOf({ world }: Visit, { model, stream }: Subject, upTo: number): AsyncGenerator<Step[]> {
  const { log } = world;
  const replay = new Replay(log.ruleset, [], await log.asOf(upTo).restorePoints([stream]));
  const totals = new Map<string, number>();
  let rolled: WorldEvent[] = [];
  for await (const events of log.events.pages({ after: 0, upTo, stream })) {
    yield events.flatMap((event) => {
      replay.apply(event);
      rolled = rolled.filter(({ commandId, time }) => commandId === event.commandId && time === event.time);
      if ('dice' in event.data) rolled.push(event);
      const { state } = replay.snapshot(stream);
      return model.gauges.flatMap((gauge) => {
        const total = state ? gauge.of(state) : 0;
        const change = total - (totals.get(gauge.name) ?? 0);
        totals.set(gauge.name, total);
        return change === 0 ? [] : { gauge: gauge.name, change, total, event, leadingUp: rolled };
      });
    });
  }
}

function described(
  { change, total, event, leadingUp }: Step,
  told: ReadonlyMap<number, Told>,
  { world }: Visit,
): Change {
  const { position, time, commandId } = event;
  const shown = told.get(position);
  return {
    position,
    time,
    date: dateAt(time, world.setup.calendar),
    change,
    total,
    cause: shown ? causeOf(shown) : 'unknown',
    sentence: shown?.sentence ?? 'The cause is not known to you.',
    dice: leadingUp.flatMap((each) => diceIn(told.get(each.position)?.data ?? {})),
    commandId,
    data: shown?.data ?? {},
  };
}

/** Each change of each gauge in a range of positions, by replay, so that the changes always add up to the total. */
export async function explain(
  visit: Visit,
  subject: Subject,
  after: number,
  upTo: number,
): Promise<Explanation> {
  const changes = new Map(subject.model.gauges.map(({ name }): [string, Change[]] => [name, []]));
  let count = 0;
  for await (const page of stepsOf(visit, subject, upTo)) {
    const viewpoint = new Viewpoint(visit.world);
    const steps = await viewpoint.show(visit.caller, (sight) =>
      page.filter(
        ({ event }) => event.position > after && sight.at(event.position).readsInFull(event.stream),
      ),
    );
    const events = [...new Set(steps.flatMap(({ event, leadingUp }) => [...leadingUp, event]))];
    const told = await viewpoint.story(visit.caller, events);
    const byPosition = new Map(told.map((event) => [event.position, event]));
    for (const step of steps) changes.get(step.gauge)?.push(described(step, byPosition, visit));
    count += steps.length;
    if (count >= CHANGES_A_PAGE) return { changes, next: steps.at(-1)?.event.position ?? null };
  }
  return { changes, next: null };
}
