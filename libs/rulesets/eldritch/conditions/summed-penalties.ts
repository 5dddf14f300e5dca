import type { WorldRules } from '@leyline/kernel';
import type { Character } from '../characters/character.js';
import { weaknessRow } from '../corruption/weakness-table.js';
import type { Condition } from './condition.js';
import { NATURES } from './natures.js';
import type { Penalties } from './penalties.js';

function inForce(conditions: readonly Condition[]): Penalties[] {
  const held = new Map<string | number, Penalties>();
  for (const { id, kind, penalties } of conditions) {
    const key = NATURES[kind].once ? kind : id;
    if (penalties) held.set(key, { ...held.get(key), ...penalties });
  }
  return [...held.values()];
}

export function penaltiesOf({ weaknesses, conditions = [] }: Character, rules: WorldRules): Penalties {
  const sum: Record<string, number> = {};
  const add = (penalties: Penalties | undefined, times: number) => {
    for (const [name, value] of Object.entries(penalties ?? {})) sum[name] = (sum[name] ?? 0) + value * times;
  };
  for (const [weakness, times] of Object.entries(weaknesses)) {
    const { penalties, once } = weaknessRow(weakness, rules);
    add(penalties, once ? 1 : times);
  }
  for (const penalties of inForce(conditions)) add(penalties, 1);
  return sum;
}

/** What deafness and the like take from a throw. */
export function conditionPenalty(
  { conditions }: Character,
  to: 'ceremony' | 'spellsinging' | 'proficiency',
): number {
  return conditions ? inForce(conditions).reduce((sum, penalties) => sum + (penalties[to] ?? 0), 0) : 0;
}

/** What Nocturnal takes from a throw. */
export function sunlightPenalty(character: Character, sunlight: boolean, rules: WorldRules): number {
  return sunlight ? (penaltiesOf(character, rules).sunlight ?? 0) : 0;
}
