import {
  Narrator,
  showTo,
  streamsNamedBy,
  type Caller,
  type Entry,
  type Sight,
  type WorldEvent,
} from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import DataLoader from 'dataloader';

export type Told = WorldEvent & { readonly sentence?: string };

function loaded<Value>(values: readonly (Value | Error)[]): Value[] {
  return values.map((value) => {
    if (value instanceof Error) throw value;
    return value;
  });
}

/**
 * Shows a world's past by what is hidden, and what things are called, today. It remembers what it has
 * looked up, so it serves one page, for however many readers.
 */
export class Viewpoint {
  private readonly hidden: DataLoader<string, boolean>;
  private readonly entries: DataLoader<string, Entry>;

  constructor(private readonly world: KnownWorld) {
    const { log } = world;
    this.hidden = new DataLoader(async (streams) => {
      const hidden = await log.hiddenAmong(streams);
      return streams.map((stream) => hidden.has(stream));
    });
    this.entries = new DataLoader(async (streams) => (await log.load(streams)).map(({ entry }) => entry));
  }

  show<Shown>(caller: Caller, show: (sight: Sight) => Shown): Promise<Shown> {
    const hiddenAmong = async (streams: readonly string[]) => {
      const hidden = loaded(await this.hidden.loadMany(streams));
      return new Set(streams.filter((_, index) => hidden[index]));
    };
    return showTo(this.world.rules, caller, hiddenAmong, show);
  }

  /** What the caller may see of the events, each with its sentence if asked. */
  async events(caller: Caller, events: readonly WorldEvent[], sentences = false): Promise<readonly Told[]> {
    const shown = await this.show(caller, (sight) => sight.events(events));
    if (!sentences) return shown;
    const { rules } = this.world;
    const named = new Set(shown.flatMap((event) => [event.stream, ...streamsNamedBy(event, rules.ruleset)]));
    const states = new Map(
      loaded(await this.entries.loadMany([...named])).map(({ stream, state }) => [stream, state]),
    );
    const narrator = new Narrator(rules, (stream) => states.get(stream));
    return this.show(caller, (sight) =>
      shown.map((event) => ({ ...event, sentence: sight.sentence(event, narrator) })),
    );
  }
}
