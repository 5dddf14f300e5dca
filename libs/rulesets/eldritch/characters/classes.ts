import {
  integerBetween,
  defineTable,
  closedObject,
  oneKeyEach,
  rowWhere,
  Word,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { ACKS_SRD, HANDBOOK_CLASSES } from '../book.js';
import { HIGHEST_CEREMONY } from '../words/magic.js';
import { HIGHEST_LEVEL, Saves, type Character } from './character.js';

/** The class of a sheet that names none. */
const DEFAULT_CLASS = 'eldritch-caster';

const byLevel = { minItems: 1, maxItems: HIGHEST_LEVEL };

const CasterClass = closedObject({
  class: Word,
  race: Type.Optional(Word),
  spells: Type.Array(Type.Array(integerBetween(0, 100), { maxItems: HIGHEST_CEREMONY }), {
    ...byLevel,
    description: 'From level 1: the spells a day, and the base repertoire, of each spell level',
  }),
  saves: Type.Optional(
    Type.Array(closedObject({ upTo: integerBetween(1, HIGHEST_LEVEL), ...Saves.properties }), {
      ...byLevel,
      description: `In order of level; by default, those of ${DEFAULT_CLASS}`,
    }),
  ),
});
type CasterClass = Static<typeof CasterClass>;

/** Each word is a class level, and each digit a spell level. */
function spells(levels: string): number[][] {
  return levels.split(' ').map((digits) => digits.split('').map(Number));
}

/** In every printed table, each band of levels is one better at every save than the band before. */
function saves(bands: number[], first: Saves): NonNullable<CasterClass['saves']> {
  return bands.map((upTo, step) => ({
    upTo,
    paralysis: first.paralysis - step,
    death: first.death - step,
    blast: first.blast - step,
    staffs: first.staffs - step,
    spells: first.spells - step,
  }));
}

const TO_ELEVENTH = '2 3 31 32 321 332 4321 4332 44321 44332 544321';
const WIZARDLY = spells(`${TO_ELEVENTH} 554332 554432 654433`);
const SORCEROUS = spells(`${TO_ELEVENTH} 544332 554432 654433`);
const IN_PAIRS = [2, 4, 6, 8, 10, 12, 14];
const LEARNED = saves(IN_PAIRS, { paralysis: 13, death: 10, blast: 16, staffs: 13, spells: 15 });

export const CASTER_CLASSES = defineTable({
  id: 'caster-classes',
  provenance: 'public',
  source: `${HANDBOOK_CLASSES}. The row ${DEFAULT_CLASS} is a house default: a wizard’s spells, with a mage’s saves from the ${ACKS_SRD}`,
  row: CasterClass,
  rows: [
    {
      class: DEFAULT_CLASS,
      spells: WIZARDLY,
      saves: saves([3, 6, 9, 12, 14], { paralysis: 13, death: 13, blast: 15, staffs: 11, spells: 12 }),
    },
    {
      class: 'ecclesiastic',
      spells: spells('1 2 21 22 221 222 3221 3322 33321 33332 433321 443332 444332 444433'),
    },
    {
      class: 'elven-spellsinger',
      race: 'elf',
      spells: spells(`${TO_ELEVENTH} 544332`),
      saves: saves([2, 4, 6, 8, 10, 11], { paralysis: 12, death: 10, blast: 16, staffs: 13, spells: 14 }),
    },
    { class: 'loremaster', spells: SORCEROUS, saves: LEARNED },
    {
      class: 'nobiran-wizard',
      race: 'nobiran',
      spells: WIZARDLY,
      saves: saves(IN_PAIRS, { paralysis: 11, death: 8, blast: 14, staffs: 11, spells: 15 }),
    },
    { class: 'occultist', spells: WIZARDLY, saves: LEARNED },
    {
      class: 'runemaker',
      spells: spells('0 1 2 21 22 221 222 3221 32211 33221 333221 443321 443332 444332'),
    },
    { class: 'zaharan-sorcerer', race: 'zaharan', spells: SORCEROUS, saves: LEARNED },
  ],
  fault(rows) {
    const classes = rows.map((row) => row.class);
    const hasSaves = rows.some((row) => row.class === DEFAULT_CLASS && row.saves);
    return (
      oneKeyEach('the class', [DEFAULT_CLASS, ...classes], classes) ??
      (hasSaves ? undefined : `must give saves for ${DEFAULT_CLASS}`)
    );
  },
});

function classNamed(name: string, rules: WorldRules): CasterClass {
  return rowWhere(rules.table(CASTER_CLASSES), (row) => row.class === name);
}

export function classOf(character: Character, rules: WorldRules): CasterClass {
  return classNamed(character.class ?? DEFAULT_CLASS, rules);
}

/** By spell level, from the first. One who has outgrown the class's table keeps its last row. */
export function spellProgression(character: Character, rules: WorldRules): number[] {
  return classOf(character, rules).spells.slice(0, character.level).at(-1) ?? [];
}

export function classSaves(character: Character, rules: WorldRules): Saves {
  const bands = classOf(character, rules).saves ?? classNamed(DEFAULT_CLASS, rules).saves ?? [];
  return rowWhere(bands, (band) => character.level <= band.upTo || band === bands.at(-1));
}
