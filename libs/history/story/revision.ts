import {
  CommandUndone,
  grouped,
  restoredVersion,
  StateRestored,
  TimeAdvanced,
  WORLD_STREAM,
  type RestorePoint,
  type WorldEvent,
} from '@leyline/kernel';
import type { Admission } from '@leyline/platform';
import type { WorldLog } from '@leyline/store';
import type { Told, Viewpoint } from '../viewpoint.js';

/** Of the correction itself, and of each stream that it reaches. */
const [MOST_EVENTS, MOST_OF_A_STREAM] = [200, 200];

/** How an undo or a retcon has changed the story, for one who had been told it. */
export interface Revision {
  readonly withdrawn: readonly string[];
  readonly added: readonly string[];
  /** False if it reaches too far to be compared. */
  readonly isWhole: boolean;
}

interface Hearer extends Admission {
  readonly viewpoint: Viewpoint;
  /** They were told only of these. */
  readonly types: readonly string[] | undefined;
  /** And only of what followed this position. */
  readonly since: number;
}

const TOO_FAR: Revision = { withdrawn: [], added: [], isWhole: false };

function earliestVersions(events: readonly WorldEvent[]): RestorePoint[] {
  return [...grouped(events, ({ stream }) => stream)].map(([stream, ofStream]) => ({
    stream,
    version: Math.min(...ofStream.map((event) => restoredVersion(event) ?? event.version - 1)),
  }));
}

/** All the events whose standing a correction's own can have changed. To undo a retcon brings back what that replaced. */
async function reachOf(
  log: WorldLog,
  own: readonly WorldEvent[],
  end: number,
): Promise<WorldEvent[] | undefined> {
  let events = own.filter(({ stream }) => stream !== WORLD_STREAM);
  for (let step = 0; step < 2; step++)
    events = await log.events.following(earliestVersions(events), end, MOST_OF_A_STREAM);
  const isCut = [...grouped(events, ({ stream }) => stream).values()].some(
    ({ length }) => length === MOST_OF_A_STREAM,
  );
  return isCut
    ? undefined
    : events.sort((one, other) => one.time - other.time || one.position - other.position);
}

async function standingAt(
  position: number,
  log: WorldLog,
  events: readonly WorldEvent[],
): Promise<WorldEvent[]> {
  const lineages = await log.asOf(position).lineages([...new Set(events.map(({ stream }) => stream))]);
  return events.filter(
    (event) =>
      event.position <= position &&
      event.type !== StateRestored.type &&
      !lineages.get(event.stream)?.withdrawalOf(event.version),
  );
}

/** An event that is told again in the same words, at the same time, has not changed. */
function lacking(some: readonly Told[], others: readonly Told[]): Told[] {
  const keyOf = ({ time, sentence = '' }: Told) => `${time} ${sentence}`;
  const unmatched = grouped(others, keyOf);
  return some.filter((event) => !unmatched.get(keyOf(event))?.pop());
}

/** Undefined if the hearer would notice nothing. */
export async function revisionBy(correction: WorldEvent, hearer: Hearer): Promise<Revision | undefined> {
  const { world, caller, viewpoint, types, since } = hearer;
  const { log } = world;
  const isUndo = correction.type === CommandUndone.type;
  const before = correction.position - 1 - (isUndo ? 0 : Number(correction.data.eventCount));
  const end = await log.events.endOfCommand(correction.position);
  if (end - before > MOST_EVENTS) return TOO_FAR;
  const own = await log.events.read({ after: before, upTo: end, limit: MOST_EVENTS });
  const reach = await reachOf(log, own, end);
  if (!reach) return TOO_FAR;

  const isWanted = (type: string) => types?.includes(type) ?? true;
  const told = (events: WorldEvent[]) =>
    viewpoint.story(
      caller,
      events.filter(({ type }) => isWanted(type)),
    );
  const stood = await standingAt(before, log, reach);
  const [was, is] = [await told(stood), await told(await standingAt(end, log, reach))];
  const heard = (events: Told[]) =>
    events.flatMap(({ position, sentence }) => (position > since && sentence) || []);

  // Of what has ceased to exist, a player may no longer read the events, and hears only that it is gone.
  const unreadable = stood.filter(
    ({ stream, type, position }) =>
      position > since && isWanted(type) && !was.some((event) => event.stream === stream),
  );
  const restorations = own.filter(
    (event) => restoredVersion(event) === 0 && unreadable.some(({ stream }) => stream === event.stream),
  );
  const gone = await viewpoint.news(caller, restorations, { sentences: true });

  const [withdrawn, added] = [heard(lacking(was, is)), heard([...lacking(is, was), ...gone])];
  const movesTime = 'span' in correction.data || own.some(({ type }) => type === TimeAdvanced.type);
  const isNoticed = withdrawn.length + added.length > 0 || (movesTime && isWanted(TimeAdvanced.type));
  return isNoticed ? { withdrawn, added, isWhole: true } : undefined;
}
