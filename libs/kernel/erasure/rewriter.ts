import { Activity } from '../activity/activity.js';
import { ActivityBegan } from '../activity/participation.js';
import { edited, ERASED, freeTextIn, type Described, type Edit } from '../free-text.js';
import type { JournalEntry, Note } from '../journal/journal.js';
import { CHARACTER, idIn, kindIn, streamOf, WORLD_STREAM } from '../kind.js';
import type { EventData, WorldEvent } from '../model/event.js';
import { describedBody, describedEvent, describedResult, type SentCommand } from '../ruleset/described.js';
import { IMPORT_ROSTER, RosterEntry } from '../ruleset/roster.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { isList, isRecord } from '../records.js';
import { advanceTime } from '../world/advance-time.js';
import { retcon, undoCommand } from '../world/corrections.js';
import { sentWith, type CharacterRecords } from './character-records.js';
import { Placeholders, REASON } from './placeholders.js';

function editedFields(described: Described, edit: Edit): Record<string, unknown> {
  const value = edited(described, edit);
  return isRecord(value) ? value : {};
}

function mapped(list: unknown, change: (item: EventData) => EventData): unknown {
  return isList(list) ? list.map((item) => (isRecord(item) ? change(item) : item)) : list;
}

/** Says what each of a character's records is to be instead. */
export class Rewriter {
  private readonly character: string;
  private readonly placeholders: Placeholders;
  /** The activities that the character led. */
  private readonly led: ReadonlySet<string>;
  /** The commands that are about it, with the undos and retcons that reached it or them. Their reasons are too. */
  private readonly about = new Set<unknown>();
  /** A retcon's request repeats the bodies that it put in. These are by their JSON. */
  private readonly bodies = new Map<string, unknown>();

  /** `creators` are the commands that began its stream, and `names` all that it had, the last first. */
  constructor(
    private readonly records: CharacterRecords,
    private readonly ruleset: Ruleset,
    { names, creators }: { readonly names: readonly string[]; readonly creators: readonly unknown[] },
  ) {
    const { character, own, commands, involving } = records;
    this.character = character;
    this.led = new Set(
      own
        .filter(({ type, data }) => type === ActivityBegan.type && data.lead === character)
        .map(({ data }) => streamOf(Activity, String(data.activityId))),
    );
    for (const entry of commands.values()) {
      const { about } = describedBody(entry, ruleset);
      const activity = isRecord(entry.body) ? streamOf(Activity, String(entry.body.activityId)) : '';
      const isAbout =
        about === undefined
          ? creators.includes(entry.commandId) || this.led.has(activity)
          : about === character;
      if (isAbout && ruleset.commands.has(entry.name)) this.about.add(entry.commandId);
    }
    const sent = [...commands.values()].filter(({ commandId }) => this.about.has(commandId));
    const theirs = [...involving.values()]
      .filter(({ stream }) => kindIn(stream) !== Activity.name)
      .flatMap((event) => freeTextIn(describedEvent(event, ruleset)))
      .filter(({ about, field }) => about !== character && field !== REASON);
    const described = [
      ...records.events.map((event) => this.described(event)),
      ...sent.map((entry) => ({ ...describedBody(entry, ruleset), about: character })),
    ];
    this.placeholders = new Placeholders(
      character,
      names,
      described.flatMap(freeTextIn),
      theirs.map(({ text }) => text),
    );
    for (const entry of commands.values()) this.bodies.set(JSON.stringify(entry.body), this.bodyOf(entry));
    this.findCorrections();
  }

  event(event: WorldEvent): WorldEvent {
    const { stream, data } = event;
    const isAbout = this.about.has(sentWith(event));
    if (stream === WORLD_STREAM)
      return isAbout && REASON in data ? { ...event, data: { ...data, reason: ERASED } } : event;
    const { own, carried } = this.placeholders;
    const edit: Edit = (found) => {
      if (isAbout && found.field === REASON) return own({ ...found, about: this.character });
      return kindIn(stream) === Activity.name ? carried(found) : own(found);
    };
    return { ...event, data: editedFields(this.described(event), edit) };
  }

