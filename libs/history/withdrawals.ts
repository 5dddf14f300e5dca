import {
  grouped,
  isTick,
  rankOf,
  retoldIn,
  TimeAdvanced,
  WORLD_STREAM,
  type Corrections,
  type Withdrawal,
  type WorldEvent,
} from '@leyline/kernel';
import type { Timeline, WorldLog } from '@leyline/store';

async function replacedAdvances(
  { journal }: WorldLog,
  corrections: Corrections,
  events: readonly WorldEvent[],
): Promise<Set<WorldEvent>> {
  const latest = corrections.standingRetcons.at(-1)?.position ?? 0;
  const advances = events.filter(({ type, position }) => type === TimeAdvanced.type && position < latest);
  if (advances.length === 0) return new Set();
  const entries = await journal.entries(
    advances.flatMap((event) => (retoldIn(event) ? [] : event.commandId)),
  );
  const ranks = new Map(entries.map((entry) => [entry.commandId, rankOf(entry)]));
  const rankIn = (event: WorldEvent) => retoldIn(event)?.rank ?? ranks.get(event.commandId) ?? '';
  const notes = grouped(await journal.notes([...new Set(advances.map(rankIn))], latest), ({ rank }) => rank);
  return new Set(
    advances.filter((event) =>
      corrections.replacesAdvance(event, corrections.latest(notes.get(rankIn(event)))),
    ),
  );
}

/** Says of each of some events whether the corrections that follow it have taken it out of the story, and how. */
export async function withdrawalsAmong(
  log: WorldLog,
  timeline: Timeline,
  events: readonly WorldEvent[],
): Promise<(event: WorldEvent) => Withdrawal | undefined> {
  const { corrections } = timeline;
  const last = corrections.events.at(-1)?.position ?? 0;
  const earlier = events.filter(({ position }) => position < last);
  if (earlier.length === 0) return () => undefined;
  const streams = new Set(earlier.flatMap(({ stream }) => (stream === WORLD_STREAM ? [] : stream)));
  const lineages = await timeline.lineagesOf([...streams], earlier);
  const advances = await replacedAdvances(log, corrections, earlier);
  return (event) => {
    if (corrections.isUndone(event.commandId)) return 'undone';
    if (isTick(event) && corrections.undoesTickAt(event.position)) return 'undone';
    return advances.has(event) ? 'replaced' : lineages.get(event.stream)?.withdrawalOf(event.version);
  };
}
