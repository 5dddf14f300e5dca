import { expect } from '@jest/globals';
import { minutes } from '@leyline/mechanics';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play } from '../random-play.fixture.js';
import { Character } from './sheet/character.js';
import { CHARTS } from './sheet/affliction.js';
import { ELEMENTALS, ELEMENTS } from './sheet/effect.js';
import { battleMagic } from './index.js';
import { BATTLE_SPELLS } from './spells/battle-spells.js';

const SHEETS = [
  { id: 'merlin', name: 'Merlin', level: 11, abilities: { con: 16 }, saveVsMagic: 10, hitPoints: 30 },
  {
    id: 'morgana',
    name: 'Morgana',
    level: 7,
    abilities: { con: 6 },
    hitPoints: 12,
    missile: 'lightning bolt',
  },
  { id: 'wart', name: 'Wart', level: 3, saveVsMagic: 19, hitPoints: 8, corruptionModifier: -6 },
];

const SLEEP = {
  name: 'Sleep',
  level: 1,
  turns: 4,
  save: true,
  effects: [
    { kind: 'lay', condition: 'asleep' },
    {
      kind: 'lay',
      lasts: minutes(3),
      hooks: [{ kind: 'score', score: 'con', add: -2 }],
      course: [{ after: minutes(1), does: [{ kind: 'harm', amount: '1d4' }] }],
    },
    { kind: 'heal', amount: 1, on: 'caster' },
  ],
};

const CONJURATION = 'conjuration-of-an-elemental';
const character = fc.constantFrom(...SHEETS.map(({ id }) => id));
const lasting = fc.constantFrom('darkness', 'cloudkill', CONJURATION);
const spell = fc.oneof(lasting, fc.constantFrom('sleep', ...BATTLE_SPELLS.map(({ id }) => id)));
const reason = fc.constant('The story calls for it');
const subjects = fc.subarray(
  SHEETS.map(({ id }) => id),
  { minLength: 1, maxLength: 2 },
);
const aimed = fc.constantFrom('sleep', 'haste', 'confusion', 'concealment', 'detection');
const highRoll = sometimes(fc.constant({ complexity: [6, 6] }));

export const BATTLE_MAGIC_PLAY: Play = {
  ruleset: battleMagic,
  opening: [
    ...SHEETS.map((body) => ({ name: 'CreateCharacter', body })),
    { name: 'DefineSpell', body: SLEEP },
  ],
  options: [{}, { conRecoveryPerDay: 0, secondsPerTurn: 60 }, { conRecoveryPerDay: 5, sunriseHour: 0 }],
  moves: [
    passing(
      30,
      between(0, 100),
      between(0, 4000),
      between(1, 200).map((days) => days * 86_400),
    ),
    move(24, 'CastSpell', { character, spell, daylight: sometimes(fc.boolean()), rolls: highRoll }),
    move(4, 'CastSpell', {
      character,
      spell: fc.constant(CONJURATION),
      element: fc.constantFrom(...ELEMENTALS),
    }),
    move(8, 'CastSpell', { character, spell: aimed, subjects, rolls: highRoll }),
    move(2, 'ApplySpell', { character, spell, subjects }),
    move(3, 'EndEffect', { character, spell: fc.oneof(lasting, aimed) }),
    move(2, 'GiveConsent', { character, to: fc.constant('merlin') }),
    move(2, 'WithdrawConsent', { character, to: fc.constant('merlin') }),
    move(1, 'UpdateSpell', { spell: fc.constant('sleep'), reason, turns: between(0, 6) }),
    move(10, 'Counterspell', { character, against: character, spell }),
    move(4, 'DismissSpell', { character, spell: lasting }),
    move(3, 'EndSpell', { character, spell: lasting }),
    move(3, 'SteerCloudkill', { character, concentrating: fc.boolean() }),
    move(3, 'ReportAttack', {
      character,
      damage: sometimes(between(0, 15)),
      killed: sometimes(fc.boolean()),
    }),
    move(3, 'HealCharacter', { character, points: between(1, 10), magical: fc.boolean() }),
    move(5, 'ReviveCharacter', { character, reason }),
    move(8, 'RollCorruption', { character, spell, chart: fc.constantFrom(...CHARTS) }),
    move(3, 'CureCorruption', {
      character,
      result: fc.constantFrom('tail', 'decay', 'nosferatu', 'unearthly skin'),
      reason,
    }),
    move(3, 'UpdateCharacter', {
      character,
      reason,
      level: sometimes(between(1, 14)),
      hitPoints: sometimes(between(1, 30)),
      abilities: sometimes(fc.record({ con: between(0, 18) })),
    }),
    move(2, 'InterruptActivity', { character }),
    move(1, 'DefineSpell', { name: fc.constant('Hex'), level: between(1, 9) }),
    move(1, 'RetireCharacter', { character, reason }),
  ],
  check(game) {
    for (const { id } of SHEETS) {
      const sheet: any = game.view(Character, id);
      expect(
        Math.min(sheet.conSpent, sheet.damage, ...Object.values<number>(sheet.abilities)),
      ).toBeGreaterThanOrEqual(0);
      if (sheet.damage >= sheet.hitPoints) expect(sheet.fate).toBe('dead');
      if (sheet.fate === 'dead') expect(sheet.activity).toBeNull();
      for (const element of ELEMENTS) {
        expect(sheet.effects.filter((each: any) => each.element === element).length).toBeLessThanOrEqual(1);
      }
      const ends = [...sheet.conditions, ...sheet.lostSpells, ...sheet.effects].map(
        ({ until }) => until ?? Infinity,
      );
      if (!sheet.retired) expect(Math.min(...ends)).toBeGreaterThan(game.time);
    }
  },
};
