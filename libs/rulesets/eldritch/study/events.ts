import { defineEvent, idOf, on, oneOf, quantity } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { TEXT_SOURCES } from '../holdings/texts.js';
import { Spell } from '../spells/spell.js';

/** A course of study, as settled when it begins. */
export const Study = Type.Object({
  spell: idOf(Spell),
  source: oneOf([...TEXT_SOURCES, 'memory'], {
    description: 'A spell lost in a mishap is regained from memory',
  }),
  translated: Type.Boolean(),
  replacing: Type.Optional(idOf(Spell)),
  cost: quantity('gp', { description: 'In gp. The purse belongs to the game' }),
  duration: quantity('span'),
});
export type Study = Static<typeof Study>;

export const SpellStudied = defineEvent(
  'SpellStudied',
  'The character finished a study, which uses up a scroll and drops any spell that it replaces.',
  Study.properties,
  {
    shownTo: { owner: ['spell', 'source', 'translated', 'replacing', 'cost', 'duration'] },
    tell({ spell, source, translated, replacing, duration }, words) {
      const from = source === 'memory' || source === 'advancement' ? source : `a ${source.replace('-', ' ')}`;
      const instead = replacing === undefined ? '' : `, in place of ${words.name(Spell, replacing)}`;
      return `${words.subject} spent ${words.span(duration)} ${translated ? 'translating and ' : ''}studying ${words.name(Spell, spell)} from ${from}${instead}.`;
    },
    tally: () => ({ spellsStudied: 1 }),
  },
);

export const studyReducers = [
  on(SpellStudied, (character: Character, { spell, source, replacing }) => {
    const { repertoire, scrolls } = character;
    return {
      ...character,
      repertoire: repertoire.filter((known) => known.spell !== replacing),
      ...(source === 'scroll' &&
        scrolls && { scrolls: scrolls.filter((_, index) => index !== scrolls.indexOf(spell)) }),
    };
  }),
];
