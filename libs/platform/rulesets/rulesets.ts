import type { Ruleset } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';
import { importRuleset } from './import-ruleset.js';
import { ModuleLoader } from './module-loader.js';

/** Where the added rulesets came from, as plain data. */
export interface RulesetModules {
  readonly urls: readonly string[];
  /** The code of those modules and of the files that they import, as it was read. */
  readonly sources?: ReadonlyMap<string, string>;
}

/** The rulesets that this process can play, by id: those that come with Leyline, and then those that are added. */
export class Rulesets extends Map<string, Ruleset> {
  constructor(
    added: readonly Ruleset[] = [],
    readonly modules: RulesetModules = { urls: [] },
  ) {
    super([...RULESETS.values(), ...added].map((ruleset) => [ruleset.id, ruleset]));
  }

  get ids(): string[] {
    return [...this.keys()];
  }

  /** By id. */
  get stateVersions(): Record<string, number> {
    return Object.fromEntries([...this].map(([id, { stateVersion }]) => [id, stateVersion]));
  }

  get addedIds(): string[] {
    return this.ids.filter((id) => !RULESETS.has(id));
  }

  /** How a worker thread comes by the same ones as the thread that has loaded and checked them. */
  static async from(modules: RulesetModules): Promise<Rulesets> {
    const loader = new ModuleLoader(modules.sources);
    const added = await Promise.all(modules.urls.map((url) => importRuleset(url, loader)));
    loader.close();
    return new Rulesets(added, modules);
  }
}
