import { expect } from '@jest/globals';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play } from '../random-play.fixture.js';
import { Character } from './characters/character.js';
import { CHARTS } from './corruption/affliction.js';
import { ELEMENTALS, ELEMENTS } from './effects/effect.js';
import { battleMagic } from './index.js';
import { BATTLE_SPELLS, CONJURATION } from './spells/battle-spells.js';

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

const character = fc.constantFrom(...SHEETS.map(({ id }) => id));
const lasting = fc.constantFrom('darkness', 'cloudkill', CONJURATION);
const spell = fc.oneof(lasting, fc.constantFrom('sleep', ...BATTLE_SPELLS.map(({ id }) => id)));
const reason = fc.constant('The story calls for it');
const highRoll = sometimes(fc.constant({ complexity: [6, 6] }));

export const BATTLE_MAGIC_PLAY: Play = {
  ruleset: battleMagic,
  opening: [
    ...SHEETS.map((body) => ({ name: 'CreateCharacter', body })),
    { name: 'DefineSpell', body: { name: 'Sleep', level: 1, turns: 4 } },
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
