import type { TSchema } from '@sinclair/typebox';
import { resultSchema } from '../activity/undertake.js';
import { plays, readsAll, type Caller } from '../caller.js';
import { idIn, streamOf, WORLD_STREAM, type Entity } from '../kind.js';
import type { EventData, WorldEvent } from '../model/event.js';
import type { Lineage } from '../model/lineage.js';
import type { Model } from '../model/model.js';
import { StateRestored } from '../model/restoration.js';
import type { CommandSignature } from '../model/signature.js';
import type { WorldRules } from '../model/world-rules.js';
import { mayName } from '../ruleset/references.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import type { Wording } from '../story.js';
import { isRecord } from '../records.js';
import { conceal } from './conceal.js';

export interface Secrets {
  /** Whether a stream is hidden now. It is asked only about kinds that can hide. */
  isHidden(stream: string): boolean;
  /** It may be undefined unless the stream's creation was ever taken back, or anything of it in secret. */
  lineageOf(stream: string): Lineage | undefined;
  isWithdrawn(event: WorldEvent): boolean;
}

/** What one caller may see of a world. Every event, view and result leaves through here. */
export class Sight {
  private readonly seesAll: boolean;

  constructor(
    private readonly ruleset: Ruleset,
    private readonly caller: Caller,
    private readonly secrets: Secrets,
    private readonly position = Infinity,
    private readonly subject?: WorldEvent,
  ) {
    this.seesAll = readsAll(caller);
  }

  /** For what stood or happened at a position, where an id may have meant something that was since undone. */
  at(position: number): Sight {
    return new Sight(this.ruleset, this.caller, this.secrets, position);
  }

  /** For what an event says. */
  of(event: WorldEvent): Sight {
    return new Sight(this.ruleset, this.caller, this.secrets, event.position, event);
  }

  events(events: readonly WorldEvent[]): readonly WorldEvent[] {
    return this.seesAll ? events : events.flatMap((event) => this.of(event).event(event) ?? []);
  }

  /** The view of a state under the rules of its moment, or undefined if for this caller it does not exist. */
  view(model: Model, state: Entity, rules: WorldRules): EventData | undefined {
    const { collection, audience } = model;
    if (!collection) return undefined;
    const view = collection.view(state, rules);
    const access = this.access(model, state.id);
    if (access === 'none') return undefined;
    const shown = this.concealed(collection.schema, view);
    return shown && access === 'public' && audience.readers === 'owner'
      ? pick(shown, audience.publicFields)
      : shown;
  }

  result(command: CommandSignature, result: EventData): EventData {
    return this.concealed(resultSchema(command, result), result) ?? {};
  }

  odds(command: CommandSignature, odds: EventData): EventData {
    return (command.odds && this.concealed(command.odds.schema, odds)) ?? {};
  }

  /** How to put into words an event that this sight has let through. */
  wording(event: WorldEvent): Wording {
    const access = this.of(event).access(this.ruleset.modelOf(event.stream), idIn(event.stream));
    if (access === 'none') return 'departure';
    return access === 'full' || event.type === StateRestored.type ? 'sentence' : 'glimpse';
  }

  readsInFull(stream: string): boolean {
    return this.access(this.ruleset.modelOf(stream), idIn(stream)) === 'full';
  }

  /** Whether the caller may know that an aggregate exists. */
  knowsOf(kind: string, id: string): boolean {
    return this.access(this.ruleset.modelOf(kind), id) !== 'none';
  }

  /**
   * What may read differently to the caller once an aggregate of some kind is revealed or gone: the streams
   * of their own characters, and by its name each kind whose public fields may name one.
   */
  viewsThatMayName({ kind }: Model): string[] {
    return this.ruleset.readables.flatMap(({ model, collection }) => {
      const { audience } = model;
      const naming = Object.entries(collection.schema.properties)
        .filter(([field, schema]) => field !== 'id' && mayName(schema, kind))
        .map(([field]) => field);
      if (naming.length === 0 || audience.readers === 'judge') return [];
      if (audience.readers === 'everyone' || naming.some((field) => audience.publicFields.includes(field)))
        return model.kind.name;
      return this.caller.characters
        .filter((id) => plays(this.caller, id))
        .map((id) => streamOf(model.kind, id));
    });
  }

  /** What may read differently to the caller once the rules have changed: the world, and each kind of view. */
  viewsUnderRules(): string[] {
    const models = this.ruleset.readables.map(({ model }) => model);
    const read = models.filter((model) => this.seesAll || model.isViewedByPlayers);
    return [WORLD_STREAM, ...read.map(({ kind }) => kind.name)];
  }

  // oxlint-disable-next-line no-unused-private-class-members -- it is called on another instance
  private event(event: WorldEvent): WorldEvent | undefined {
    const model = this.ruleset.modelOf(event.stream);
    const access = this.access(model, idIn(event.stream));
    if (access === 'none') return undefined;
    const { schema, shownTo } = model.event(event.type);
    const fields = access === 'public' ? shownTo.everyone : shownTo.owner;
    if (!fields || (access === 'public' && !fields.some((field) => field in event.data))) return undefined;
    const data = this.concealed(schema, event.data);
    return data && { ...event, data: pick(data, fields) };
  }

  private access(model: Model, id: string): 'full' | 'public' | 'none' {
    if (this.seesAll) return 'full';
    const stream = streamOf(model.kind, id);
    switch (model.audience.readers) {
      case 'owner':
        return plays(this.caller, id) && !this.isFormer(stream) ? 'full' : 'public';
      case 'everyone':
        return model.canHide && (this.secrets.isHidden(stream) || this.isFormer(stream)) ? 'none' : 'full';
      case 'judge':
        return 'none';
    }
  }

  /** Rights to an id are rights to what has it now, and never reach what had it before, or what it was in secret. */
  private isFormer(stream: string): boolean {
    const { position, subject, secrets } = this;
    const lineage = position < Infinity ? secrets.lineageOf(stream) : undefined;
    if (lineage?.isFormerAt(position)) return true;
    if (!lineage?.isSecretAt(position)) return false;
    // An event that stands speaks of what stands.
    return !subject || secrets.isWithdrawn(subject);
  }

  private concealed(schema: TSchema, data: EventData): EventData | undefined {
    if (this.seesAll) return data;
    const shown = conceal(schema, data, (kind, id) => !this.knowsOf(kind, id));
    return isRecord(shown) ? shown : undefined;
  }
}

function pick(data: EventData, fields: readonly string[]): EventData {
  return Object.fromEntries(Object.entries(data).filter(([field]) => fields.includes(field)));
}
