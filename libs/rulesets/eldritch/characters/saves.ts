import {
  defineEvent,
  Modifier,
  modifiersOf,
  oneOf,
  totalOf,
  type Scene,
  type WorldRules,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { penaltiesOf } from '../conditions/summed-penalties.js';
import { abilityModifier } from './abilities.js';
import { Character, SAVES, type Save, type Saves } from './character.js';
import { classSaves } from './classes.js';

export const SAVE_DIE = 20;

export const SaveThrown = defineEvent(
  'SaveThrown',
  'The character made a saving throw, or failed it.',
  {
    versus: oneOf(SAVES),
    needed: Type.Integer({ description: 'After every modifier' }),
    modifiers: Type.Array(Modifier, { description: 'Those of the occasion, besides the sheet’s own' }),
    roll: Type.Integer(),
    saved: Type.Boolean(),
  },
  {
    shownTo: { owner: ['versus', 'needed', 'modifiers', 'roll', 'saved'] },
    tell: ({ versus, needed, roll, saved }, { subject }) =>
      `${subject} ${saved ? 'made' : 'failed'} a save versus ${versus}, rolling ${roll} against ${needed}.`,
  },
);

/** What the die must show, after Wisdom and any curse. */
export function savesNeeded(character: Character, rules: WorldRules): Saves {
  const targets = { ...classSaves(character, rules), ...character.saves };
  const bonus = abilityModifier(character.abilities.wis, rules) + (penaltiesOf(character, rules).saves ?? 0);
  return {
    paralysis: targets.paralysis - bonus,
    death: targets.death - bonus,
    blast: targets.blast - bonus,
    staffs: targets.staffs - bonus,
    spells: targets.spells - bonus,
  };
}

/** Whether the character saves. `bonuses` are those of the occasion, by source. */
export function throwSave(id: string, versus: Save, bonuses: Record<string, number>, world: Scene): boolean {
  const modifiers = modifiersOf(bonuses);
  const needed = savesNeeded(world.get(Character, id), world.rules)[versus] - totalOf(modifiers);
  const roll = world.roll(Character, id, 'save', SAVE_DIE);
  const saved = roll >= needed;
  world.record(Character, id, SaveThrown({ versus, needed, modifiers, roll, saved }));
  return saved;
}
