import { defineEvent, idOf, on, oneOf, type Reducer, type RuleContext } from '@leyline/kernel/public';
import { Check, savingThrow, throwCheck } from '../effects/checks.js';
import { Character } from '../sheet/character.js';
import type { Potency } from '../sheet/effect.js';
import { Spell } from '../spells/spell.js';
import { SAVES } from '../terms/abilities.js';

const SaveThrown = defineEvent(
  'SaveThrown',
  'The character threw a save against a spell.',
  { spell: idOf(Spell), save: oneOf(SAVES), ...Check.properties },
  {
    // The DC tells of the caster's sheet.
    shownTo: { owner: ['spell', 'save', 'outcome', 'roll', 'modifiers', 'total', 'dice'] },
    tell: ({ spell, save, outcome, total }, words) =>
      `${words.subject} ${outcome === 'success' ? 'made' : 'failed'} a ${save} save against ${words.name(Spell, spell)}, with ${total}.`,
  },
);

export const saveReducers: Reducer<Character>[] = [on(SaveThrown)];

/** Null if the spell allows none. */
export function saveAgainst(
  id: string,
  spell: string,
  { save, saveDc }: Potency,
  circumstances: readonly string[],
  world: RuleContext,
): boolean | null {
  if (save === null) return null;
  const challenge = savingThrow(world.get(Character, id), save, saveDc, world.rules, circumstances);
  const check = throwCheck(id, 'save', challenge, world);
  world.record(Character, id, SaveThrown({ spell, save, ...check }));
  return check.outcome === 'success';
}
