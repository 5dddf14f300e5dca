import type { CommandDescription, Json, Reply, Schema, World, WorldEvent } from '@leyline/client';
import type { UseQueryResult } from '@tanstack/react-query';
import { textAt } from '../schema/json.js';
import { fieldOf, fieldsOf, fits, wordsOf } from '../schema/shapes.js';
import { useTable } from '../world/table.js';
import { useCurrentReading } from '../world/use-reading.js';

const MOST_TOLD = 30;
const ENDING_EVENTS = ['ActivityClosed', 'ActivityEnded'];

/** What has become of a command since its reply. */
export interface Fate {
  readonly state: 'stands' | 'finished' | 'interrupted' | 'abandoned' | 'undone' | 'replaced';
  /** Of an act that has finished since, as much as its events give. Empty if it no longer has one. */
  readonly result: Json;
  /** Those that tell of it, with their sentences. */
  readonly events: readonly WorldEvent[];
}

async function eventsFrom(world: World, position: number, signal: AbortSignal) {
  const query = { after: Math.max(0, position - 1), limit: MOST_TOLD, sentences: true, signal };
  return (await world.history.events(query).page()).items;
}

/** No reply is made when the clock ends an act. Of the events that have one of its outcomes, the fullest stands for it. */
function resultIn(events: readonly WorldEvent[], schema: Schema): Json {
  const outcomes = wordsOf(fieldOf(schema, 'outcome')) ?? [];
  const [fullest = []] = events
    .filter(({ data }) => outcomes.includes(textAt(data, 'outcome') ?? ''))
    .map(({ data }) =>
      fieldsOf(schema).flatMap(([key, field]) =>
        key in data && fits(field, data[key]) ? [[key, data[key]] as const] : [],
      ),
    )
    .sort((a, b) => b.length - a.length);
  return Object.fromEntries(fullest);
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

async function fateOf(world: World, schema: Schema, reply: Reply, signal: AbortSignal): Promise<Fate> {
  const [first] = reply.events;
  const [since, ended] = await Promise.all([
    first ? eventsFrom(world, first.position, signal) : [],
    endingOf(world, reply, signal),
  ]);
  const own = since.filter(({ commandId }) => commandId === reply.commandId);
  const withdrawn = own.find(({ status }) => status)?.status;
  if (withdrawn) return { state: withdrawn, result: {}, events: own };
  if (!ended) return { state: 'stands', result: reply.result, events: own };

  // For a Judge, the event before it has the reason for an interruption.
  const events = (await eventsFrom(world, ended.position - 1, signal)).filter(
    ({ status, data }) => !status && data.activityId === reply.result.activityId,
  );
  const { ending } = ended.data;
  if (ending === 'interrupted' || ending === 'abandoned') return { state: ending, result: {}, events };
  const deeds = events.filter(({ type }) => !ENDING_EVENTS.includes(type));
  return { state: 'finished', result: resultIn(deeds, schema), events: deeds };
}

export function useFate({ result }: CommandDescription, reply: Reply): UseQueryResult<Fate> {
  const { world } = useTable();
  return useCurrentReading(['fate', reply.commandId], (signal) => fateOf(world, result, reply, signal));
}
