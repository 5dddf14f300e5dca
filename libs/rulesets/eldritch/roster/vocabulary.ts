import type { WorldRules } from '@leyline/kernel/public';
import { CASTER_CLASSES } from '../characters/classes.js';
import { PERFORMANCE_PROFICIENCIES, proficiencyKey } from '../characters/proficiencies.js';
import { CRAFT_PROFICIENCIES } from '../research/skills.js';
import { NAMED_PROFICIENCIES } from '../words/creatures.js';

// The words of a sheet, for a reader of another program's files.

export type { CharacterKind } from '../characters/character.js';
export { ABILITIES, ALIGNMENTS } from '../words/creatures.js';
export { spellProficiency } from '../characters/proficiencies.js';

export function isClass(word: string, rules: WorldRules): boolean {
  return rules.table(CASTER_CLASSES).some((row) => row.class === word);
}

/** Tells whether any of a world's rules reads a proficiency. */
export function proficienciesRead(rules: WorldRules): (name: string) => boolean {
  const names = [
    ...NAMED_PROFICIENCIES,
    ...rules.table(PERFORMANCE_PROFICIENCIES).map(({ proficiency }) => proficiency),
    ...rules.table(CRAFT_PROFICIENCIES).flatMap(({ proficiencies }) => proficiencies),
  ];
  const keys = new Set(names.map(proficiencyKey));
  return (name) => keys.has(proficiencyKey(name));
}
