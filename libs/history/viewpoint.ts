import {
  Narrator,
  showPastTo,
  streamsNamedBy,
  type Caller,
  type Entity,
  type SecretsSource,
  type Sight,
  type WorldEvent,
} from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import DataLoader from 'dataloader';

export type Told = WorldEvent & { readonly sentence?: string };

/** Looks up each key once. What `lookUp` does not find stays out of the answer. */
function remembering<Key, Value>(
  lookUp: (keys: readonly Key[]) => Promise<ReadonlyMap<Key, Value>>,
): (keys: readonly Key[]) => Promise<Map<Key, Value>> {
  const loader = new DataLoader<Key, [Key, Value][]>(async (keys) => {
    const found = await lookUp(keys);
    return keys.map((key) => {
      const value = found.get(key);
      return value === undefined ? [] : [[key, value]];
    });
  });
  return async (keys) => new Map((await Promise.all(keys.map((key) => loader.load(key)))).flat());
}

/** What has an id today, and the position up to which the id meant something else. */
interface Bearer {
  readonly state: Entity | undefined;
  readonly erasedAt: number;
}

/**
 * Shows a world's past by what is hidden, and what things are called, today. It remembers what it has
 * looked up, so it serves one page, for however many readers.
 */
export class Viewpoint {
  private readonly secrets: SecretsSource;

  private readonly bearers = remembering<string, Bearer>(async (streams) => {
    const loaded = await this.world.log.load(streams);
    // Asked afresh and afterwards, so that it knows of every undo that came before those states.
    const erasures = await this.world.log.erasures(streams);
    return new Map(
      loaded.map(({ entry: { stream, state } }) => [stream, { state, erasedAt: erasures.get(stream) ?? 0 }]),
    );
  });

  constructor(private readonly world: KnownWorld) {
    const { log } = world;
    const hidden = remembering<string, string>(
      async (streams) => new Map((await log.hiddenAmong(streams)).entries()),
    );
    this.secrets = {
      hiddenAmong: async (streams) => new Set((await hidden(streams)).keys()),
      erasures: remembering((streams) => log.erasures(streams)),
    };
  }

  show<Shown>(caller: Caller, show: (sight: Sight) => Shown): Promise<Shown> {
    return showPastTo(this.world.rules, caller, this.secrets, show);
  }

  /** What the caller may see of the events, each with its sentence if asked. */
  async events(caller: Caller, events: readonly WorldEvent[], sentences = false): Promise<readonly Told[]> {
    const shown = await this.show(caller, (sight) => sight.events(events));
    return sentences ? this.told(caller, shown) : shown;
  }

  private async told(caller: Caller, shown: readonly WorldEvent[]): Promise<Told[]> {
    const { rules } = this.world;
    const named = new Set(shown.flatMap((event) => [event.stream, ...streamsNamedBy(event, rules.ruleset)]));
    const bearers = await this.bearers([...named]);
    const narrator = new Narrator(rules, (stream, position) => {
      const bearer = bearers.get(stream);
      return bearer && position > bearer.erasedAt ? bearer.state : undefined;
    });
    return this.show(caller, (sight) =>
      shown.map((event) => ({ ...event, sentence: sight.sentence(event, narrator) })),
    );
  }
}
