import { nullable, wordKey } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Ability } from './abilities.js';
import type { Character } from './character.js';

export const Present = Type.Object(
  {
    mind: Type.Integer({ description: 'The modifier' }),
    spirit: Type.Integer({ description: 'The modifier' }),
    toughness: Type.Integer(),
    dexterity: Type.Integer(),
    luck: Type.Integer(),
    hitPoints: nullable(Type.Integer()),
    cantrips: nullable(Type.Integer()),
  },
  { description: 'The sheet as it stands now, after spells, drink and losses' },
);
export type Present = Static<typeof Present>;

function passingChange({ effects, marks }: Character, ability: Ability): number {
  return [...effects, ...marks.map(({ condition }) => condition)].reduce(
    (total, source) => total + (source?.changes?.[ability] ?? 0),
    0,
  );
}

export function present(character: Character): Present {
  const { modifiers, hitPoints, cantrips, effects } = character;
  const borrowsCantrips = effects.some(({ skill }) => skill !== undefined && wordKey(skill) === 'cantrips');
  return {
    mind: modifiers.mind + passingChange(character, 'mind'),
    spirit: modifiers.spirit + passingChange(character, 'spirit'),
    toughness:
      character.toughness + passingChange(character, 'toughness') - character.fatigue - character.damage,
    dexterity: character.dexterity + passingChange(character, 'dexterity'),
    luck: Math.max(0, character.luck - character.luckSpent),
    hitPoints: hitPoints === null ? null : hitPoints - character.wounds,
    cantrips: borrowsCantrips ? (cantrips ?? 0) + 1 : cantrips,
  };
}

export function powerOf(magician: Character): number {
  return magician.level + present(magician)[magician.tradition === 'mystic' ? 'spirit' : 'mind'];
}

/** A character whose hit points the game keeps for itself counts as standing. */
export function isDown(character: Character): boolean {
  return (present(character).hitPoints ?? 1) <= 0;
}
