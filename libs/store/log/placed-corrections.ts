import { Corrections, isRecord, PastCorrected, type WorldEvent } from '@leyline/kernel';
import { LRUCache } from 'lru-cache';
import { validate as isUuid } from 'uuid';
import { inPages, Parameters } from '../database/sql.js';
import { lastWhere, searchesAStatement } from './bisection.js';
import type { WorldLog } from './world-log.js';

/** An undo or a retcon, with where it lies in the log and how far back it reaches. */
export interface PlacedCorrection {
  /** Its CommandUndone or PastCorrected, without the Judge's reason. */
  readonly event: WorldEvent;
  /** The position of its first event, and the time that the clock showed before that. */
  readonly first: number;
  readonly found: number;
  /** The position from which its events have times of its own making. Before it, a retcon restores. */
  readonly retoldFrom: number;
  /** For an undo, the position of the first event that it takes back. */
  readonly undoneFrom: number | undefined;
  /** For a retcon, or the undo of one, the game time of the first change. */
  readonly since: number | undefined;
}

export interface KnownCorrections {
  readonly placed: readonly PlacedCorrection[];
  readonly corrections: Corrections;
}

const CORRECTIONS_KEPT = 100_000;

/** By a world's key. A log is only appended to, so what is kept holds for as long as the last of it is still there. */
const kept = new LRUCache<number, KnownCorrections>({
  maxSize: CORRECTIONS_KEPT,
  sizeCalculation: ({ placed }) => placed.length + 1,
});

export function known(placed: readonly PlacedCorrection[]): KnownCorrections {
  return { placed, corrections: new Corrections(placed.map(({ event }) => event)) };
}

function firstOf({ type, position, data }: WorldEvent): number {
  return type === PastCorrected.type ? position - Number(data.eventCount) : position;
}

/** That of the command undone, unless a span says where it lies. */
function soughtId({ data: { commandId, span } }: WorldEvent): string | null {
  return span === undefined && typeof commandId === 'string' && isUuid(commandId) ? commandId : null;
}

type Extent = Pick<PlacedCorrection, 'found' | 'retoldFrom'> & { readonly undoneFrom: number };

function extentsOf({ sql, world: key }: WorldLog, events: readonly WorldEvent[]): Promise<Extent[]> {
  const parameters = new Parameters();
  const world = parameters.add(key, 'integer');
  const wanted = parameters.table('wanted', events, {
    first: ['bigint', firstOf],
    own: ['bigint', ({ position }) => position],
    undone: ['uuid', soughtId],
  });
  const restores = (position: string) =>
    `(SELECT type FROM events WHERE world = ${world} AND position = ${position}) = 'StateRestored'`;
  const lastBefore = (position: string, condition: string) =>
    `(SELECT position FROM events WHERE world = ${world} AND position < ${position} AND ${condition} ORDER BY position DESC LIMIT 1)`;
  // A version 1 export brings no journal. A command is mostly undone soon after it was sent, so that search goes backwards.
  return sql.rows(
    `SELECT coalesce((SELECT time FROM events WHERE world = ${world} AND position = first - 1), 0) AS found,
       ${lastWhere('first - 1', 'own - 1', restores)} + 1 AS "retoldFrom",
       coalesce(CASE WHEN undone IS NOT NULL THEN coalesce(
         (SELECT first_position FROM receipts WHERE command_id = undone AND world = ${world}),
         ${lastBefore(lastBefore('own', 'command_id = undone'), 'command_id <> undone')} + 1) END, 0) AS "undoneFrom"
     FROM ${wanted}`,
    parameters.values,
  );
}

async function placedAfter(
  log: WorldLog,
  earlier: readonly PlacedCorrection[],
  events: readonly WorldEvent[],
): Promise<PlacedCorrection[]> {
  const extents = await inPages(events, searchesAStatement(log.sql), (page) => extentsOf(log, page));
  const retcons = [...earlier.map(({ event }) => event), ...events].filter(
    ({ type }) => type === PastCorrected.type,
  );
  const starts = new Map<unknown, number>(
    retcons.map(({ commandId, data }) => [commandId, Number(data.since)]),
  );
  return events.flatMap((event, index) => {
    const { reason, ...data } = event.data;
    const isRetcon = event.type === PastCorrected.type;
    const extent = extents[index];
    if (!extent) return [];
    const undoneFrom = isRecord(data.span) ? Number(data.span.first) : extent.undoneFrom;
    return {
      ...extent,
      event: { ...event, data },
      first: firstOf(event),
      undoneFrom: isRetcon ? undefined : undoneFrom,
      since: starts.get(isRetcon ? event.commandId : data.commandId),
    };
  });
}

/** All of a world's. A thread reads each once, and from then on only those that are new. */
export async function placedCorrections(log: WorldLog): Promise<KnownCorrections> {
  const before = kept.get(log.world) ?? known([]);
  const last = before.placed.at(-1)?.event;
  const { events } = await log.events.corrections(undefined, last ? last.position - 1 : 0);
  const [again] = events;
  // A restore uses positions again, but not at the same real moment.
  const fields = ['position', 'commandId', 'recordedAt'] as const;
  if (last && fields.some((field) => again?.[field] !== last[field])) {
    kept.delete(log.world);
    return placedCorrections(log);
  }
  const fresh = events.slice(last ? 1 : 0);
  if (fresh.length === 0) return before;
  const all = known([...before.placed, ...(await placedAfter(log, before.placed, fresh))]);
  kept.set(log.world, all);
  return all;
}
