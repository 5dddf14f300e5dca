import { defineEvent, idOf, on } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { spoken } from '../phrases.js';
import { Spell } from '../spells/spell.js';
import { Mishap } from './mishap.js';

export const MishapSuffered = defineEvent(
  'MishapSuffered',
  'A botched ceremony or song turned on those in it. What it did follows as events of their own.',
  {
    lead: idOf(Character),
    spell: idOf(Spell),
    ...Mishap.properties,
    amount: Type.Optional(
      Type.Integer({ description: 'What the effect’s dice came to, for this character' }),
    ),
  },
  {
    shownTo: { owner: ['lead', 'spell', 'degree', 'roll', 'effect', 'amount'] },
    tell: ({ spell, degree, effect }, words) =>
      `${words.subject} suffered a ${effect ? `${degree} mishap (${spoken(effect.kind)})` : 'mishap to the implements'} from ${words.name(Spell, spell)}.`,
    tally: () => ({ mishaps: 1 }),
  },
);

export const mishapReducers = [on(MishapSuffered, (character: Character) => character)];
