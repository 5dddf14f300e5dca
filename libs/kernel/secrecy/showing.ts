import type { Caller } from '../caller.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { Sight, type Secrets } from './sight.js';

/** Where to learn what a caller may not see of a world's past. */
export interface SecretsSource {
  /** Of these streams, those that are hidden now. */
  hiddenAmong(streams: readonly string[]): Promise<ReadonlySet<string>>;
  /** For those of these streams whose creation has been undone, the last position at which that happened. */
  erasures(streams: readonly string[]): Promise<ReadonlyMap<string, number>>;
}

/** Answers from what has been looked up. Of the rest it assumes no secret, and notes that it was asked. */
class Enquiry implements Secrets {
  private readonly hidden = new Map<string, boolean>();
  private readonly erased = new Map<string, number>();
  private readonly mayBeHidden = new Set<string>();
  private readonly mayBeErased = new Set<string>();

  constructor(private readonly source: SecretsSource) {}

  isHidden(stream: string): boolean {
    if (!this.hidden.has(stream)) this.mayBeHidden.add(stream);
    return this.hidden.get(stream) ?? false;
  }

  erasedAt(stream: string): number {
    if (!this.erased.has(stream)) this.mayBeErased.add(stream);
    return this.erased.get(stream) ?? 0;
  }

  /** Looks up what was assumed, and says whether all of it was right. */
  async confirm(): Promise<boolean> {
    const [mayBeHidden, mayBeErased] = [[...this.mayBeHidden], [...this.mayBeErased]];
    this.mayBeHidden.clear();
    this.mayBeErased.clear();
    // In this order: if the id has passed to something visible by the first lookup, the second sees the undo.
    const hidden = mayBeHidden.length > 0 ? await this.source.hiddenAmong(mayBeHidden) : undefined;
    const erased = mayBeErased.length > 0 ? await this.source.erasures(mayBeErased) : undefined;
    for (const stream of mayBeHidden) this.hidden.set(stream, hidden?.has(stream) ?? false);
    for (const stream of mayBeErased) this.erased.set(stream, erased?.get(stream) ?? 0);
    return !hidden?.size && !erased?.size;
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
  return showPastTo(ruleset, caller, { hiddenAmong, erasures: () => Promise.resolve(new Map()) }, show);
}
