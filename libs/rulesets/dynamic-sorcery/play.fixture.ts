import { expect } from '@jest/globals';
import { minutes } from '@leyline/mechanics';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play } from '../random-play.fixture.js';
import { Character } from './sheet/character.js';
import { dynamicSorcery } from './index.js';
import { levelsIn } from './sheet/vessel.js';
import { siphoningAt } from './tabletop.fixture.js';

const SPELLS = [
  {
    name: 'Spark',
    level: 0,
    effects: [
      { kind: 'heal', amount: '1d4' },
      { kind: 'cure', conditions: ['needs-treatment', 'poisoned'] },
      { kind: 'lay', pool: 8, hooks: [{ kind: 'absorb', each: 1 }], dismissible: true },
    ],
  },
  {
    name: 'Imp',
    level: 2,
    summoning: true,
    save: 'fortitude',
    leftToJudge: 'The imp stings, and leaves.',
    effects: [
      { kind: 'lay', condition: 'asleep', lasts: minutes(5) },
      {
        kind: 'lay',
        condition: 'poisoned',
        lasts: minutes(3),
        course: [{ after: minutes(1), repeats: true, does: [{ kind: 'harm', amount: 1 }] }],
      },
    ],
  },
  {
    name: 'Meteor',
    level: 8,
    save: 'reflex',
    effects: [{ kind: 'harm', amount: '3d6', by: ['fire'], halvedBySave: true }],
  },
  { name: 'Ward', level: 1 },
];
const spells = ['spark', 'imp', 'meteor'];
const SHEETS = [
  {
    id: 'mira',
    name: 'Mira',
    castingLevel: 7,
    spellcraft: 9,
    alchemy: 8,
    health: 120,
    hitPoints: 30,
    spells,
    abilities: { int: 16 },
  },
  {
    id: 'odo',
    name: 'Odo',
    castingLevel: 8,
    spellcraft: 1,
    useMagicDevice: 9,
    health: 40,
    hitPoints: 12,
    spells,
  },
  { id: 'tam', name: 'Tam', health: 20, hitPoints: 4 },
];

const mira = fc.constant('mira');
const caster = fc.constantFrom('mira', 'mira', 'odo');
const character = fc.constantFrom('mira', 'odo', 'tam');
const spell = fc.constantFrom('spark', 'imp', 'imp', 'meteor', 'ward');
const imp = fc.constant('imp');
const fetish = fc.constantFrom('fetish-1', 'fetish-1', 'fetish-5');
const potion = fc.constantFrom('potion-4', 'potion-5');
const vessel = fc.constantFrom('fetish-1', 'fetish-5', 'potion-4');
const reason = fc.constant('The story calls for it');
const yes = sometimes(fc.constant(true));
const subjects = fc.option(fc.subarray(['mira', 'odo', 'tam'], { maxLength: 1 }), {
  freq: 3,
  nil: undefined,
});
const consent = { character, to: mira };

