import type { Ruleset } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';
import { BadConfiguration, type Config } from '../config/config.js';
import { FaultyRuleset, importRuleset } from './import-ruleset.js';
import { locate } from './locate.js';
import { ModuleLoader } from './module-loader.js';
import { Rulesets } from './rulesets.js';

/** Leyline's own rulesets and those of LEYLINE_RULESETS. A faulty one stops the start. */
export async function loadRulesets({
  LEYLINE_RULESETS: names = [],
}: Pick<Config, 'LEYLINE_RULESETS'>): Promise<Rulesets> {
  const owners = new Map([...RULESETS.keys()].map((id) => [id, 'one that comes with Leyline']));
  const added = new Map<string, Ruleset>();
  const loader = new ModuleLoader();
  for (const name of names) {
    try {
      const url = locate(name, process.cwd());
      if (added.has(url)) continue;
      const ruleset = await importRuleset(url, loader);
      const owner = owners.get(ruleset.id);
      if (owner) throw new FaultyRuleset(`has the id "${ruleset.id}", which is taken by ${owner}.`);
      owners.set(ruleset.id, name);
      added.set(url, ruleset);
    } catch (error) {
      if (!(error instanceof FaultyRuleset)) throw error;
      throw new BadConfiguration(`The ruleset ${name}, in LEYLINE_RULESETS, ${error.message}`);
    }
  }
  return new Rulesets([...added.values()], { urls: [...added.keys()], sources: loader.close() });
}
