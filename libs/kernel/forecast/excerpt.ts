import { Activity } from '../activity/activity.js';
import { Unloaded, type States } from '../decision/states.js';
import { streamOf, type Entity, type Kind } from '../kind.js';
import { stateIn, tagOf, type Entry } from '../model/model.js';
import type { ForecastContext } from '../model/forecast-context.js';
import type { RulesetOutline } from '../model/world-rules.js';
import { Abort, refuse } from '../refusal.js';
import { figure, FORECAST_LIMITS as MOST } from './limits.js';
import type { StoredWorld } from './stored-world.js';

/** As much of a stored world as has been read. Asked for more, it throws `Unloaded`. */
export class Excerpt implements ForecastContext {
  private readonly entries = new Map<string, Entry>();
  private readonly tags = new Map<string, readonly string[]>();

  readonly states: States = {
    entry: (stream) => this.entries.get(stream),
    tagged: (tag) => this.tags.get(tag),
  };

  constructor(
    private readonly ruleset: RulesetOutline,
    private readonly stored: StoredWorld,
  ) {}

  catalogue<State extends Entity>(kind: Kind<State>): State[] {
    return [...this.ruleset.catalogue(kind).values()];
  }

  tagged<State extends Entity>(kind: Kind<State>, tag: string): State[] {
    return this.entriesOf(this.withTags([tagOf(kind, tag)])).flatMap((entry) => stateIn(kind, entry) ?? []);
  }

  activitiesNaming(kind: Kind, ids: readonly string[]): string[] {
    return this.withTags(ids.map((id) => tagOf(Activity, streamOf(kind, id))));
  }

  entriesOf(streams: readonly string[]): Entry[] {
    const unread = streams.filter((stream) => !this.entries.has(stream));
    if (unread.length > 0) throw new Unloaded(unread);
    return streams.flatMap((stream) => this.entries.get(stream) ?? []);
  }

  async read({ streams, tags }: Unloaded): Promise<void> {
    const unread = [...new Set(streams)].filter((stream) => !this.entries.has(stream));
    if (this.entries.size + unread.length > MOST.aggregates) {
      const detail = `What is watched depends on more than ${figure(MOST.aggregates)} characters, places and the like. Watch less.`;
      throw new Abort(refuse('too-large', detail));
    }
    const unsought = [...new Set(tags)].filter((tag) => !this.tags.has(tag));
    const [entries, tagged] = await Promise.all([
      unread.length > 0 ? this.stored.entries(unread) : [],
      unsought.length > 0 ? this.stored.tagged(unsought) : [],
    ]);
    for (const entry of entries) this.entries.set(entry.stream, entry);
    unsought.forEach((tag, index) => this.tags.set(tag, tagged[index] ?? []));
  }

  private withTags(tags: readonly string[]): string[] {
    const unsought = tags.filter((tag) => !this.tags.has(tag));
    if (unsought.length > 0) throw new Unloaded([], unsought);
    return tags.flatMap((tag) => this.tags.get(tag) ?? []);
  }
}
