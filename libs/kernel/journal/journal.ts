import { Type, type Static } from '@sinclair/typebox';
import { ERASE_CHARACTER } from '../activity/erase-character.js';
import { isJudge, OPERATOR, type Caller } from '../caller.js';
import type { CommandCall } from '../decision/command-call.js';
import type { Decided, Head, Trace } from '../decision/simulation.js';
import { ERASED } from '../free-text.js';
import { nullable } from '../schema.js';
import { isRecord } from '../records.js';
import { advanceTime } from '../world/advance-time.js';
import { revealSeed } from '../world/corrections.js';
import type { Tick } from '../world/present.js';
import { commandIdIn, eventlessRank, openingRank, positionIn, rankAt, stepRank } from './rank.js';

// These three are storage formats, of the database and of exports. None is ever changed once it is written.

const Count = Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER });
const Rank = Type.String({ pattern: '^[0-9a-z]{8}[0-9a-z/!#.+-]*$', maxLength: 2000 });

/** A command that was accepted. Its events are those from `firstPosition` to `position`. */
export const JournalEntry = Type.Object({
  commandId: Type.String({ pattern: '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' }),
  caller: Type.String({ maxLength: 64 }),
  /** The characters of a caller who had a player's rights. Null for a Judge's. */
  plays: nullable(Type.Array(Type.String())),
  key: nullable(Type.String({ maxLength: 255 })),
  name: Type.String(),
  body: Type.Unknown(),
  result: Type.Record(Type.String(), Type.Unknown()),
  firstPosition: Count,
  position: Count,
  time: Count,
  /** Null where it follows from the rest. */
  rank: nullable(Rank),
  /** Whether what it read was kept. Release 0.1.0 did not. */
  traced: Type.Boolean(),
});
export type JournalEntry = Readonly<Static<typeof JournalEntry>>;

/** What the log alone does not say of a decision. Of a rank's notes, the last that stands counts. */
export const Note = Type.Object({
  rank: Rank,
  /** The position of the PastCorrected that it came with, or 0 if it came with the decision. */
  retcon: Count,
  time: Count,
  writes: Type.Array(Type.String()),
  firstPosition: Type.Optional(Count),
  commandId: Type.Optional(Type.String()),
  timer: Type.Optional(Type.String()),
  /** Of a command that is made of others. A step without a `name` only recorded a fact. */
  step: Type.Optional(
    Type.Object({ name: Type.Optional(Type.String()), body: Type.Optional(Type.Unknown()) }),
  ),
  dropped: Type.Optional(Type.Boolean()),
});
export type Note = Readonly<Static<typeof Note>>;

/** A decision, named `by` its rank, read a stream or searched by a tag. Or the stream `by` lost a tag. */
export const Reading = Type.Object({
  key: Type.String({ maxLength: 700 }),
  time: Count,
  by: Type.String({ maxLength: 2000 }),
  /** Where the log ended once that was recorded. */
  position: Count,
});
export type Reading = Readonly<Static<typeof Reading>>;

/** A journal, or some of one. */
export interface Journal {
  entries: JournalEntry[];
  notes: Note[];
  readings: Reading[];
}

/** Where the log ended once a note was recorded. */
export function positionOfNote({ retcon, rank }: Note): number {
  return retcon || positionIn(rank);
}

/** The body as it was sent. A seed, and the reason for an erasure, stay out of the journal, which goes wherever a copy of the history does. */
export function journalledBody({ command, json }: CommandCall): unknown {
  if (command.name === ERASE_CHARACTER && isRecord(json)) return { ...json, reason: ERASED };
  if (command !== revealSeed || !isRecord(json)) return json;
  const { nextSeed, ...rest } = json;
  return rest;
}

/** The entry of a command that has just been decided, and has left the log at `head`. */
export function entryOf(
  { commandId, key }: Pick<JournalEntry, 'commandId' | 'key'>,
  call: CommandCall,
  { result, events }: Decided,
  { position, time }: Head,
): JournalEntry {
  const { command, caller } = call;
  return {
    commandId,
    caller: caller.id,
    plays: isJudge(caller) ? null : [...caller.characters],
    key,
    name: command.name,
    body: journalledBody(call),
    result,
    firstPosition: position - events.length + 1,
    position,
    time,
    rank: null,
    traced: true,
  };
}

/** A tick that no timekeeper sent is journalled as though one had. Its events follow the position `after`. */
export function tickEntry(
  commandId: string,
  tick: Tick,
  after: number,
  { position, time }: Head,
): JournalEntry {
  return {
    commandId,
    caller: OPERATOR.id,
    plays: null,
    key: null,
    name: advanceTime.name,
    body: tick,
    result: { from: tick.from, to: tick.to },
    firstPosition: after + 1,
    position,
    time,
    rank: null,
    traced: true,
  };
}

export function isTickEntry({ name, body }: Pick<JournalEntry, 'name' | 'body'>): boolean {
  return name === advanceTime.name && isRecord(body) && isRecord(body.keeps);
}

export function callerOf({ caller: id, plays }: JournalEntry): Caller {
  return { id, role: plays ? 'player' : 'judge', characters: plays ?? [] };
}

export function rankOf({ rank, name, commandId, firstPosition, position }: JournalEntry): string {
  if (rank !== null) return rank;
  if (name === advanceTime.name) return openingRank(firstPosition, commandId);
  return position < firstPosition ? eventlessRank(firstPosition, commandId) : rankAt(position);
}

/** The game time at which a command was sent, in the story that `note`, the latest of its rank, is part of. */
export function timeSent({ name, time, result }: JournalEntry, note?: Note): number {
  return note?.time ?? (name === advanceTime.name ? Number(result.from) : time);
}

/** Whether a retcon brought it into the story, and no one sent it. */
export function isPutIn({ rank, commandId }: JournalEntry): boolean {
  return rank !== null && commandIdIn(rank) !== commandId;
}

/** The index of tags knows only the present. By this key, readings give those who had a tag and lost it. */
export function lostKey(tag: string): string {
  return `-${tag}`;
}

export function readingsOf({ reads, untagged, time, position }: Trace, rank: string): Reading[] {
  return [
    ...reads.map((key) => ({ key, time, by: rank, position })),
    ...untagged.map(({ stream, tag }) => ({ key: lostKey(tag), time, by: stream, position })),
  ];
}

/** What the journal keeps of decisions that have just been made. Of most, it is nothing. */
export function journalled(traces: readonly Trace[]): Omit<Journal, 'entries'> {
  const [notes, readings] = [new Array<Note>(), new Array<Reading>()];
  for (const trace of traces) {
    const { firstPosition, position, time, commandId, cause, isStep, writes } = trace;
    const hasEvents = position >= firstPosition;
    const isNoted = isStep ? hasEvents : typeof cause === 'string' && cause !== writes[0];
    if (isStep ? !hasEvents : !isNoted && trace.reads.length + trace.untagged.length === 0) continue;
    const rank = isStep
      ? stepRank(position)
      : hasEvents
        ? rankAt(position)
        : eventlessRank(firstPosition, commandId);
    for (const reading of readingsOf(trace, rank)) readings.push(reading);
    if (!isNoted) continue;
    const what =
      typeof cause === 'string'
        ? { timer: cause }
        : { step: cause ? { name: cause.command.name, body: cause.json } : {} };
    notes.push({ rank, retcon: 0, time, writes: [...writes], firstPosition, commandId, ...what });
  }
  return { notes, readings };
}
