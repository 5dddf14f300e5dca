import { Value } from '@sinclair/typebox/value';
import { ERASE_CHARACTER } from '../activity/erase-character.js';
import type { Origin } from '../decision/simulation.js';
import { readBody } from '../input/body.js';
import { isTickEntry, rankOf, type JournalEntry } from '../journal/journal.js';
import { isRunOfEvents, positionIn, rankAt, rankBefore } from '../journal/rank.js';
import { decidesAtOnce, takesTime } from '../model/command.js';
import { quotedTitle } from '../model/command-words.js';
import { range } from '../model/table-rows.js';
import { Abort, invalidField, notFound, quote, Refusal, refuse } from '../refusal.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { isList, isRecord } from '../records.js';
import { advanceTime } from '../world/advance-time.js';
import { retcon, RetconPreview, type Change } from '../world/corrections.js';
import { setClock } from '../world/set-clock.js';
import type { Archive } from './archive.js';
import { Decision, type Replacement } from './decision.js';
import type { Decisions } from './decisions.js';

/** Whether a command acts in the story. The others act on the log, the seed or the pace of the clock, and are final. */
export function isOfTheStory(ruleset: Ruleset, name: string): boolean {
  const command = ruleset.commands.get(name);
  if (!command || command === advanceTime) return true;
  return command !== setClock && (takesTime(command) || decidesAtOnce(command));
}

export function noJournal(commandId: string, what: string): Abort {
  return new Abort(
    refuse(
      'no-journal',
      `The command ${commandId} (${what}) cannot be decided again, because the journal does not have it in full. Only what came after it can be corrected.`,
    ),
  );
}

const fail = (refusal: Refusal): never => {
  throw new Abort(refusal);
};

/** Turns the changes of a request into what is wanted in the place of each decision. */
export class Replacements {
  private readonly replaced = new Set<Decision>();
  private serial = 0;

  constructor(
    private readonly ruleset: Ruleset,
    private readonly archive: Archive,
    private readonly decisions: Decisions,
    private readonly origin: Origin,
    private readonly newCommandId: () => string,
  ) {}

  /** Those that are to be other than they are. */
  async of(changes: readonly Change[]): Promise<Decision[]> {
    await this.read(changes, 'changes');
    for (const decision of this.replaced)
      if (decision.wanted === (decision.note.dropped ? undefined : decision.entry))
        delete decision.replacement;
    return [...this.replaced].filter(({ replacement }) => replacement);
  }

  private async read(changes: readonly Change[], root: string): Promise<void> {
    const changed = new Set<Decision>();
    for (const [index, { commandId, drop, before, command, body }] of changes.entries()) {
      const path = `${root}.${index}`;
      if (before !== undefined && command !== undefined && body && commandId === undefined && !drop) {
        await this.insert(before, command, body, path);
      } else if (
        commandId !== undefined &&
        !body !== !drop &&
        before === undefined &&
        command === undefined
      ) {
        const [entry, decision] = await this.find(commandId, `${path}.commandId`, true);
        if (entry.name === ERASE_CHARACTER)
          fail(invalidField(`${path}.commandId`, 'names an erasure, which is final'));
        if (changed.has(decision)) fail(invalidField(`${path}.commandId`, 'is changed twice'));
        changed.add(decision);
        await (entry.name === retcon.name
          ? this.reverse(entry, decision, body, path)
          : this.change(entry, decision, body, path));
      } else {
        fail(
          invalidField(path, 'must be {commandId, body}, {commandId, drop: true} or {before, command, body}'),
        );
      }
    }
  }

  private async insert(before: string, name: string, body: object, path: string): Promise<void> {
    if (!this.ruleset.commands.has(name))
      fail(
        invalidField(`${path}.command`, `${quote(name)} is not a command of the ${this.ruleset.id} ruleset`),
      );
    if (!isOfTheStory(this.ruleset, name) || name === ERASE_CHARACTER)
      fail(invalidField(`${path}.command`, 'cannot be put into the past'));
    const [, { note }] = await this.find(before, `${path}.before`, false);
    const [run] = isRunOfEvents(note.rank) ? await this.archive.runsCovering([positionIn(note.rank)]) : [];
    const rank = rankBefore(
      run ? rankAt(run.firstPosition) : note.rank,
      this.archive.head.position,
      this.serial++,
    );
    const entry = this.entryFor({ name, caller: this.origin.actor, plays: null }, body, rank);
    const decision = new Decision({ rank, time: note.time, writes: [], dropped: true }, undefined, true);
    this.replacement(decision, { entry, path });
  }

