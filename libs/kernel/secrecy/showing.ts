import type { Caller } from '../caller.js';
import type { Lineage } from '../model/lineage.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { Sight, type Secrets } from './sight.js';

/** Where to learn what a caller may not see of a world's past. */
export interface SecretsSource {
  /** Of these streams, those that are hidden now. */
  hiddenAmong(streams: readonly string[]): Promise<ReadonlySet<string>>;
  /** Of those of these streams that an undo or a retcon has touched. */
  lineages(streams: readonly string[]): Promise<ReadonlyMap<string, Lineage>>;
  /** At least of those whose creation was ever taken back, or anything of them in secret. */
  shutLineages(streams: readonly string[]): Promise<ReadonlyMap<string, Lineage>>;
}

/** Answers from what has been looked up. Of the rest it assumes that there is nothing, and notes that it was asked. */
class Assumed<Found> {
  private readonly known = new Map<string, Found | undefined>();
  private readonly asked = new Set<string>();

  constructor(private readonly lookUp: (streams: readonly string[]) => Promise<ReadonlyMap<string, Found>>) {}

  of(stream: string): Found | undefined {
    if (!this.known.has(stream)) this.asked.add(stream);
    return this.known.get(stream);
  }

  /** Looks up what was assumed, and says whether all of it was right. */
  async confirm(): Promise<boolean> {
    const asked = [...this.asked];
    this.asked.clear();
    const found = asked.length > 0 ? await this.lookUp(asked) : undefined;
    for (const stream of asked) this.known.set(stream, found?.get(stream));
    return !found?.size;
  }
}

/**
 * Shows something of the past to a caller. `show` runs as if there were no secrets, to learn which streams
 * matter, and again for as long as that proves wrong.
 */
export async function showPastTo<Shown>(
  ruleset: Ruleset,
  caller: Caller,
  source: SecretsSource,
  show: (sight: Sight) => Shown,
): Promise<Shown> {
  const hidden = new Assumed(async (streams) => new Map((await source.hiddenAmong(streams)).entries()));
  const shut = new Assumed((streams) => source.shutLineages(streams));
  const lineages = new Assumed((streams) => source.lineages(streams));
  const secrets: Secrets = {
    isHidden: (stream) => hidden.of(stream) !== undefined,
    lineageOf: (stream) => shut.of(stream),
    isWithdrawn: ({ stream, version }) => lineages.of(stream)?.stands(version) === false,
  };
  for (;;) {
    const shown = show(new Sight(ruleset, caller, secrets));
    // In this order: if the id has passed to something visible by the first lookup, the others see the undo.
    const wereRight = [await hidden.confirm(), await shut.confirm(), await lineages.confirm()];
    if (wereRight.every(Boolean)) return shown;
  }
}

/** Shows something of the present, which no undo has come after. */
export function showTo<Shown>(
  ruleset: Ruleset,
  caller: Caller,
  hiddenAmong: SecretsSource['hiddenAmong'],
  show: (sight: Sight) => Shown,
): Promise<Shown> {
  const none = () => Promise.resolve(new Map<string, Lineage>());
  return showPastTo(ruleset, caller, { hiddenAmong, lineages: none, shutLineages: none }, show);
}
