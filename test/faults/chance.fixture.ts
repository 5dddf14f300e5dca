import { createHash } from 'node:crypto';

/** The choices of a run, all from one seed. The timing of the processes is not seeded, and cannot be. */
export class Chance {
  private draws = 0;

  constructor(private readonly seed: string) {}

  /** A sequence of its own, which does not depend on how far this one has come. */
  for(purpose: string | number): Chance {
    return new Chance(`${this.seed}/${purpose}`);
  }

  below(limit: number): number {
    return createHash('sha256').update(`${this.seed}#${this.draws++}`).digest().readUIntBE(0, 6) % limit;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