  private async change(
    entry: JournalEntry,
    decision: Decision,
    body: object | undefined,
    path: string,
  ): Promise<void> {
    if (!body) return this.put(entry, null);
    if (!this.ruleset.commands.has(entry.name))
      fail(
        invalidField(
          `${path}.body`,
          `cannot be given for ${quotedTitle(entry.name, this.ruleset)}. Drop it, and insert commands in its place`,
        ),
      );
    const isSame = !decision.note.dropped && Value.Equal(decision.entry?.body, body);
    if (decision.note.dropped) decision.formerEvents = await this.archive.eventsOf(entry);
    this.replacement(
      decision,
      isSame
        ? { entry: decision.entry ?? null }
        : { entry: this.entryFor(entry, body, decision.note.rank), path },
    );
  }

  /** To drop a retcon is to want again what it found. To give it another body is to do that, and then the new one. */
  private async reverse(
    entry: JournalEntry,
    decision: Decision,
    body: object | undefined,
    path: string,
  ): Promise<void> {
    const { added, replaced, dropped, refused } = entry.result;
    const entriesOf = async (...lists: unknown[]) => {
      const ids = lists
        .filter(isList)
        .flatMap((list) => list.map((each) => String(isRecord(each) ? each.commandId : each)));
      const entries = await this.decisions.entriesOf(ids);
      return ids.flatMap((id) => entries.get(id) ?? []);
    };
    if (!decision.note.dropped) {
      for (const each of await entriesOf(added)) await this.put(each, null);
      for (const each of await entriesOf(replaced, dropped, refused)) await this.put(each, each);
    }
    this.replacement(decision, { entry: body ? { ...entry, commandId: this.origin.commandId } : null });
    const again = body && readBody(RetconPreview, body, `${path}.body`);
    if (again)
      await this.read(again instanceof Refusal ? fail(again) : again.changes, `${path}.body.changes`);
  }

  /** Asks for a command that the journal has, or for none, at the rank of `entry` and at those of its steps. */
  private async put(entry: JournalEntry, wanted: JournalEntry | null): Promise<void> {
    const isCompound = !this.ruleset.commands.has(entry.name);
    const steps = await this.decisions.notedAt(isCompound ? range(entry.firstPosition, entry.position) : []);
    for (const decision of (await this.decisions.at([rankOf(entry), ...steps.values()])).values()) {
      this.replacement(decision, { entry: wanted });
      if (wanted && !isCompound && !decision.isAdvance)
        decision.formerEvents = await this.archive.eventsOf(wanted);
    }
  }

  private replacement(decision: Decision, replacement: Replacement): void {
    decision.replacement = replacement;
    this.replaced.add(decision);
  }

  /** A command that has been replaced stands for what is in its place. */
  private async find(named: string, path: string, mayBeRetcon: boolean): Promise<[JournalEntry, Decision]> {
    const commandId = named.toLowerCase();
    const entry = (await this.decisions.entriesOf([commandId])).get(commandId);
    if (!entry) {
      const event = await this.archive.firstEventOf(commandId);
      if (!event) return fail(notFound('command', named));
      throw noJournal(commandId, `${event.type} at position ${event.position}`);
    }
    if (!isOfTheStory(this.ruleset, entry.name) && !(mayBeRetcon && entry.name === retcon.name))
      fail(
        invalidField(
          path,
          `names ${quotedTitle(entry.name, this.ruleset)}, which is no part of the story. Name another command`,
        ),
      );
    const decision = (await this.decisions.at([rankOf(entry)])).get(rankOf(entry));
    if (!decision || this.decisions.corrections.statusOf(entry, undefined) === 'undone')
      return fail(refuse('already-undone', 'That command has been undone. Name one that stands.'));
    // Of these, a retcon reads only the first few of each run, which stand for the rest.
    if (!decision.isTraced && isTickEntry(entry) && entry.firstPosition === entry.position)
      fail(invalidField(path, 'names a tick in which nothing happened. Name another command'));
    return [entry, decision];
  }

  /** Its place in the log, its time and its result are known only once the retcon is worked out. */
  private entryFor(
    { name, caller, plays }: Pick<JournalEntry, 'name' | 'caller' | 'plays'>,
    body: object,
    rank: string,
  ): JournalEntry {
    const unknown = { result: {}, firstPosition: 1, position: 0, time: 0 };
    return {
      commandId: this.newCommandId(),
      caller,
      plays,
      key: null,
      name,
      body,
      ...unknown,
      rank,
      traced: true,
    };
  }
}
