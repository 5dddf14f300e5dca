import { CHARACTER, isOfKind, WORLD_STREAM, type Entity, type Kind } from '../kind.js';
import { ID_PATTERN, nameKey, wordKey } from '../words.js';
import type { Aggregate, Audience, Collection, Gauge, Reaction, Reducer, Timer } from './aggregate.js';
import type { EventDefinition, NewEvent } from './event.js';
import { StateRestored } from './restoration.js';
import type { Numbered, RuleContext } from './rule-context.js';
import type { ForecastContext } from './forecast-context.js';
import { ViewChanged } from './view-changed.js';

/** A stream as of one version, with all that the indexes keep about it. */
export interface Entry {
  readonly stream: string;
  readonly version: number;
  /** Undefined while the stream has no events, or its creation is undone. */
  readonly state: Entity | undefined;
  /** When its next timer fires. */
  readonly due: number | null;
  readonly tags: readonly string[];
}

/** The state of an entry whose stream is of this kind. */
export function stateIn<State extends Entity>(
  kind: Kind<State>,
  entry: Entry | undefined,
): State | undefined {
  // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- only a kind's own reducers make the states of its streams
  return entry && isOfKind(entry.stream, kind) ? (entry.state as State | undefined) : undefined;
}

export const HIDDEN_TAG = 'hidden';

export function tagOf({ name }: Kind, tag: string): string {
  return `${name}:${tag}`;
}

export function aliasTag(kind: Kind, alias: string): string {
  return `${kind.name}=${wordKey(alias)}`;
}

/** Normalising can make a name many times longer, and PostgreSQL limits an index entry. */
const LONGEST_NAME_KEY = 600;

/** Every character has this, by which a roster finds it. */
export function nameTag(name: string): string {
  return `${CHARACTER}=${nameKey(name).slice(0, LONGEST_NAME_KEY).toWellFormed()}`;
}

/** An aggregate's definition, made ready to run. */
export class Model {
  readonly kind: Kind;
  readonly audience: Audience;
  readonly collection: Collection | undefined;
  readonly catalogue: ReadonlyMap<string, Entity>;
  readonly events: readonly EventDefinition[];
  readonly gauges: readonly Gauge[];
  private readonly reducers = new Map<string, Reducer>();
  private readonly reactions = new Map<string, readonly Reaction[]>();
  private readonly timers: readonly Timer[];
  private readonly catalogueByAlias: ReadonlyMap<string | undefined, string>;

  constructor(private readonly aggregate: Aggregate) {
    this.kind = aggregate.kind;
    this.audience = aggregate.audience;
    this.collection = aggregate.collection;
    this.catalogue = aggregate.catalogue ?? new Map<string, Entity>();
    this.catalogueByAlias = new Map([...this.catalogue].map(([id, state]) => [this.aliasKey(state), id]));
    this.events = [
      ...aggregate.reducers.map(({ event }) => event),
      ...(this.kind.name === WORLD_STREAM ? [] : [StateRestored]),
    ];
    this.gauges = aggregate.gauges ?? [];
    this.timers = (aggregate.timers ?? []).toSorted((a, b) => (a.kind < b.kind ? -1 : 1));
    for (const reducer of aggregate.reducers) {
      const { type, shownTo } = reducer.event;
      if (this.audience.readers === 'everyone' && shownTo.owner !== shownTo.everyone)
        throw new Error(`${type} is shown to an owner, and a ${this.kind.name} has none.`);
      if (this.reducers.has(type)) throw new Error(`A ${this.kind.name} has two reducers for ${type}.`);
      this.reducers.set(type, reducer);
      this.reactions.set(
        type,
        aggregate.reactions?.filter(({ event }) => (event?.type ?? type) === type) ?? [],
      );
    }
  }

  get hasAliases(): boolean {
    return this.aggregate.alias !== undefined;
  }

  get canHide(): boolean {
    return this.audience.readers === 'everyone' && this.audience.hidden !== undefined;
  }

  /** Whether a forecast can tell whom its timers reach. */
  get declaresChanges(): boolean {
    if (this.aggregate.hasUndeclaredChanges) return false;
    return this.timers.length === 0 || this.aggregate.changedBy !== undefined;
  }

  get hasCatalogue(): boolean {
    return this.aggregate.catalogue !== undefined;
  }

