import { Value } from '@sinclair/typebox/value';
import { AnyCharacter } from '../activity/participation.js';
import type { CommandCall } from '../decision/command-call.js';
import type { Decided, Origin, Simulation } from '../decision/simulation.js';
import { lostKey, type JournalEntry, type Note, type Reading } from '../journal/journal.js';
import { WORLD_STREAM } from '../kind.js';
import type { WorldEvent } from '../model/event.js';
import { stateIn, type Entry } from '../model/model.js';
import { restoredVersion } from '../model/restoration.js';
import { notFound, Refusal } from '../refusal.js';
import { Replay } from '../ruleset/replay.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { TextErased } from '../world/world.js';
import type { ErasureArchive } from './archive.js';
import { CharacterRecords, sentWith } from './character-records.js';
import { Rewriter } from './rewriter.js';

/** With their streams, so many fit in an event. */
const POSITIONS_AN_EVENT = 2000;

/** An erasure, worked out on one head and not yet stored: each record that changes, as it is to be. It is plain data. */
export interface Erasure {
  readonly character: string;
  /** All that it had. */
  readonly names: readonly string[];
  readonly events: readonly WorldEvent[];
  readonly entries: readonly JournalEntry[];
  readonly notes: readonly Note[];
  /** The readings to drop: those that say a stream lost a tag that was made of erased text. */
  readonly readings: readonly Pick<Reading, 'key' | 'by'>[];
  /** Of the streams that the events are in. */
  readonly states: readonly Entry[];
}

/** A stream after each of its events. */
function versionsOf(events: readonly WorldEvent[], ruleset: Ruleset): Entry[] {
  const points = events.map((event) => ({ stream: event.stream, version: restoredVersion(event) ?? 0 }));
  const replay = new Replay(ruleset, [], points);
  return events.map((event) => {
    replay.apply(event);
    return replay.entry(event.stream);
  });
}

function changed<Item>(items: Iterable<Item>, rewrite: (item: Item) => Item): Item[] {
  return [...items].flatMap((item) => {
    const rewritten = rewrite(item);
    return Value.Equal(item, rewritten) ? [] : [rewritten];
  });
}

function identityOf({ own }: CharacterRecords, ruleset: Ruleset) {
  const states = versionsOf(own, ruleset).map((entry) => stateIn(AnyCharacter, entry));
  return {
    names: [...new Set(states.flatMap((state) => state?.name ?? []).reverse())],
    creators: own
      .filter((event, at) => !states[at - 1] && restoredVersion(event) === undefined)
      .map(sentWith),
  };
}

export async function workOutErasure(
  ruleset: Ruleset,
  archive: ErasureArchive,
  character: string,
): Promise<Erasure | Refusal> {
  const records = new CharacterRecords(character, ruleset, archive);
  await records.gather();
  if (records.own.length === 0) return notFound(AnyCharacter.name, character);
  const identity = identityOf(records, ruleset);
  const rewriter = new Rewriter(records, ruleset, identity);
  const events = changed(records.events, (event) => rewriter.event(event));
  await archive.pause();
  const entries = changed(new Map([...records.bystanders, ...records.commands]).values(), (entry) =>
    rewriter.entry(entry),
  );
  const notes = changed(records.notes, (note) => rewriter.note(note));

  const streams = [...new Set(events.map(({ stream }) => stream))].filter(
    (stream) => stream !== WORLD_STREAM,
  );
  await records.readWhole(streams);
  const rewritten = new Map(events.map((event) => [event.position, event]));
  const [states, readings] = [new Array<Entry>(), new Array<Erasure['readings'][number]>()];
  for (const stream of streams) {
    const old = records.streams.get(stream) ?? [];
    const versions = versionsOf(
      old.map((event) => rewritten.get(event.position) ?? event),
      ruleset,
    );
    const gone = new Set(versionsOf(old, ruleset).flatMap(({ tags }) => tags));
    for (const { tags } of versions) for (const tag of tags) gone.delete(tag);
    for (const tag of gone) readings.push({ key: lostKey(tag), by: stream });
    states.push(...versions.slice(-1));
  }
  return { character, names: identity.names, events, entries, notes, readings, states };
}

/** Puts the rewritten states into a simulation that stands at the erasure's head, and tells of what was rewritten. */
export function announceErasure(
  simulation: Simulation,
  { character, events, states }: Erasure,
  origin: Origin,
): void {
  simulation.revise(states);
  for (let start = 0; start === 0 || start < events.length; start += POSITIONS_AN_EVENT) {
    const some = events.slice(start, start + POSITIONS_AN_EVENT);
    const streams = [...new Set(some.map(({ stream }) => stream))];
    simulation.announce(
      TextErased({ character, positions: some.map(({ position }) => position), streams }),
      origin,
    );
  }
}

/** What follows `announceErasure`: the retirement, decided on the rewritten states so that it repeats nothing. */
export function concludeErasure(simulation: Simulation, call: CommandCall, origin: Origin): Decided {
  const decided = simulation.decide(call, origin);
  if (decided instanceof Refusal) throw new Error(`An erasure was refused: ${decided.detail}`);
  return { ...decided, events: simulation.events.filter(({ commandId }) => commandId === origin.commandId) };
}
