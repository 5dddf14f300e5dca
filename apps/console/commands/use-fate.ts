import {
  headlineOf,
  type CommandDescription,
  type Reply,
  type World,
  type WorldEvent,
} from '@leyline/client';
import type { UseQueryResult } from '@tanstack/react-query';
import { useTable } from '../world/table.js';
import { useCurrentReading } from '../world/use-reading.js';
import { endingIn, type Ending } from './ending.js';

const MOST_TOLD = 30;
const ENDING_EVENTS = ['ActivityClosed', 'ActivityEnded'];
const WITHOUT_RESULT = {
  interrupted: { text: 'Interrupted', tone: 'warn' },
  abandoned: { text: 'Abandoned', tone: 'plain' },
  undone: { text: 'Undone', tone: 'plain' },
  replaced: { text: 'Changed by a correction of the past', tone: 'plain' },
} as const;

/** What has become of a command since its reply. */
export interface Fate extends Ending {
  /** Those that tell of it. */
  readonly events: readonly WorldEvent[];
  readonly isWithdrawn?: boolean;
}

function eventsFrom(world: World, position: number, signal: AbortSignal) {
  return world.history.events({
    after: Math.max(0, position - 1),
    limit: MOST_TOLD,
    sentences: true,
    signal,
  });
}

/** An ending that was undone is passed over, as the act is then under way again. */
async function endingOf(world: World, { events, position, result }: Reply, signal: AbortSignal) {
  const stream = events.find(({ type }) => type === 'ActivityBegan')?.stream;
  if (stream === undefined) return undefined;
  for await (const event of world.history.events({
    after: position,
    stream,
    type: 'ActivityEnded',
    signal,
  })) {
    if (!event.status && event.data.activityId === result.activityId) return event;
  }
  return undefined;
}

/** All of them, since the last may decide the headline. For a Judge, the first has the reason for an interruption. */
async function eventsOfEnding(world: World, ended: WorldEvent, signal: AbortSignal) {
  const events: WorldEvent[] = [];
  for await (const event of eventsFrom(world, ended.position - 1, signal)) {
    if (event.position > ended.position && event.time !== ended.time) break;
    if (!event.status && event.data.activityId === ended.data.activityId) events.push(event);
    if (event.position >= ended.position && event.last) break;
  }
  return events;
}

/** The events of an act that takes time name its spell, where its result may not. */
function spellIn(event: WorldEvent | undefined) {
  return event?.data.spell === undefined ? {} : { spell: event.data.spell };
}

export function asReplied(command: CommandDescription, { result, events }: Reply): Fate {
  const began = events.find(({ type }) => type === 'ActivityBegan');
  return { headline: headlineOf(command, result), result: { ...spellIn(began), ...result }, events };
}

async function fateOf(
  world: World,
  command: CommandDescription,
  reply: Reply,
  signal: AbortSignal,
): Promise<Fate> {
  const [first] = reply.events;
  const [since, ended] = await Promise.all([
    first && eventsFrom(world, first.position, signal).page(),
    endingOf(world, reply, signal),
  ]);
  const own = since?.items.filter(({ commandId }) => commandId === reply.commandId) ?? [];
  const withdrawn = own.find(({ status }) => status)?.status;
  if (withdrawn) return { headline: WITHOUT_RESULT[withdrawn], result: {}, events: own, isWithdrawn: true };
  if (!ended) return { ...asReplied(command, reply), events: own };

  const events = await eventsOfEnding(world, ended, signal);
  const { ending } = ended.data;
  if (ending === 'interrupted' || ending === 'abandoned')
    return { headline: WITHOUT_RESULT[ending], result: spellIn(ended), events };
  const deeds = events.filter(({ type }) => !ENDING_EVENTS.includes(type));
  const { headline, result } = endingIn(deeds, command);
  return {
    headline,
    result: { ...spellIn(ended), ...result },
    events: deeds.length > 0 ? deeds.slice(0, MOST_TOLD) : events,
  };
}

export function useFate(command: CommandDescription, reply: Reply): UseQueryResult<Fate> {
  const { world } = useTable();
  return useCurrentReading(['fate', reply.commandId], (signal) => fateOf(world, command, reply, signal));
}
