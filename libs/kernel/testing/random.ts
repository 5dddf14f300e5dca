import { strict as assert } from 'node:assert';
import { seededDice, type DiceSource } from '../dice.js';

/** Choices that are the same each time for one seed. */
export class Random {
  private readonly dice: DiceSource;
  private index = 0;

  constructor(seed: string) {
    this.dice = seededDice(seed);
  }

  /** From `min` to `max`, which are less than 2^32 apart. */
  integer(min: number, max: number): number {
    const address = { stream: 'random', version: 0, purpose: 'choice', index: this.index++ };
    return min - 1 + this.dice(address, max - min + 1);
  }

  oneIn(times: number): boolean {
    return this.integer(1, times) === 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    assert(items.length > 0, 'There is nothing to pick from.');
    const [item] = items.slice(this.integer(0, items.length - 1));
    assert(item !== undefined, 'A list to pick from may not hold undefined.');
    return item;
  }
}
