import { idOf, nullable, objectShowing, oneOf } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { RANKS } from '../places/power.js';
import { Spell } from '../spells/spell.js';
import { Finding, Haunting } from './events.js';

export const Answer = Type.Object({ knows: Type.Boolean(), truthful: Type.Boolean() });
export type Answer = Static<typeof Answer>;

export const Gain = oneOf([...RANKS, 'gate', 'cataclysm']);

/** What came of a spell's deeds. It shows what the spell did, and nothing else of anyone's sheet. */
export const Outcome = objectShowing(['subjects', 'found', 'haunting', 'formula', 'gained'], {
  subjects: Type.Optional(
    Type.Array(
      objectShowing(['character', 'affected', 'damage', 'healing'], {
        character: idOf(Character),
        affected: Type.Boolean(),
        saved: nullable(Type.Boolean(), { description: 'Null if it threw no save' }),
        damage: Type.Optional(Type.Integer()),
        healing: Type.Optional(Type.Integer({ description: 'As rolled, whether or not it was all needed' })),
      }),
    ),
  ),
  found: Type.Optional(nullable(Finding, { description: 'By Find Place of Power' })),
  haunting: Type.Optional(nullable(Haunting, { description: 'By Locate Haunting' })),
  formula: Type.Optional(
    nullable(idOf(Spell), { description: 'Null if it would take more questions than the caster has' }),
  ),
  gained: Type.Optional({ ...Gain, description: 'By Lair of Power' }),
  answers: Type.Array(Answer, { description: 'To Contact Other Sphere' }),
});
export type Outcome = Static<typeof Outcome>;