  entry(entry: JournalEntry): JournalEntry {
    const { commandId, name, body, result } = entry;
    // Warnings do not say whom they are about, and values have no schema. Only a retry ever reads either again.
    if (name === IMPORT_ROSTER) {
      const warnings = mapped(result.warnings, (each) => ({ ...each, message: ERASED }));
      const changes = mapped(result.changes, ({ row, id, fields }) => ({ row, id, fields }));
      return { ...entry, result: { ...result, warnings, ...('changes' in result && { changes }) } };
    }
    if (name === retcon.name || name === undoCommand.name) {
      const request = this.correction(body, this.about.has(commandId));
      return { ...entry, body: request, result: name === retcon.name ? this.report(result) : result };
    }
    if (!this.ruleset.commands.has(name) || name === advanceTime.name) return entry;
    const described = describedResult(entry, this.subjectOf(entry), this.ruleset);
    return { ...entry, body: this.bodyOf(entry), result: editedFields(described, this.editFor(commandId)) };
  }

  note(note: Note): Note {
    const { name, body } = note.step ?? {};
    if (name === undefined) return note;
    return {
      ...note,
      step: { name, body: edited(describedBody({ name, body }, this.ruleset), this.placeholders.own) },
    };
  }

  private described(event: WorldEvent): Described {
    const { stream, data } = event;
    const described = describedEvent(event, this.ruleset);
    if (this.led.has(stream)) return { ...described, about: this.character };
    if (stream !== streamOf(RosterEntry, this.character) || !isRecord(data.cells)) return described;
    // Cells have no schema, and a heading may be a label's name. No import changes a retired character.
    const figures = Object.entries(data.cells).filter(([, cell]) =>
      ['number', 'boolean'].includes(typeof cell),
    );
    return { ...described, value: { ...data, cells: Object.fromEntries(figures) } };
  }

  private subjectOf(entry: SentCommand & { readonly commandId: string }): string | undefined {
    return this.about.has(entry.commandId) ? this.character : describedBody(entry, this.ruleset).about;
  }

  private editFor(commandId: string): Edit {
    return this.records.commands.has(commandId) ? this.placeholders.carried : this.placeholders.own;
  }

  private bodyOf(entry: JournalEntry): unknown {
    if (!this.ruleset.commands.has(entry.name) || entry.name === retcon.name) return entry.body;
    const described = { ...describedBody(entry, this.ruleset), about: this.subjectOf(entry) };
    return edited(described, this.editFor(entry.commandId));
  }

  private findCorrections(): void {
    const { about, records } = this;
    const reached = new Set(records.own.map(({ commandId }) => commandId));
    const concerns = (change: unknown) =>
      isRecord(change) &&
      (about.has(String(change.commandId).toLowerCase()) ||
        (isRecord(change.body) && change.body.character === this.character));
    for (const { commandId, data } of records.corrections) {
      const body = records.bystanders.get(commandId)?.body;
      const changes = isRecord(body) && isList(body.changes) ? body.changes : [];
      if (reached.has(commandId) || about.has(data.commandId) || changes.some(concerns)) about.add(commandId);
    }
  }

  /** The body of an undo or a retcon. One retcon may give another a new body. */
  private correction(body: unknown, isAbout: boolean): unknown {
    if (!isRecord(body)) return body;
    const changes = mapped(body.changes, (change) =>
      isRecord(change.body) ? { ...change, body: this.changedBody(change, change.body, isAbout) } : change,
    );
    return {
      ...body,
      ...(isAbout && REASON in body && { reason: ERASED }),
      ...('changes' in body && { changes }),
    };
  }

  private changedBody({ commandId, command }: EventData, body: EventData, isAbout: boolean): unknown {
    const { commands, bystanders } = this.records;
    const id = String(commandId).toLowerCase();
    const name = typeof command === 'string' ? command : (commands.get(id) ?? bystanders.get(id))?.name;
    if (name === retcon.name) return this.correction(body, isAbout);
    const described = describedBody({ name: name ?? '', body }, this.ruleset);
    const about = described.about ?? (this.about.has(id) ? this.character : undefined);
    return this.bodies.get(JSON.stringify(body)) ?? edited({ ...described, about }, this.placeholders.own);
  }

  private report(report: EventData): EventData {
    const differences = mapped(report.differences, (difference) => {
      const stream = String(difference.stream);
      const schema = this.ruleset.modelOf(stream).collection?.schema;
      const about = kindIn(stream) === CHARACTER ? idIn(stream) : undefined;
      const side = (value: unknown) => edited({ schema, value, about }, this.placeholders.own);
      return { ...difference, before: side(difference.before), after: side(difference.after) };
    });
    return {
      ...report,
      differences,
      refused: mapped(report.refused, (each) => ({ ...each, detail: ERASED })),
    };
  }
}
