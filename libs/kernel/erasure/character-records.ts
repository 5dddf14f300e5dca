import { Activity } from '../activity/activity.js';
import { AnyCharacter } from '../activity/participation.js';
import { freeTextIn } from '../free-text.js';
import { grouped } from '../grouped.js';
import { rankOf, type JournalEntry, type Note } from '../journal/journal.js';
import { commandIdIn, isRunOfEvents, positionIn } from '../journal/rank.js';
import { CHARACTER, kindIn, streamOf, WORLD_STREAM } from '../kind.js';
import { retoldIn, type WorldEvent } from '../model/event.js';
import { StateRestored } from '../model/restoration.js';
import { describedEvent } from '../ruleset/described.js';
import { mayName } from '../ruleset/references.js';
import { RosterEntry } from '../ruleset/roster.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { PastCorrected } from '../world/world.js';
import type { ErasureArchive } from './archive.js';

const KEYS_A_READ = 500;
const EVENTS_A_READ = 5000;

async function inParts<Key, Item>(
  keys: Iterable<Key>,
  read: (some: Key[]) => Promise<Item[]>,
): Promise<Item[]> {
  const all = [...new Set(keys)];
  const parts: Item[][] = [];
  for (let start = 0; start < all.length; start += KEYS_A_READ)
    parts.push(await read(all.slice(start, start + KEYS_A_READ)));
  return parts.flat();
}

/** The command that an event is of, also where a retcon told it again. */
export function sentWith(event: WorldEvent): string | undefined {
  return (retoldIn(event) ?? event).commandId;
}

/**
 * All that is stored which may hold text about one character, standing or not. It is gathered by indexes, from the
 * character's stream outwards, so it is as large as that character's part in the world.
 */
export class CharacterRecords {
  /** Every event of the streams that have been read whole. */
  readonly streams = new Map<string, WorldEvent[]>();
  /** By position, the events of the decisions that changed or read the character. */
  readonly involving = new Map<number, WorldEvent>();
  /** Their commands. */
  readonly commands = new Map<string, JournalEntry>();
  /** Other commands whose results may show text about it: those of a place that holds its corpse, and rosters. */
  readonly bystanders = new Map<string, JournalEntry>();
  readonly notes: Note[] = [];
  /** Every undo's and retcon's own event since it was created. */
  corrections: readonly WorldEvent[] = [];
  readonly stream: string;

  constructor(
    readonly character: string,
    private readonly ruleset: Ruleset,
    private readonly archive: ErasureArchive,
  ) {
    this.stream = streamOf(AnyCharacter, character);
  }

  get own(): readonly WorldEvent[] {
    return this.streams.get(this.stream) ?? [];
  }

  /** In the order of the log. */
  get events(): WorldEvent[] {
    const all = [...this.streams.values(), [...this.involving.values()], this.corrections].flat();
    return [...new Map(all.map((event) => [event.position, event])).values()].sort(
      (a, b) => a.position - b.position,
    );
  }

  async gather(): Promise<void> {
    const { archive, character } = this;
    const rosterEntry = streamOf(RosterEntry, character);
    await this.readWhole([this.stream, rosterEntry]);
    const [first] = this.own;
    if (!first) return;
    this.corrections = (await archive.corrections()).events.filter(
      ({ position }) => position > first.position,
    );
    await this.gatherDecisions([...this.own, ...(this.streams.get(rosterEntry) ?? [])]);
    const activities = [...this.involving.values()].flatMap(({ stream, data: { activityId } }) => {
      if (kindIn(stream) === Activity.name) return stream;
      return stream === this.stream && typeof activityId === 'string' ? streamOf(Activity, activityId) : [];
    });
    await this.readWhole(activities);
    const plans = activities.flatMap((stream) => this.streams.get(stream) ?? []);
    await this.enter(this.commands, plans.map(sentWith));
    await this.followCopies();
    await this.enter(this.bystanders, this.corrections.map(sentWith));
    for (const entry of await archive.rosterImports(first.position))
      this.bystanders.set(entry.commandId, entry);
  }

  async readWhole(streams: readonly string[]): Promise<void> {
    const unread = [...new Set(streams)].filter((stream) => !this.streams.has(stream));
    for (const stream of unread) this.streams.set(stream, []);
    while (unread.length > 0) {
      const some = unread.splice(0, KEYS_A_READ);
      const limit = Math.ceil(EVENTS_A_READ / some.length);
      const versions = some.map((stream) => ({ stream, version: this.streams.get(stream)?.length ?? 0 }));
      const read = await this.archive.eventsAfter(versions, limit);
      for (const [stream, events] of grouped(read, (event) => event.stream)) {
        this.streams.get(stream)?.push(...events);
        if (events.length === limit) unread.push(stream);
      }
    }
  }

