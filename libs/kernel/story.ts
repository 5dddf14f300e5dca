import { idIn, kindIn, streamOf, type Entity } from './kind.js';
import { RULES_STREAM } from './model/amendments.js';
import type { WorldEvent } from './model/event.js';
import { StateRestored } from './model/restoration.js';
import type { SentenceContext } from './model/sentence-context.js';
import type { WorldSetup } from './model/world-setup.js';
import type { Ruleset } from './ruleset/ruleset.js';
import type { Calendar } from './time/calendar.js';
import { dateInWords, spanInWords } from './time/in-words.js';

export function nameOf(state: Entity): string {
  return 'name' in state && typeof state.name === 'string' ? state.name : state.id;
}

export type Wording = keyof Narrator;

/** Puts events into words. */
export class Narrator {
  constructor(
    private readonly setup: WorldSetup<Ruleset>,
    /** As it is today. */
    private readonly calendar: Calendar,
    /** What a stream's id meant at a position, as it is today. */
    private readonly stateOf: (stream: string, position: number) => Entity | undefined,
  ) {}

  sentence({ stream, position, type, data }: WorldEvent): string {
    if (stream === RULES_STREAM && type === StateRestored.type) return 'That put the rules back as before.';
    return this.setup.ruleset.modelOf(stream).event(type).tell(data, this.telling(stream, position));
  }

  /** For an event of which the reader sees only the public fields. */
  glimpse({ stream, position, version, data }: WorldEvent): string {
    const shown = Object.entries(data).map(([field, value]) => `${field} ${JSON.stringify(value)}`);
    const what = version === 1 ? 'entered play' : 'changed';
    return `${this.name(stream, position)} ${what}: ${shown.join(', ')}.`;
  }

  /** For the event at which an aggregate left the reader's sight. Its name may have changed in secret since. */
  departure({ stream }: WorldEvent): string {
    return `The ${kindIn(stream)} ${idIn(stream)} is gone.`;
  }

  private name(stream: string, position: number): string {
    if (kindIn(stream) === stream) return this.setup.name;
    const id = idIn(stream);
    const state = this.setup.ruleset.modelOf(stream).catalogue.get(id) ?? this.stateOf(stream, position);
    return state ? nameOf(state) : id;
  }

  private telling(stream: string, position: number): SentenceContext {
    const { calendar } = this;
    return {
      subject: this.name(stream, position),
      name: (kind, id) => this.name(streamOf(kind, id), position),
      span: (seconds) => spanInWords(seconds, calendar),
      date: (time) => dateInWords(time, calendar),
    };
  }
}
