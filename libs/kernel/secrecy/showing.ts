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
}

/** Answers from what has been looked up. Of the rest it assumes no secret, and notes that it was asked. */
class Enquiry implements Secrets {
  private readonly hidden = new Map<string, boolean>();
  private readonly lineages = new Map<string, Lineage | undefined>();
  private readonly mayBeHidden = new Set<string>();
  private readonly mayBeFormer = new Set<string>();

  constructor(private readonly source: SecretsSource) {}

  isHidden(stream: string): boolean {
    if (!this.hidden.has(stream)) this.mayBeHidden.add(stream);
    return this.hidden.get(stream) ?? false;
  }

  lineageOf(stream: string): Lineage | undefined {
    if (!this.lineages.has(stream)) this.mayBeFormer.add(stream);
    return this.lineages.get(stream);
  }

  /** Looks up what was assumed, and says whether all of it was right. */
  async confirm(): Promise<boolean> {
    const [mayBeHidden, mayBeFormer] = [[...this.mayBeHidden], [...this.mayBeFormer]];
    this.mayBeHidden.clear();
    this.mayBeFormer.clear();
    // In this order: if the id has passed to something visible by the first lookup, the second sees the undo.
    const hidden = mayBeHidden.length > 0 ? await this.source.hiddenAmong(mayBeHidden) : undefined;
    const lineages = mayBeFormer.length > 0 ? await this.source.lineages(mayBeFormer) : undefined;
    for (const stream of mayBeHidden) this.hidden.set(stream, hidden?.has(stream) ?? false);
    for (const stream of mayBeFormer) this.lineages.set(stream, lineages?.get(stream));
    return !hidden?.size && !lineages?.size;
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
  const enquiry = new Enquiry(source);
  for (;;) {
    const shown = show(new Sight(ruleset, caller, enquiry));
    if (await enquiry.confirm()) return shown;
  }
}

/** Shows something of the present, which no undo has come after. */
export function showTo<Shown>(
  ruleset: Ruleset,
  caller: Caller,
  hiddenAmong: SecretsSource['hiddenAmong'],
  show: (sight: Sight) => Shown,
): Promise<Shown> {
  return showPastTo(ruleset, caller, { hiddenAmong, lineages: () => Promise.resolve(new Map()) }, show);
}
