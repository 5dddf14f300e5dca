import { grouped } from '../grouped.js';
import type { StateRestored } from './restoration.js';

/** A StateRestored, by where it stands and where it goes back to. */
export type Restoration = Parameters<typeof StateRestored>[0] & {
  readonly stream: string;
  readonly position: number;
  readonly version: number;
};

/** What became of an event that is no longer part of the story. */
export type Withdrawal = 'undone' | 'replaced';

export interface VersionRange {
  readonly after: number;
  readonly upTo: number;
}

interface Turn extends Restoration {
  /** Tells apart the things that have had the id: it is the version before the first event of each. */
  readonly life: number;
  readonly isEmpty: boolean;
}

/** Which of a stream's events stand, after every undo and retcon. Its state is the fold of just those. */
export class Lineage {
  /** Earliest first. The last has no end. Along them, time never decreases. */
  readonly standing: readonly VersionRange[];
  private readonly turns: Turn[] = [];

  constructor(restorations: readonly Restoration[] = []) {
    for (const restoration of restorations.toSorted((a, b) => a.version - b.version)) {
      const { toVersion, version, recreated } = restoration;
      const target = this.turns.findLast((turn) => turn.version <= toVersion);
      // Logs of 0.1.0 undo an id's second creation by going back to the undoing of its first, not to version 0.
      const isEmpty = !recreated && (toVersion === 0 || (target?.version === toVersion && target.isEmpty));
      const life = isEmpty ? version : ((recreated ? this.turns.at(-1) : target)?.life ?? 0);
      this.turns.push({ ...restoration, life, isEmpty });
    }
    const ranges: VersionRange[] = [];
    let upTo = Number.MAX_SAFE_INTEGER;
    for (const { version, toVersion } of this.turns.toReversed()) {
      if (version > upTo) continue;
      ranges.push({ after: version, upTo });
      upTo = toVersion;
    }
    this.standing = [...ranges, { after: 0, upTo }].filter((range) => range.after < range.upTo).reverse();
  }

  /** No restoration has ever gone back past this version. */
  get intactUpTo(): number {
    return this.turns.reduce((least, { toVersion }) => Math.min(least, toVersion), Infinity);
  }

  stands(version: number): boolean {
    return this.standing.some(({ after, upTo }) => after < version && version <= upTo);
  }

  withdrawalOf(version: number): Withdrawal | undefined {
    if (this.stands(version) || this.turns.some((turn) => turn.version === version)) return undefined;
    const cut = this.turns.find(
      (turn) => turn.toVersion < version && version < turn.version && !this.isUndone(turn),
    );
    return cut?.cause ? 'replaced' : 'undone';
  }

  /** Whether, at a position, the id meant something whose creation has since been taken back. */
  isFormerAt(position: number): boolean {
    const then = this.turns.findLast((turn) =>
      turn.isEmpty ? turn.position < position : turn.position <= position,
    );
    return (then?.life ?? 0) !== (this.turns.at(-1)?.life ?? 0);
  }

  /** Whether what it was at a position was taken back while hidden. No later revealing is meant to show that. */
  isSecretAt(position: number): boolean {
    return this.turns.some(
      (turn) => (turn.secretFrom ?? Infinity) <= position && position < turn.position && !this.isUndone(turn),
    );
  }

  private isUndone({ cause, commandId }: Turn): boolean {
    return cause !== undefined && this.turns.some((later) => !later.cause && later.commandId === commandId);
  }
}

/** Of the streams that have any restoration. */
export function lineagesOf(restorations: readonly Restoration[]): Map<string, Lineage> {
  const byStream = grouped(restorations, ({ stream }) => stream);
  return new Map([...byStream].map(([stream, own]) => [stream, new Lineage(own)]));
}
