import { defineEvent, hinted, idOf, Modifier, on, type Reducer } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';

export const Duel = Type.Object({
  against: idOf(Character),
  spell: idOf(Spell),
  needed: hinted(Type.Integer({ description: 'The least total that counters' }), {
    title: 'Needed on the die',
  }),
  roll: Type.Integer({ description: 'The two dice, added' }),
  modifiers: Type.Array(Modifier),
  total: Type.Integer(),
  countered: Type.Boolean(),
  futile: Type.Optional(Type.Boolean({ description: 'It met no such spell, whatever the roll' })),
});

export const CounterspellTried = defineEvent(
  'CounterspellTried',
  'The character set its will against another’s spell.',
  Duel.properties,
  {
    shownTo: { owner: ['against', 'spell', 'needed', 'roll', 'modifiers', 'total', 'countered', 'futile'] },
    tell: ({ against, spell, needed, total, countered, futile }, words) =>
      futile
        ? `${words.subject} tried to counter ${words.name(Character, against)}’s ${words.name(Spell, spell)}, and met no such spell.`
        : `${words.subject} ${countered ? 'countered' : 'failed to counter'} ${words.name(Character, against)}’s ${words.name(Spell, spell)}, rolling ${total} against ${needed}.`,
  },
);

export const CounterspellMet = defineEvent(
  'CounterspellMet',
  'Another caster opposed this one’s spell.',
  { by: idOf(Character), spell: idOf(Spell), countered: Type.Boolean() },
  {
    shownTo: { owner: ['by', 'spell', 'countered'] },
    tell: ({ by, spell, countered }, words) =>
      `${words.subject}’s ${words.name(Spell, spell)} ${countered ? 'fell to' : 'withstood'} the counterspell of ${words.name(Character, by)}.`,
  },
);

export const duelReducers: Reducer<Character>[] = [on(CounterspellTried), on(CounterspellMet)];
