import { defineEvent, hinted, Modifier, totalOf, type RuleContext } from '@leyline/kernel/public';
import { diceFor, modifiersTo, throwAgainst, type Challenge } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import type { ROLLS } from '../vocabulary.js';
import { influencesOn } from './effects.js';

/** What a character's sheet and effects add to one of its rolls. */
export function modifiersFor(
  character: Character,
  roll: (typeof ROLLS)[number],
  daylight: boolean,
  circumstances: readonly string[] = [],
): Modifier[] {
  return modifiersTo(
    influencesOn(character),
    roll,
    daylight ? [...circumstances, 'daylight'] : circumstances,
  );
}

export const Save = Type.Object({
  needed: hinted(Type.Integer(), { title: 'Needed on the die' }),
  roll: Type.Integer(),
  modifiers: Type.Array(Modifier),
  saved: Type.Boolean(),
});

export const SaveRolled = defineEvent(
  'SaveRolled',
  'The character rolled to save against magic.',
  Save.properties,
  {
    shownTo: { owner: ['needed', 'roll', 'modifiers', 'saved'] },
    tell: ({ needed, roll, modifiers, saved }, { subject }) =>
      `${subject} ${saved ? 'made' : 'failed'} a save against magic of ${needed}, with ${roll + totalOf(modifiers)}.`,
  },
);

export function saveOf(
  character: Character,
  daylight: boolean,
  circumstances?: readonly string[],
): Challenge {
  return { dc: character.saveVsMagic, modifiers: modifiersFor(character, 'save', daylight, circumstances) };
}

export function rollSave(id: string, challenge: Challenge, world: RuleContext): Static<typeof Save> {
  const { dc, roll, modifiers, passed } = throwAgainst(challenge, diceFor(Character, id, 'save', world));
  const save = { needed: dc, roll, modifiers, saved: passed };
  world.record(Character, id, SaveRolled(save));
  return save;
}