  private async gatherDecisions(own: readonly WorldEvent[]): Promise<void> {
    const { archive, commands, ruleset } = this;
    for (const event of own) this.involving.set(event.position, event);
    const decided = own.filter(({ type }) => type !== StateRestored.type);
    const untraced = await archive.untracedAbout(this.character);
    for (const entry of untraced) commands.set(entry.commandId, entry);
    await this.enter(commands, decided.map(sentWith));

    // A roster's events are one run, however many rows it has. Its steps are noted one by one.
    const isStep = ({ commandId }: WorldEvent) => {
      const name = commands.get(commandId)?.name;
      return name !== undefined && !ruleset.commands.has(name);
    };
    const original = decided.filter((event) => !retoldIn(event));
    const positionsOf = (events: WorldEvent[]) => events.map(({ position }) => position);
    const steps = await inParts(positionsOf(original.filter(isStep)), (some) => archive.notesCovering(some));
    const ranks = new Set([
      ...(await this.readersOf(this.stream, 0)),
      ...steps.map(({ rank }) => rank),
      ...decided.flatMap((event) => retoldIn(event)?.rank ?? []),
      ...[...commands.values()].map(rankOf),
    ]);
    const { runs, notes, commandIds } = await this.decisionsAt(
      ranks,
      positionsOf(original.filter((event) => !isStep(event))),
    );
    await this.enter(commands, commandIds);
    for (const note of notes) this.notes.push(note);

    const shared = runs.filter(({ streams }) => streams.some((stream) => stream !== this.stream));
    for (const event of await inParts(shared, (some) => archive.eventsIn(some)))
      this.involving.set(event.position, event);

    const retcons = new Set(decided.filter(retoldIn).map(({ commandId }) => commandId));
    const noted = new Set(notes.map(({ retcon }) => retcon));
    for (const { type, position, commandId, data } of this.corrections) {
      if (type !== PastCorrected.type || !(retcons.has(commandId) || noted.has(position))) continue;
      for (const event of await archive.eventsIn([
        { firstPosition: position - Number(data.eventCount), position },
      ]))
        if (ranks.has(retoldIn(event)?.rank ?? '')) this.involving.set(event.position, event);
    }
  }

  /** Another aggregate that took text about the character, as a place does with a corpse, may repeat it later. */
  private async followCopies(): Promise<void> {
    const { archive, ruleset } = this;
    const kept = [CHARACTER, Activity.name, RosterEntry.name, WORLD_STREAM];
    const types = [...ruleset.models.values()]
      .filter(({ kind }) => !kept.includes(kind.name))
      .flatMap(({ events }) => events.filter(({ schema }) => mayName(schema, AnyCharacter)))
      .map(({ type }) => type);
    const copies = [...this.involving.values(), ...(await archive.unjournalledEvents(types))].filter(
      (event) =>
        !this.streams.has(event.stream) &&
        freeTextIn(describedEvent(event, ruleset)).some(({ about }) => about === this.character),
    );
    if (copies.length === 0) return;
    const streams = [...new Set(copies.map(({ stream }) => stream))];
    const least = (key: 'position' | 'time') =>
      copies.reduce((low, event) => Math.min(low, event[key]), Infinity);
    const firstPosition = least('position');
    await this.readWhole(streams);
    for (const stream of streams) {
      const later = (this.streams.get(stream) ?? []).filter(({ position }) => position >= firstPosition);
      const { commandIds } = await this.decisionsAt(await this.readersOf(stream, least('time')), []);
      await this.enter(this.bystanders, [...later.map(sentWith), ...commandIds]);
    }
    const showing = [...ruleset.commands.values()].filter(({ result }) => mayName(result, AnyCharacter));
    const untraced = { firstPosition, position: await archive.untracedUntil() };
    for (const entry of await archive.entriesNamed(
      showing.map(({ name }) => name),
      untraced,
    ))
      this.bystanders.set(entry.commandId, entry);
  }

  private async readersOf(stream: string, fromTime: number): Promise<string[]> {
    return (await this.archive.readings([stream], fromTime)).map(({ by }) => by);
  }

  /** The decisions that have some ranks or cover some positions, with every command that was ever in their place. */
  private async decisionsAt(ranks: Iterable<string>, positions: readonly number[]) {
    const { archive } = this;
    const all = [...ranks];
    const ends = all.filter(isRunOfEvents).map(positionIn);
    const found = await inParts([...positions, ...ends], (some) => archive.runsCovering(some));
    const runs = [...new Map(found.map((run) => [run.position, run])).values()];
    const notes = await inParts(all, (some) => archive.notes(some));
    const commandIds = [...[...runs, ...notes].map(({ commandId }) => commandId), ...all.map(commandIdIn)];
    return { runs, notes, commandIds };
  }

  private async enter(
    into: Map<string, JournalEntry>,
    commandIds: readonly (string | undefined)[],
  ): Promise<void> {
    const unknown = commandIds.flatMap((id) => (id === undefined || into.has(id) ? [] : id));
    for (const entry of await inParts(unknown, (some) => this.archive.entries(some)))
      into.set(entry.commandId, entry);
  }
}
