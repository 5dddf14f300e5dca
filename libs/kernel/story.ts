import { Activity } from './activity/activity.js';
import { idIn, kindIn, SPELL, streamOf, WORLD_STREAM, type Entity } from './kind.js';
import { RULES_STREAM } from './model/amendments.js';
import type { EventData, WorldEvent } from './model/event.js';
import { StateRestored } from './model/restoration.js';
import type { SentenceContext } from './model/sentence-context.js';
import type { WorldSetup } from './model/world-setup.js';
import type { Ruleset } from './ruleset/ruleset.js';
import type { Calendar } from './time/calendar.js';
import { dateInWords, spanInWords } from './time/in-words.js';
import { doingOf, quotedTitle } from './model/command-words.js';
import { capitalized, inWords, thatApply, withArticle } from './phrases.js';
import { isList, isRecord } from './records.js';
import { listed } from './words.js';

export function nameOf(state: Entity): string {
  return 'name' in state && typeof state.name === 'string' ? state.name : state.id;
}

/** As much of a state as a sentence needs. An activity goes by its command. */
export type Naming = Entity & { readonly name?: string; readonly command?: string };

export function namingOf(state: Entity): Naming {
  if ('name' in state && typeof state.name === 'string') return { id: state.id, name: state.name };
  return {
    id: state.id,
    ...('command' in state && typeof state.command === 'string' && { command: state.command }),
  };
}

/** For what is gone, or whose name the reader may not know: its id, which they did. */
function nameFromId(id: string): string {
  return id.split(/[-_]+/).map(capitalized).join(' ');
}

function valueInWords(value: unknown): string {
  if (isList(value)) return listed(value.map(valueInWords)) || 'none';
  if (isRecord(value)) return fieldsInWords(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return typeof value === 'string' || typeof value === 'number' ? String(value) : 'none';
}

function fieldsInWords(fields: EventData): string {
  return listed(Object.entries(fields).map(([field, value]) => `${inWords(field)} ${valueInWords(value)}`));
}

/** No one at the table knows of these as things that are created, or that have a past. */
function restorationOfRecord(stream: string, { toVersion, recreated }: EventData): string {
  if (stream === RULES_STREAM) return 'That put the rules back as before.';
  if (kindIn(stream) !== Activity.name) return 'What the rules had noted of that was put back as before.';
  return toVersion === 0 && !recreated
    ? 'The work that had begun was taken back.'
    : 'That put the work back as before.';
}

export type Wording = keyof Teller;

/** Puts events into words. */
export class Teller {
  constructor(
    private readonly setup: WorldSetup<Ruleset>,
    /** As it is today. */
    private readonly calendar: Calendar,
    /** What a stream's id meant at a position, as it is today. */
    private readonly stateOf: (stream: string, position: number) => Entity | undefined,
  ) {}

  sentence({ stream, position, type, data }: WorldEvent): string {
    const model = this.setup.ruleset.modelOf(stream);
    if (type === StateRestored.type && !model.collection && stream !== WORLD_STREAM)
      return restorationOfRecord(stream, data);
    return model.event(type).tell(data, this.telling(stream, position));
  }

  /** For an event of which the reader sees only the public fields. */
  glimpse({ stream, position, version, data }: WorldEvent): string {
    const subject = this.name(stream, position);
    const { name, ...shown } = data;
    const figures = fieldsInWords(shown);
    if (version === 1) return `${subject} entered play${figures && ` at ${figures}`}.`;
    const changes = thatApply([
      typeof name === 'string' && `named ${name}`,
      figures !== '' && `at ${figures}`,
    ]);
    return changes.length > 0 ? `${subject} was now ${listed(changes)}.` : `${subject} changed.`;
  }

  /** For the event at which an aggregate left the reader's sight. Its name may have changed in secret since. */
  departure({ stream }: WorldEvent): string {
    return `The ${inWords(kindIn(stream))} ${nameFromId(idIn(stream))} is gone.`;
  }

  private name(stream: string, position: number): string {
    const { name: world, ruleset } = this.setup;
    const [kind, id] = [kindIn(stream), idIn(stream)];
    if (kind === stream) return world;
    const { catalogue, collection } = ruleset.modelOf(stream);
    const { name, command } = namingOf(catalogue.get(id) ?? this.stateOf(stream, position) ?? { id });
    if (name !== undefined) return name;
    if (kind === Activity.name)
      return command === undefined ? 'the work' : `the work of ${doingOf(command, ruleset)}`;
    // What has no view is a record that the rules keep, often under the id of the character that it is about.
    if (!collection) return withArticle(`${inWords(kind)} record`);
    return 'name' in collection.schema.properties ? nameFromId(id) : withArticle(inWords(kind));
  }

  private telling(stream: string, position: number): SentenceContext {
    const { calendar } = this;
    return {
      subject: this.name(stream, position),
      name: (kind, id) => this.name(streamOf(kind, id), position),
      doing: (command, spell) =>
        doingOf(command, this.setup.ruleset, spell && this.name(streamOf({ name: SPELL }, spell), position)),
      title: (command) => quotedTitle(command, this.setup.ruleset),
      span: (seconds) => spanInWords(seconds, calendar),
      date: (time) => dateInWords(time, calendar),
    };
  }
}