  get rollsAhead(): boolean {
    return this.aggregate.reroll !== undefined;
  }

  get isViewedByPlayers(): boolean {
    return this.collection !== undefined && this.audience.readers !== 'judge';
  }

  /** Those that it records, and the one that stands in for them. */
  get shownEvents(): readonly EventDefinition[] {
    return this.isViewedByPlayers ? [...this.events, ViewChanged] : this.events;
  }

  hidesOrReveals(type: string): boolean {
    const { audience } = this;
    return (
      audience.readers === 'everyone' &&
      (audience.hiddenOrRevealedBy ?? []).some((event) => event.type === type)
    );
  }

  event(type: string): EventDefinition {
    if (type === ViewChanged.type) return ViewChanged;
    return type === StateRestored.type ? StateRestored : this.reducer(type).event;
  }

  evolve(state: Entity | undefined, id: string, { type, data }: NewEvent, time: number): Entity {
    // A reducer that keeps all of its event must come to the same state when that is retold.
    if (!('retold' in data)) return this.reducer(type).evolve(state, data, id, time);
    const { retold, ...own } = data;
    return this.reducer(type).evolve(state, own, id, time);
  }

  reactionsTo(type: string): readonly Reaction[] {
    return this.reactions.get(type) ?? [];
  }

  /** The timer that fires first: the earliest, and of those the first by kind. */
  nextTimer(state: Entity): { timer: Timer; due: number } | undefined {
    if ('retired' in state && state.retired === true) return undefined;
    let next: { timer: Timer; due: number } | undefined;
    for (const timer of this.timers) {
      const due = timer.due(state);
      if (due !== null && (!next || due < next.due)) next = { timer, due };
    }
    return next;
  }

  changedBy(state: Entity, world: ForecastContext): readonly string[] {
    return this.aggregate.changedBy?.(state, world) ?? [];
  }

  reroll(state: Entity, world: RuleContext): void {
    this.aggregate.reroll?.(state, world);
  }

  isHidden(state: Entity): boolean {
    return this.audience.readers === 'everyone' && this.audience.hidden?.(state) === true;
  }

  /** The ids that a caller may mean by a name, the likeliest first. */
  idsFor(name: string): string[] {
    if (!this.hasAliases) return ID_PATTERN.test(name) ? [name] : [];
    const key = wordKey(name);
    const ids = [name.toLowerCase(), key, this.catalogueByAlias.get(key) ?? ''];
    return ids.filter((id, index) => id !== ids[index - 1] && ID_PATTERN.test(id));
  }

  numbered(state: Entity | undefined): readonly Numbered[] {
    return (state && this.aggregate.numbered?.(state)) ?? [];
  }

  aliasKey(state: Entity): string | undefined {
    const alias = this.aggregate.alias?.(state);
    return alias === undefined ? undefined : wordKey(alias);
  }

  /** If its tags are those of the entry `before` it, it has the very same list, which spares others the comparison. */
  entry(stream: string, version: number, state: Entity | undefined, before?: Entry): Entry {
    // What was created and then undone may have been hidden, and its events stay in the log.
    if (!state)
      return { stream, version, state, due: null, tags: version > 0 && this.canHide ? [HIDDEN_TAG] : [] };
    const tags = state === before?.state ? before.tags : this.tagsOf(state);
    const due = this.nextTimer(state)?.due ?? null;
    const isSame = before?.tags.length === tags.length && before.tags.every((tag, at) => tag === tags[at]);
    return { stream, version, state, due, tags: isSame ? before.tags : tags };
  }

  private tagsOf(state: Entity): string[] {
    const tags = (this.aggregate.tags?.(state) ?? []).map((tag) => tagOf(this.kind, tag));
    const alias = this.aliasKey(state);
    if (alias) tags.push(aliasTag(this.kind, alias));
    if (this.kind.name === CHARACTER && 'name' in state) tags.push(nameTag(String(state.name)));
    if (this.isHidden(state)) tags.push(HIDDEN_TAG);
    return tags;
  }

  private reducer(type: string): Reducer {
    const reducer = this.reducers.get(type);
    if (!reducer) throw new Error(`A ${this.kind.name} has no event ${type}.`);
    return reducer;
  }
}
