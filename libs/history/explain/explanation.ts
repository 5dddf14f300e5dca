import {
  dateAt,
  diceIn,
  Die,
  GameDate,
  idIn,
  retoldIn,
  type Calendar,
  type WorldEvent,
} from '@leyline/kernel';
import { accepted, asJson, tasksIn, type Admission, type Positioned } from '@leyline/platform';
import type { WorldLog } from '@leyline/store';
import { Type, type Static } from '@sinclair/typebox';
import { checkReadsInFull, findSubject, type Named, type AskedAggregate } from '../as-of/subject.js';
import { findMoment, type When } from '../moments.js';
import { endsOf, standingAfter } from '../story/story.js';
import { Viewpoint, type Told } from '../viewpoint.js';

export const CHANGES_A_PAGE = 10_000;

export const GaugeChange = Type.Object({
  position: Type.Integer(),
  time: Type.Integer(),
  date: GameDate,
  change: Type.Number(),
  total: Type.Number(),
  cause: Type.String(),
  sentence: Type.String(),
  dice: Type.Array(Die, { description: 'Those rolled for it in the same command, up to this change' }),
  commandId: Type.String({
    description: 'As the journal lists it. Where a retcon fired a timer anew, the retcon’s',
  }),
  data: Type.Record(Type.String(), Type.Unknown(), { description: 'Of the event' }),
});
export type GaugeChange = Static<typeof GaugeChange>;

interface Explanation {
  readonly changes: ReadonlyMap<string, readonly GaugeChange[]>;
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
  return typeof data.cause === 'string' ? data.cause : type;
}

/** A retcon records the events of many commands as one. */
function isOfOneCommand(one: WorldEvent, other: WorldEvent): boolean {
  return (
    one.commandId === other.commandId &&
    one.time === other.time &&
    retoldIn(one)?.rank === retoldIn(other)?.rank
  );
}

/** The time of a stream's first event that stands, and was recorded after a position. */
async function timeResumed(
  log: WorldLog,
  { stream, moment }: AskedAggregate,
  after: number,
): Promise<number> {
  const scope = { settled: 0, spans: [{ after, upTo: moment.position }] };
  const recorded = (await log.events.latestOf(stream, after))?.version ?? 0;
  for (const end of await log.asOf(moment.position).standingBy([stream], Number.MAX_SAFE_INTEGER, scope))
    for await (const [event] of standingAfter(log, recorded, end, 1)) if (event) return event.time;
  return Infinity;
}

/** It starts at the beginning of the second in which it resumes, since a change is shown with the dice that led up to it. */
async function* stepsOf(
  { world: { log } }: Admission,
  subject: AskedAggregate,
  after: number,
): AsyncGenerator<Step[]> {
  const { model, stream, moment } = subject;
  const timeRange = { fromTime: await timeResumed(log, subject, after), toTime: moment.time };
  const ends = await endsOf(log, moment, stream, timeRange);
  if (!ends) return;
  const [start] = await log.asOf(moment.position).statesAt([ends.start]);
  let before = start?.state;
  const totals = new Map(model.gauges.map((gauge) => [gauge.name, before ? gauge.of(before) : 0]));
  let rolled: WorldEvent[] = [];
  for await (const events of standingAfter(log, ends.start.version, ends.end)) {
    yield events.flatMap((event) => {
      const state = model.evolve(before, idIn(stream), event, event.time);
      before = state;
      rolled = rolled.filter((earlier) => isOfOneCommand(earlier, event));
      if ('dice' in event.data) rolled.push(event);
      return model.gauges.flatMap((gauge) => {
        const total = gauge.of(state);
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
  calendar: Calendar,
): GaugeChange {
  const { position, time } = event;
  const shown = told.get(position);
  return {
    position,
    time,
    date: dateAt(time, calendar),
    change,
    total,
    cause: shown ? causeOf(shown) : 'unknown',
    sentence: shown?.sentence ?? 'The cause is not known to you.',
    dice: leadingUp.flatMap((each) => diceIn(told.get(each.position)?.data ?? {})),
    commandId: retoldIn(event)?.commandId ?? event.commandId,
    data: shown?.data ?? {},
  };
}

/** Each change of each gauge that stands, and was recorded after a position. It replays, so that the changes always add up to the total. */
async function changesOf(admission: Admission, subject: AskedAggregate, after: number): Promise<Explanation> {
  const changes = new Map(subject.model.gauges.map(({ name }): [string, GaugeChange[]] => [name, []]));
  let count = 0;
  for await (const page of stepsOf(admission, subject, after)) {
    const steps = page.filter(({ event }) => event.position > after);
    const events = [...new Set(steps.flatMap(({ event, leadingUp }) => [...leadingUp, event]))];
    const viewpoint = new Viewpoint(admission.world);
    const [told, calendar] = [await viewpoint.story(admission.caller, events), await viewpoint.calendar()];
    const byPosition = new Map(told.map((event) => [event.position, event]));
    for (const step of steps) changes.get(step.gauge)?.push(described(step, byPosition, calendar));
    count += steps.length;
    if (count >= CHANGES_A_PAGE) return { changes, next: steps.at(-1)?.event.position ?? null };
  }
  return { changes, next: null };
}

async function explain(
  admission: Admission,
  request: When & Named & { readonly after: number },
): Promise<Positioned<object>> {
  const moment = accepted(await findMoment(admission.world, request));
  const viewpoint = new Viewpoint(admission.world);
  const subject = accepted(await findSubject(admission, viewpoint, request, moment));
  accepted(await checkReadsInFull(admission, viewpoint, subject));
  const { changes, next } = await changesOf(admission, subject, request.after);
  return { position: moment.position, body: { ...Object.fromEntries(changes), next } };
}

const task = tasksIn('libs/history/explain/explanation.js');

export const readExplanation = task('explanation', asJson(explain));
