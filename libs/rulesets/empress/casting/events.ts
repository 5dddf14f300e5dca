import {
  counted,
  defineEvent,
  idOf,
  inWords,
  listed,
  nullable,
  on,
  oneOf,
  type Reducer,
} from '@leyline/kernel/public';
import { withFailedCheck } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Findings } from '../deeds/rule.js';
import { Character } from '../sheet/character.js';
import { Parameters, Spell } from '../spells/spell.js';

export const SpellCast = defineEvent(
  'SpellCast',
  'A spell took effect, freshly cast or out of a focus. What it did to each character follows.',
  {
    spell: idOf(Spell),
    casting: Type.Optional(Type.Integer({ description: 'As in the effects that it lays' })),
    power: Type.Integer(),
    saveDc: Type.Integer(),
    targets: Type.Array(idOf(Character)),
    parameters: Parameters,
    ...Findings.properties,
  },
  {
    shownTo: {
      owner: ['spell', 'casting', 'power', 'saveDc', 'targets', 'parameters', 'rolled', 'banished', 'astray'],
    },
    tell({ spell, power, saveDc, targets, parameters, rolled, banished, astray }, words) {
      const aim = targets.length > 0 ? ` on ${listed(targets.map((id) => words.name(Character, id)))}` : '';
      const details = [
        `power ${power}`,
        ...(parameters.save ? [`DC ${saveDc}`] : []),
        ...Object.entries(rolled).map(([name, total]) => `${inWords(name)} ${total}`),
        ...(banished === undefined ? [] : [banished ? 'the visitor was expelled' : 'the visitor stayed']),
        ...(astray ? [`it opened on ${astray}`] : []),
      ];
      return `${words.subject} cast ${words.name(Spell, spell)}${aim} (${details.join(', ')}).`;
    },
    tally: () => ({ spellsCast: 1 }),
  },
);

export const SpellFizzled = defineEvent(
  'SpellFizzled',
  'A spell came to nothing: a Counterspell met it, or its focus could not take it.',
  { spell: idOf(Spell), outcome: oneOf(['countered', 'lost']) },
  {
    shownTo: { owner: ['spell', 'outcome'] },
    tell: ({ spell, outcome }, words) =>
      `The ${words.name(Spell, spell)} of ${words.subject} was ${outcome}.`,
  },
);

const RUINS = { interruption: 'an interruption', damage: 'damage', stricture: 'a broken stricture' } as const;
export type Ruin = keyof typeof RUINS;

export const CastingRuined = defineEvent(
  'CastingRuined',
  'A casting was broken off, and the time spent on it is lost.',
  { cause: oneOf(['interruption', 'damage', 'stricture']) },
  {
    shownTo: { owner: ['cause'] },
    tell: ({ cause }, { subject }) => `The casting of ${subject} was ruined by ${RUINS[cause]}.`,
    tally: () => ({ castingsRuined: 1 }),
  },
);

export const EnergyDrawn = defineEvent(
  'EnergyDrawn',
  'A spell took its energy. The Spirit save and the losses follow.',
  { spell: idOf(Spell), price: Type.Integer(), energy: Type.Integer() },
  {
    shownTo: { owner: ['spell', 'price', 'energy'] },
    tell: ({ spell, price, energy }, words) =>
      `${words.name(Spell, spell)}, at a price of ${price}, drew ${counted(energy, 'point')} of energy from ${words.subject}.`,
  },
);

export const SpellRestricted = defineEvent(
  'SpellRestricted',
  'The Judge set or lifted a condition on one sorcerer’s version of a spell.',
  { spell: idOf(Spell), needs: nullable(Type.String()) },
  {
    shownTo: { owner: ['spell', 'needs'] },
    tell: ({ spell, needs }, words) =>
      `The ${words.name(Spell, spell)} of ${words.subject} ${needs === null ? 'lost its restriction' : `came to need ${needs}`}.`,
  },
);

export const castingReducers: Reducer<Character>[] = [
  on(SpellCast, (caster: Character, { spell, casting = 0, banished, astray }, time) => ({
    ...(banished === false || astray !== undefined ? withFailedCheck(caster, spell, time) : caster),
    lastCasting: casting,
    highestCasting: Math.max(caster.highestCasting, casting),
  })),
  on(SpellFizzled),
  on(CastingRuined),
  on(EnergyDrawn),
  on(SpellRestricted, (sorcerer: Character, { spell, needs }) => ({
    ...sorcerer,
    restrictions: [
      ...sorcerer.restrictions.filter((each) => each.spell !== spell),
      ...(needs === null ? [] : [{ spell, needs }]),
    ],
  })),
];
