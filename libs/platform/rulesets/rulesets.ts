import type { Ruleset } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';
import { importRuleset } from './import-ruleset.js';

/** The rulesets that this process can play, by id: those that come with Leyline, and then those that are added. */
export class Rulesets extends Map<string, Ruleset> {
  /** @param modules The URL of each module that an added one came from. */
  constructor(
    added: readonly Ruleset[] = [],
    readonly modules: readonly string[] = [],
  ) {
    super([...RULESETS.values(), ...added].map((ruleset) => [ruleset.id, ruleset]));
  }

  get ids(): string[] {
    return [...this.keys()];
  }

  /** How a worker thread comes by the same ones as the thread that has loaded and checked them. */
  static async from(modules: readonly string[]): Promise<Rulesets> {
    return new Rulesets(await Promise.all(modules.map(importRuleset)), modules);
  }
}
