import { grouped } from '../grouped.js';
import type { Corrections } from '../journal/corrections.js';
import { timeSent, type JournalEntry, type Note } from '../journal/journal.js';
import { commandIdIn, isRunOfEvents, positionIn, rankAt } from '../journal/rank.js';
import { retoldIn, type WorldEvent } from '../model/event.js';
import { advanceTime } from '../world/advance-time.js';
import { retcon } from '../world/corrections.js';
import type { Archive, EventRun } from './archive.js';
import { Decision } from './decision.js';

interface Span {
  readonly firstPosition: number;
  readonly rank: string;
}

/** For each position, the rank of the span that holds it. */
function ranksAt(positions: readonly number[], spans: readonly Span[]): Map<number, string> {
  const ahead = spans.toSorted((a, b) => b.firstPosition - a.firstPosition);
  const ranks = new Map<number, string>();
  for (const position of positions.toSorted((a, b) => a - b)) {
    let span = ahead.at(-1);
    for (; span && positionIn(span.rank) < position; span = ahead.at(-1)) ahead.pop();
    if (span && span.firstPosition <= position) ranks.set(position, span.rank);
  }
  return ranks;
}

/** Finds the decisions of the old story in the archive, each once. */
export class Decisions {
  private readonly known = new Map<string, Decision | undefined>();
  private readonly runs = new Map<string, EventRun>();
  private readonly entries = new Map<string, JournalEntry | undefined>();

  constructor(
    private readonly archive: Archive,
    readonly corrections: Corrections,
    readonly untracedUntil: number,
  ) {}

  /** It gives none for what has been undone. */
  async at(ranks: readonly string[]): Promise<Map<string, Decision>> {
    const unknown = [...new Set(ranks)].filter((rank) => !this.known.has(rank));
    if (unknown.length > 0) await this.learn(unknown);
    const found = ranks.map((rank) => [rank, this.known.get(rank)] as const);
    return new Map(found.flatMap(([rank, decision]) => (decision ? [[rank, decision]] : [])));
  }

  /** The decision of each of some events that stand, by its position. */
  async of(events: readonly WorldEvent[]): Promise<(event: WorldEvent) => Decision> {
    const positions = events.flatMap((event) => (retoldIn(event) ? [] : event.position));
    const noted = await this.notedAt(positions);
    const plain = positions.filter((position) => !noted.has(position));
    const inRuns = ranksAt(plain, await this.learnRuns(plain));
    const rankOf = (event: WorldEvent) =>
      retoldIn(event)?.rank ?? noted.get(event.position) ?? inRuns.get(event.position) ?? '';
    const decisions = await this.at(events.map(rankOf));
    return (event) => {
      const decision = decisions.get(rankOf(event));
      if (!decision)
        throw new Error(`The event at position ${event.position} stands, and its decision does not.`);
      return decision;
    };
  }

  /** The ranks of the decisions that came with a note, by those of the positions that they cover. */
  async notedAt(positions: readonly number[]): Promise<Map<number, string>> {
    const notes = positions.length > 0 ? await this.archive.notesCovering(positions) : [];
    return ranksAt(
      positions,
      notes.map(({ rank, firstPosition = 0 }) => ({ rank, firstPosition })),
    );
  }

  async entriesOf(commandIds: readonly string[]): Promise<ReadonlyMap<string, JournalEntry | undefined>> {
    const unknown = [...new Set(commandIds)].filter((id) => !this.entries.has(id));
    for (const id of unknown) this.entries.set(id, undefined);
    if (unknown.length > 0) this.remember(await this.archive.entries(unknown));
    return this.entries;
  }

  remember(entries: readonly JournalEntry[]): void {
    for (const entry of entries) this.entries.set(entry.commandId, entry);
  }

  private async learnRuns(positions: readonly number[]): Promise<Span[]> {
    const runs = positions.length > 0 ? await this.archive.runsCovering(positions) : [];
    for (const run of runs) this.runs.set(rankAt(run.position), run);
    return runs.map(({ firstPosition, position }) => ({ firstPosition, rank: rankAt(position) }));
  }

  private async learn(ranks: readonly string[]): Promise<void> {
    const notes = grouped(await this.archive.notes(ranks), ({ rank }) => rank);
    const noteOf = (rank: string) => this.corrections.latest(notes.get(rank));
    const unnoted = ranks.filter((rank) => isRunOfEvents(rank) && !noteOf(rank) && !this.runs.has(rank));
    await this.learnRuns(unnoted.map(positionIn));
    const commandIdOf = (rank: string) =>
      noteOf(rank)?.commandId ?? this.runs.get(rank)?.commandId ?? commandIdIn(rank);
    await this.entriesOf(ranks.flatMap((rank) => commandIdOf(rank) ?? []));

    for (const rank of ranks) {
      const commandId = commandIdOf(rank);
      const entry = commandId === undefined ? undefined : this.entries.get(commandId);
      const note = noteOf(rank) ?? this.impliedNote(rank, entry);
      // A preview reads a world that moves on.
      const isLater = (entry?.position ?? 0) > this.archive.head.position;
      const isUndone = entry
        ? this.corrections.isUndoneEntry(entry)
        : this.corrections.isUndone(commandId ?? '');
      const stands = note && !isLater && !isUndone;
      const position = positionIn(rank);
      const isTraced = position === 0 || position > this.untracedUntil;
      this.known.set(rank, stands ? new Decision(note, note.timer ? undefined : entry, isTraced) : undefined);
    }
  }

  private impliedNote(rank: string, entry: JournalEntry | undefined): Omit<Note, 'retcon'> | undefined {
    const run = this.runs.get(rank);
    // A retcon's events are those of the decisions that it told anew.
    if (!run || entry?.name === retcon.name)
      return entry && { rank, time: timeSent(entry), commandId: entry.commandId, writes: [] };
    // In a world that was copied in the middle of an advance, a command first fires what is overdue.
    const isTimer = entry && (entry.name === advanceTime.name || entry.position !== run.position);
    const { time, commandId, streams } = run;
    return { rank, time, commandId, writes: [...streams], ...(isTimer && { timer: streams[0] }) };
  }
}
