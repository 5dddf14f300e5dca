import { kindIn, RULES_STREAM, streamOf, type Model, type WorldEvent } from '@leyline/kernel';
import { pageSize, type EventRange, type WorldLog } from '@leyline/store';

const STREAMS_A_READ = 200;
/** About as many rows as it takes to search one. */
const EVENTS_A_STREAM = 50;

type Range = EventRange & { readonly upTo: number };

async function turningPointsOf(log: WorldLog, model: Model, range: Range): Promise<WorldEvent[]> {
  const types = model.events.map(({ type }) => type).filter((type) => model.hidesOrReveals(type));
  let found: WorldEvent[] = [];
  const size = pageSize(log.sql, STREAMS_A_READ, EVENTS_A_STREAM);
  for await (const page of log.streams(size, streamOf(model.kind, ''))) {
    const streams = page.filter((stream) => kindIn(stream) === model.kind.name);
    if (streams.length > 0)
      found = firstOf([found, await log.events.turningPoints(streams, { ...range, types })], range);
    if (streams.length < size) break;
  }
  return found;
}

function firstOf(lists: readonly (readonly WorldEvent[])[], { limit }: Range): WorldEvent[] {
  const events = new Map(lists.flat().map((event) => [event.position, event]));
  return [...events.values()].sort((a, b) => a.position - b.position).slice(0, limit);
}

/** The first events of a range's stream, with all that may have it in their `affects`: amendments, and what reveals or removes one of some kinds. */
export async function concerning(
  log: WorldLog,
  range: Range,
  kinds: readonly Model[],
): Promise<WorldEvent[]> {
  const own = await log.events.read(range);
  if (range.stream === undefined) return own;
  const within = { ...range, upTo: own[range.limit - 1]?.position ?? range.upTo };
  const lists = [own, await log.events.read({ ...within, stream: RULES_STREAM })];
  for (const model of kinds) lists.push(await turningPointsOf(log, model, within));
  return firstOf(lists, range);
}
