import { defineCollection, facet, idOf, nullable, Participation, quantity } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { powerOf, present } from '../effects/effects.js';
import { Present } from '../effects/innate.js';
import { HexLimits, hexLimits } from '../folk-magic/limits.js';
import {
  Ailment,
  boundedScores,
  Character,
  FailedStudy,
  Losses,
  Restriction,
  Sheet,
  TRADITIONS,
} from '../sheet/character.js';
import { Hex, hexesOn, ReadiedLuck, readiedLuckOf, SpellEffect, spellsOn } from '../sheet/effect.js';
import { capacityAllowed, Focus } from '../sheet/focus.js';
import { Mark } from '../sheet/mark.js';
import { castingTime, energyDice, priceOf, priceRow } from '../spells/price.js';
import { Spell } from '../spells/spell.js';

const SpellCost = Type.Object({
  spell: idOf(Spell),
  price: Type.Integer(),
  duration: Type.Optional(quantity('span', { description: 'A sorcerer’s casting time' })),
  energy: Type.Optional(Type.String({ description: 'A mystic’s dice' })),
});

const CharacterView = Type.Object({
  id: Type.String(),
  ...Sheet.properties,
  ...Losses.properties,
  present: Present,
  power: nullable(Type.Integer(), { description: 'Null for one who is no magician' }),
  costs: Type.Array(SpellCost, { description: 'Of the book’s spells that it knows' }),
  marks: Type.Array(Mark),
  powersLost: Type.Boolean(),
  cleansingOwed: quantity('span', { description: 'The seconds of ceremony that will bring the powers back' }),
  foci: Type.Array(Focus),
  focusLimit: Type.Integer({ description: 'The capacity that its foci may have in all' }),
  effects: Type.Array(SpellEffect),
  hexes: Type.Array(Hex),
  hexLimits: HexLimits,
  readiedLuck: ReadiedLuck,
  ailments: Type.Array(Ailment),
  failedStudies: Type.Array(FailedStudy),
  restrictions: Type.Array(Restriction),
  consents: Type.Array(idOf(Character), { description: 'Those whose magic it accepts' }),
  activity: nullable(Participation),
  retired: Type.Boolean(),
});

const powersLost = ({ cleansingOwed }: Character) => cleansingOwed > 0;

export const characterCollection = defineCollection(Character, {
  path: 'characters',
  schema: CharacterView,
  presentation: {
    summary: ['level', 'tradition'],
    columns: ['fatigue', 'damage', 'wounds', 'madness'],
    leads: ['marks', 'ailments', 'present'],
    effects: [
      { list: 'effects', source: ['spell', 'caster'] },
      { list: 'hexes', source: ['caster', 'modifier'] },
    ],
    marks: [
      ['Dead', 'bad', { dead: true }],
      ['Knocked out', 'warn', { 'effects.*.condition': 'unconscious' }],
      ['Exhausted', 'warn', { 'present.toughness': { atMost: 0 } }],
      ['Powers lost', 'bad', { powersLost: true }],
      ['Mad', 'warn', { madness: true }],
    ],
    meters: [
      { field: 'wounds', limit: 'hitPoints' },
      { field: 'fatigue', limit: 'toughness' },
      { field: 'damage', limit: 'toughness' },
      { field: 'luckSpent', limit: 'luck' },
    ],
    watch: ['present.toughness', 'fatigue', 'damage', 'madness', 'marks.length'],
    turningPoints: [
      { title: 'Gains a mark', tone: 'warn', field: 'marks.length', becomes: 'higher' },
      { title: 'Gains a madness', tone: 'bad', field: 'madness', becomes: 'higher' },
      { title: 'Learns a spell', tone: 'good', field: 'spells.length', becomes: 'higher' },
      { title: 'Is out of Toughness', tone: 'bad', field: 'present.toughness', becomes: { atMost: 0 } },
      { title: 'Is dead', tone: 'bad', field: 'dead', becomes: true },
    ],
  },
  view(character, rules) {
    const { tradition, level, spells } = character;
    const castable =
      tradition === 'none' ? [] : spells.flatMap((id) => rules.ruleset.catalogue(Spell).get(id) ?? []);
    const { failedChecks, lastMark, lastCasting, highestCasting, lastNumber, ...sheet } = character;
    return {
      ...sheet,
      ...boundedScores(character),
      effects: spellsOn(character),
      hexes: hexesOn(character),
      readiedLuck: readiedLuckOf(character),
      present: present(character),
      power: tradition === 'none' ? null : powerOf(character),
      costs: castable.map((spell) => {
        const price = priceOf(spell, level);
        const row = priceRow(price, rules);
        const cost =
          tradition === 'mystic' ? { energy: energyDice(row) } : { duration: castingTime(row, rules) };
        return { spell: spell.id, price, ...cost };
      }),
      powersLost: powersLost(character),
      focusLimit: capacityAllowed(character),
      hexLimits: hexLimits(character),
    };
  },
  facets: [
    facet.sortable('name'),
    facet.sortable('level'),
    facet.filterable('tradition', TRADITIONS),
    { name: 'spells', of: ({ spells }) => spells, filters: [{ name: 'spell', takes: Spell }] },
    facet.atLeast('fatigue', 'minFatigue'),
    facet.atLeast('damage', 'minDamage'),
    { name: 'powersLost', of: powersLost, filters: [{ name: 'powersLost', takes: 'boolean' }] },
    facet.filterable('retired', 'boolean'),
  ],
});
