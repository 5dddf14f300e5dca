import { expect } from '@jest/globals';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play } from '../../random-play.fixture.js';
import { namesIn } from '../chapter.fixture.js';
import { Character } from '../characters/character.js';
import { eldritch } from '../index.js';
import { BALDUR, PEASANT, RA_RAMSES } from '../sheets.fixture.js';
import { spellEffects } from './chapter.js';

const CAST = ['baldur', 'ra-ramses', 'peasant'];
const KNOWN = [
  'atonement',
  'body swap',
  'contact other sphere',
  'corrupting dream',
  'counterspell',
  'noiselessness',
  'cure light wounds',
  'delay death',
  'drain life',
  'endless slumber',
  'necromantic invulnerability',
  'soul eating',
  'thunderbolt',
];
const OTHERS = ['dispel magic', 'gentle repose', 'inflict lycanthropy', 'restore semblance of life', 'wish'];
const LASTING = ['conjure imp', 'lay of the land', 'locate haunting', 'permanency', 'spellwarded zone'];

const character = fc.constantFrom(...CAST);
const subjects = fc.uniqueArray(character, { minLength: 1, maxLength: 2 });
const spell = fc.constantFrom(...KNOWN);
const level = between(1, 20);
const reason = fc.constant('The story calls for it');

export const EFFECTS_PLAY: Play = {
  ruleset: eldritch,
  options: [{}, { memorialRule: 'lovecraft', eldritchDreams: true }],
  opening: [
    ...[
      { ...BALDUR, level: 12, repertoire: KNOWN, hitPoints: 30, abilities: { str: 15 } },
      {
        ...RA_RAMSES,
        level: 14,
        implements: { chthonic: 6 },
        repertoire: KNOWN,
        hitPoints: 20,
        corruption: 1,
      },
      PEASANT,
    ].map((body) => ({ name: 'CreateCharacter', body })),
    { name: 'CreatePlace', body: { name: 'Camp', area: 100 } },
    { name: 'CreatePlace', body: { name: 'Pit', area: 100, power: { source: 'fire', rank: 'minor' } } },
    { name: 'Reside', body: { character: 'baldur', place: 'camp' } },
  ],
  moves: [
    passing(8, between(0, 700), fc.constantFrom(600, 86_400, 30 * 86_400)),
    move(6, 'CastSpell', { character: fc.constant('baldur'), spell, subjects }),
    move(4, 'PerformCeremony', { character: fc.constant('ra-ramses'), spell, subjects }),
    move(16, 'ApplySpell', {
      character,
      spell: fc.constantFrom(...KNOWN, ...OTHERS, 'find place of power'),
      level,
      subjects,
      willing: sometimes(fc.constant(true)),
    }),
    move(4, 'ApplySpell', { character, spell: fc.constant('counterspell'), level, subjects }),
    move(6, 'ApplySpell', { character, spell: fc.constantFrom(...LASTING), level, subjects }),
    move(3, 'ApplySpell', { character, spell: fc.constant('contact other sphere'), level, askFor: spell }),
    move(3, 'AnswerDream', { character, believe: fc.boolean() }),
    move(2, 'LocatePlace', {
      place: fc.constantFrom('camp', 'pit'),
      east: between(-9, 9),
      north: between(-9, 9),
    }),
    move(2, 'AdjustHitPoints', { character, points: between(-30, 40), reason }),
    move(3, 'CureCondition', { character, kind: fc.constantFrom('dead', 'body-swapped'), reason }),
    move(3, 'UpdateCharacter', {
      character,
      alignment: fc.constantFrom('lawful', 'chaotic'),
      alignmentForced: fc.constant(true),
      reason,
    }),
    move(3, 'ApplySpell', {
      character,
      spell: fc.constantFrom('atonement', 'deathless minion'),
      level,
      subjects,
    }),
    move(1, 'Rest', { character }),
  ],
  covers: (name) =>
    [...namesIn(spellEffects), 'ConditionChanged', 'DeathDefied', 'SpellTookEffect'].includes(name),
  check(game) {
    const sheets: any[] = CAST.map((id) => game.view(Character, id));
    for (const { hitPoints = 0, maxHitPoints = 0, conditions } of sheets) {
      expect(hitPoints).toBeLessThanOrEqual(maxHitPoints);
      for (const { until, temporaryHitPoints = 1 } of conditions) {
        expect(until ?? Infinity).toBeGreaterThan(game.time);
        expect(temporaryHitPoints).toBeGreaterThan(0);
      }
    }
    const halves = sheets.flatMap(({ conditions }) => conditions.filter(({ swap }: any) => swap));
    expect([0, 2]).toContain(halves.length);
  },
};
