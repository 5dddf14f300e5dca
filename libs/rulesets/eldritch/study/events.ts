import { defineEvent, idOf, listed, objectShowing, on, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { MOST_SPELLS, type Character } from '../characters/character.js';
import { TEXT_SOURCES } from '../holdings/texts.js';
import { Spell } from '../spells/spell.js';

export const LostSpell = objectShowing(['spell', 'weeks', 'cost'], {
  spell: idOf(Spell),
  weeks: Type.Integer({ description: 'To regain it' }),
  cost: Type.Integer({ description: 'In gp, to regain it' }),
});
export type LostSpell = Static<typeof LostSpell>;

const MOST_NAMED = 6;

export const SpellsLost = defineEvent(
  'SpellsLost',
  'A mishap took spells from the repertoire.',
  { spells: Type.Array(LostSpell) },
  {
    shownTo: { owner: ['spells'] },
    tell({ spells }, words) {
      const names =
        spells.length > MOST_NAMED
          ? [`${spells.length} spells`]
          : spells.map(({ spell }) => words.name(Spell, spell));
      return `${words.subject} lost ${listed(names)} from the repertoire.`;
    },
    tally: ({ spells }) => ({ spellsLost: spells.length }),
  },
);

/** A course of study, as settled when it begins. */
export const Study = Type.Object({
  spell: idOf(Spell),
  source: oneOf([...TEXT_SOURCES, 'memory'], {
    description: 'A spell lost in a mishap is regained from memory',
  }),
  translated: Type.Boolean(),
  replacing: Type.Optional(idOf(Spell)),
  cost: Type.Integer({ description: 'In gp. The purse belongs to the game' }),
  duration: Type.Integer(),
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
  on(SpellsLost, (character: Character, { spells }) => {
    const lost = new Set(spells.map(({ spell }) => spell));
    const isOther = ({ spell }: { spell: string }) => !lost.has(spell);
    return {
      ...character,
      repertoire: character.repertoire.filter(isOther),
      lostSpells: [...(character.lostSpells ?? []).filter(isOther), ...spells].slice(-MOST_SPELLS),
    };
  }),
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
