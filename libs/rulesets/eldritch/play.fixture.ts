import { expect } from '@jest/globals';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play, type Step } from '../random-play.fixture.js';
import { Character } from './characters/character.js';
import { eldritch } from './index.js';
import { BALBUS, PEASANT, RA_RAMSES } from './sheets.fixture.js';

const SHARED_SPELLS = [
  'choking grip',
  'burning sparks',
  'counterspell',
  'conjure imp',
  'animate dead',
  'mirage',
];
const OCCULTIST = { ...RA_RAMSES, implements: { chthonic: 6 }, repertoire: SHARED_SPELLS };

const CAST = ['ra-ramses', 'ashanti', 'balbus', 'peasant'];
const PLACES = ['barrow', 'grove', 'oubliette', 'summit'];

/** Creates the cast and the places. `oubliette` is hidden. */
const OPENING: readonly Step[] = [
  ...[
    OCCULTIST,
    { ...OCCULTIST, name: 'Ashanti', level: 5, alignment: 'neutral', abilities: { wis: 7 }, corruption: 4 },
    { ...BALBUS, implements: { liturgical: 5 }, repertoire: SHARED_SPELLS, weaknessInLieu: true },
    { ...PEASANT, abilities: { wis: 5 } },
  ].map((body) => ({ name: 'CreateCharacter', body })),
  ...[
    { name: 'Barrow', area: 400 },
    { name: 'Grove', area: 150 },
    { name: 'Oubliette', area: 100, power: { source: 'chaos', rank: 'supreme' }, hidden: true },
    { name: 'Summit', area: 900, power: { source: 'law', rank: 'supreme' } },
  ].map((body) => ({ name: 'CreatePlace', body })),
];

const character = fc.constantFrom(...CAST);
const caster = fc.constantFrom(...CAST.slice(0, 3));
const place = fc.constantFrom(...PLACES);
const reason = fc.constant('The story calls for it');
const altar = fc.constantFrom('lawful', 'chaotic');
const zone = sometimes(fc.constant('fringe'));
const yes = sometimes(fc.constant(true));
const lowDie = fc.tuple(between(1, 4));

const MOVES = [
  passing(
    24,
    between(0, 40_000),
    between(1, 400).map((days) => days * 86_400),
    fc.constantFrom(600, 7 * 86_400, 360 * 86_400),
  ),
  move(24, 'PerformCeremony', {
    character: caster,
    spell: fc.constantFrom(...SHARED_SPELLS, 'bane'),
    pace: sometimes(fc.constantFrom('hasty', 'methodical')),
    assistants: sometimes(fc.uniqueArray(caster, { minLength: 1, maxLength: 2 })),
    codex: yes,
    corruptPurpose: yes,
    interrupted: sometimes(fc.boolean()),
    rolls: sometimes(fc.record({ ceremony: lowDie, mishap: lowDie })),
  }),
  move(6, 'PurifyStigma', { character: caster }),
  move(12, 'Reside', { character, place, zone }),
  move(2, 'ResideInSinkhole', { character, place }),
  move(2, 'ResideInPinnacle', { character, place }),
  move(3, 'LeavePlace', { character }),
  move(6, 'AdjustCorruption', { character, points: between(-20, 30), reason }),
  move(2, 'LearnSpell', {
    character: caster,
    spell: fc.constantFrom('bane', 'enslave', 'gate', 'atonement'),
  }),
  move(3, 'AcquireImplements', {
    character: caster,
    tradition: fc.constantFrom('chthonic', 'liturgical'),
    level: between(1, 6),
  }),
  move(4, 'UpdateCharacter', {
    character,
    reason,
    kind: sometimes(fc.constantFrom('ceremonialist', 'spellcaster', 'none')),
    level: sometimes(between(0, 14)),
    alignment: sometimes(fc.constantFrom('lawful', 'neutral', 'chaotic')),
    abilities: sometimes(fc.record({ wis: between(3, 18) })),
    corruption: sometimes(between(0, 40)),
    stigma: sometimes(between(0, 6)),
  }),
  move(5, 'ErectAltar', { place, alignment: altar, value: between(100, 1000) }),
  move(3, 'DestroyAltar', { place, alignment: altar }),
  move(4, 'InterDead', { place, count: between(1, 300) }),
  move(4, 'SettleCreatures', { place, hitDice: between(1, 120) }),
  move(4, 'OfferAssistance', { character: caster, lead: caster }),
  move(4, 'WithdrawAssistance', { character: caster, lead: caster }),
  move(2, 'PauseExposure', { character }),
  move(3, 'ResumeExposure', { character }),
  move(3, 'InterruptActivity', { character: caster }),
  move(1, 'DefineSpell', { name: fc.constant('Hex'), level: between(1, 9), shade: fc.constant('black') }),
  move(1, 'RevealPlace', { place }),
  move(1, 'RetireCharacter', { character, reason }),
];

export const ELDRITCH_PLAY: Play = {
  ruleset: eldritch,
  opening: OPENING,
  moves: MOVES,
  secret: { text: /oubliette/i, revealedBy: ['RevealPlace'] },
  check(game) {
    for (const id of CAST) {
      const sheet: any = game.view(Character, id);
      const events = game.log.filter(({ stream }) => stream === `character/${id}`);
      for (const [field, changing] of [
        ['corruption', /^Corruption(Gained|Shed)$/],
        ['stigma', /^Stigma/],
      ] as const) {
        const totals = [0];
        const changes = events.filter(({ type }) => changing.test(type)).map(({ data }) => data);
        for (const { change } of changes) totals.push(Number(totals.at(-1)) + Number(change));
        expect(changes.map(({ total }) => total)).toEqual(totals.slice(1));
        expect(totals.at(-1)).toBe(sheet[field]);
        expect(Math.min(...totals)).toBe(0);
      }
      const { sinkhole, pinnacle } = sheet.exposure;
      expect(
        Math.min(sheet.weaknessesOwed, sinkhole, pinnacle, ...Object.values<number>(sheet.implements)),
      ).toBeGreaterThanOrEqual(0);
      expect(Math.max(sinkhole, pinnacle)).toBeLessThan(1.001);
      expect(sheet.corruptionStage).toBeGreaterThanOrEqual(
        Math.floor(sheet.corruption / sheet.abilities.wis),
      );
    }
  },
};
