import { Unloaded, type Among, type States } from '../decision/states.js';
import { idIn } from '../kind.js';
import type { Entry } from '../model/model.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { Excerpt } from './excerpt.js';
import { FORECAST_LIMITS as MOST } from './limits.js';
import type { StoredWorld } from './stored-world.js';

/**
 * The aggregates that a forecast follows, as they stand at its start. With each, it holds all that can change that one.
 * So a run that reads nothing outside it goes just as it would in the whole world, and one that does is stopped by
 * `Unloaded`, to begin again in a wider scope.
 */
export class Scope implements States {
  readonly followed = new Map<string, Entry>();
  private readonly followedByTag = new Map<string, string[]>();
  private readonly excerpt: Excerpt;

  private constructor(
    private readonly ruleset: Ruleset,
    stored: StoredWorld,
  ) {
    this.excerpt = new Excerpt(ruleset, stored);
  }

  static async around(streams: readonly string[], ruleset: Ruleset, stored: StoredWorld): Promise<Scope> {
    const scope = new Scope(ruleset, stored);
    const isDeclared = [...ruleset.models.values()].every(({ declaresChanges }) => declaresChanges);
    await scope.widen(
      new Unloaded(isDeclared ? streams : [...streams, ...(await stored.timed(MOST.aggregates))]),
    );
    return scope;
  }

  entry(stream: string): Entry | undefined {
    return this.followed.get(stream);
  }

  tagged(tag: string, among: Among = 'all'): readonly string[] | undefined {
    return among === 'all' ? this.excerpt.states.tagged(tag) : (this.followedByTag.get(tag) ?? []);
  }

  async widen(wanted: Unloaded): Promise<void> {
    await this.excerpt.read(wanted);
    for (let streams = wanted.streams; streams.length > 0;) {
      const newcomers = [...new Set(streams)].filter((stream) => !this.followed.has(stream));
      await this.excerpt.read(new Unloaded(newcomers));
      const entries = this.excerpt.entriesOf(newcomers);
      for (const entry of entries) this.follow(entry);
      streams = await this.changersOf(entries);
    }
  }

  private follow(entry: Entry): void {
    this.followed.set(entry.stream, entry);
    for (const tag of entry.tags) {
      const streams = this.followedByTag.get(tag) ?? [];
      streams.push(entry.stream);
      this.followedByTag.set(tag, streams);
    }
  }

  /** All are asked before anything is read, so that a thousand of them take no more round trips than one. */
  private async changersOf(entries: readonly Entry[]): Promise<string[]> {
    for (;;) {
      const lacking: Unloaded[] = [];
      const changers = entries.flatMap((entry) => {
        try {
          return this.changersOfOne(entry);
        } catch (thrown) {
          if (!(thrown instanceof Unloaded)) throw thrown;
          lacking.push(thrown);
          return [];
        }
      });
      if (lacking.length === 0) return changers;
      await this.excerpt.read(
        new Unloaded(
          lacking.flatMap(({ streams }) => streams),
          lacking.flatMap(({ tags }) => tags),
        ),
      );
    }
  }

  private changersOfOne({ stream, state }: Entry): string[] {
    if (!state) return [];
    const model = this.ruleset.modelOf(stream);
    // An activity names a spell in order to read it, and a popular one would bring in the whole world.
    const naming = model.hasCatalogue ? [] : this.excerpt.activitiesNaming(model.kind, [idIn(stream)]);
    return [...naming, ...model.changedBy(state, this.excerpt)];
  }
}