export const DYNAMIC_SORCERY_PLAY: Play = {
  ruleset: dynamicSorcery,
  opening: [
    ...SPELLS.map((body) => ({ name: 'DefineSpell', body })),
    ...SHEETS.map((body) => ({ name: 'CreateCharacter', body })),
    ...Object.entries({
      MakeFetish: { spells: ['imp', 'spark'], reusable: true },
      BuySpellBook: {},
      ScribeSpell: { spell: 'imp' },
      BuyConverter: { capacity: 40 },
      PlanRitual: { spell: 'imp' },
    }).map(([name, body]) => ({ name, body: { character: 'mira', ...body } })),
    ...['item', 'creature'].map((kind) => ({
      name: 'BindSource',
      body: { character: 'mira', kind, name: 'Fuel', hitPoints: 40 },
    })),
    { name: 'PreparePotion', body: { character: 'mira', levels: 4, rolls: { alchemy: [20] } } },
    { name: 'AdvanceTime', body: { by: 4 * 3600 } },
    {
      name: 'ChargePotion',
      body: { character: 'mira', potion: 'potion-4', spell: 'spark', rolls: { spellcraft: [20] } },
    },
    { name: 'AdvanceTime', body: { by: 10 } },
    { name: 'MemorizeSpell', body: { character: 'mira', spell: 'spark', rolls: { spellcraft: [20] } } },
    { name: 'AdvanceTime', body: { by: 10 } },
  ],
  options: [
    {},
    { overcasting: true, recoveryPercentPerHour: 50 },
    { recoveryPercentPerHour: 0, corruptedAt: 1 },
  ],
  moves: [
    passing(
      40,
      between(0, 100),
      between(0, 40_000),
      between(1, 400).map((days) => days * 86_400),
    ),
    move(8, 'CastSpell', { character: caster, spell, ownEnergy: yes, subjects }),
    move(3, 'CastSpell', { character: mira, spell: fc.constant('spark'), subjects: fc.constant(['mira']) }),
    move(3, 'EndEffect', { character, spell }),
    move(1, 'UpdateSpell', { spell, reason, componentsDc: fc.option(between(1, 30)) }),
    move(1, 'CastSpell', {
      character: fc.constant('odo'),
      spell: fc.constant('meteor'),
      rolls: fc.constant({ spellcraft: [2], will: [1], intLossChance: [1] }),
    }),
    move(3, 'TreatInjury', { character: mira, patient: fc.constant('odo') }),
    move(2, 'LearnSpell', { character, spell }),
    move(1, 'MakeFetish', {
      character,
      spells: fc.array(spell, { minLength: 1, maxLength: 3 }),
      reusable: yes,
    }),
    move(6, 'HangSpell', {
      character: caster,
      spell,
      fetish: fc.option(fetish),
      takeTen: sometimes(fc.boolean()),
    }),
    move(3, 'RefreshFetish', { character: caster, fetish }),
    move(3, 'UseFetish', { character: caster, fetish, subjects }),
    move(4, 'PreparePotion', { character: mira, levels: between(1, 6) }),
    move(4, 'ChargePotion', { character: mira, potion, spell }),
    move(3, 'UsePotion', { character: mira, potion }),
    move(1, 'GiveVessel', { character: caster, vessel, to: character }),
    move(1, 'DiscardVessel', { character, vessel }),
    move(1, 'BuySpellBook', { character }),
    move(2, 'ScribeSpell', { character: caster, spell }),
    move(2, 'LearnBookSpell', { character: mira, spell: fc.constant('ward') }),
    move(5, 'MemorizeSpell', { character: caster, spell, extraTime: sometimes(between(0, 5)) }),
    move(3, 'CastMemorizedSpell', { character: caster, spell, subjects }),
    move(3, 'Sleep', { character: caster }),
    move(3, 'PlanRitual', { character: caster, spell }),
    move(5, 'PerformRitual', {
      character: mira,
      spell: imp,
      assistants: fc.subarray(['odo', 'tam']),
      fetish: sometimes(fetish),
      interrupted: yes,
    }),
    move(1, 'BuyConverter', { character, capacity: between(1, 50) }),
    move(5, 'Sacrifice', {
      character: mira,
      donor: character,
      health: sometimes(between(0, 12)),
      hitPoints: between(0, 4),
      unwilling: fc.boolean(),
    }),
    move(1, 'DetonateConverter', { character }),
    move(1, 'DamageConverter', { character: mira, damage: between(1, 14), caught: subjects }),
    move(2, 'DrainSource', {
      character: mira,
      source: fc.constantFrom('item-2', 'creature-3'),
      energy: between(1, 7),
    }),
    move(1, 'AmendRules', { tables: between(2, 5).map(siphoningAt), reason }),
    move(2, 'GiveConsent', consent),
    move(2, 'WithdrawConsent', consent),
    move(3, 'UpdateCharacter', {
      character,
      reason,
      health: sometimes(between(-10, 60)),
      maxHealth: sometimes(between(10, 60)),
      hitPoints: sometimes(between(0, 20)),
      obsessed: yes,
    }),
    move(3, 'InterruptActivity', { character }),
    move(1, 'RetireCharacter', { character: fc.constantFrom('odo', 'tam'), reason }),
  ],
  check(game) {
    for (const { id } of SHEETS) {
      const sheet: any = game.view(Character, id);
      const { health, energy, converter, vessels, memorized, conditions } = sheet;
      expect(health).toBeLessThanOrEqual(sheet.maxHealth);
      expect(sheet.hitPoints).toBeLessThanOrEqual(sheet.maxHitPoints);
      expect(conditions.some(({ condition }: any) => condition === 'unconscious')).toBe(health < 0);
      if (sheet.unconscious) expect(sheet.activity).toBeNull();
      expect(Math.min(energy.sacrificed, energy.siphoned)).toBeGreaterThanOrEqual(0);
      expect(energy.sacrificed).toBeLessThanOrEqual(converter?.capacity ?? 0);
      for (const { charges, levels } of vessels) expect(levelsIn(charges)).toBeLessThanOrEqual(levels);
      const charges = vessels.flatMap((each: any) => each.charges);
      const ends = [...conditions, ...sheet.effects, ...memorized, ...charges].map(
        ({ until, expiresAt }) => until ?? expiresAt ?? Infinity,
      );
      if (!sheet.retired) expect(Math.min(...ends)).toBeGreaterThan(game.time);
    }
  },
};
