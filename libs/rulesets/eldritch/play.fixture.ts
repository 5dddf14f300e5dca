import { expect } from '@jest/globals';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play, type Step } from '../random-play.fixture.js';
import { namesIn } from './chapter.fixture.js';
import { CHAPTERS } from './chapters.js';
import { Character } from './characters/character.js';
import { eldritch } from './index.js';
import { ARWEN, BALBUS, BALDUR, PEASANT, RA_RAMSES } from './sheets.fixture.js';

const SHARED_SPELLS = [
  'choking grip',
  'burning sparks',
  'counterspell',
  'conjure imp',
  'animate dead',
  'mirage',
];
const OCCULTIST = { ...RA_RAMSES, implements: { chthonic: 6 }, repertoire: SHARED_SPELLS };

const CAST = ['ra-ramses', 'ashanti', 'balbus', 'baldur', 'arwen', 'peasant'];
const PLACES = ['barrow', 'grove', 'oubliette', 'summit'];

/** Creates the cast and the places. `oubliette` is hidden. */
const OPENING: readonly Step[] = [
  ...[
    { ...OCCULTIST, hitPoints: 30 },
    { ...OCCULTIST, name: 'Ashanti', level: 5, alignment: 'neutral', abilities: { wis: 7 }, corruption: 4 },
    { ...BALBUS, implements: { liturgical: 5 }, repertoire: SHARED_SPELLS, weaknessInLieu: true },
    {
      ...BALDUR,
      repertoire: SHARED_SPELLS,
      hitPoints: 12,
      maxHitPoints: 20,
      weaknesses: { sleepless: 2, nocturnal: 1 },
      scrolls: ['bane'],
    },
    { ...ARWEN, level: 4, repertoire: SHARED_SPELLS.slice(0, 4) },
    { ...PEASANT, abilities: { wis: 5 }, weaknesses: { mad: 1 } },
  ].map((body) => ({ name: 'CreateCharacter', body })),
  ...[
    { name: 'Barrow', area: 400 },
    { name: 'Grove', area: 150 },
    { name: 'Oubliette', area: 100, power: { source: 'chaos', rank: 'supreme' }, hidden: true },
    { name: 'Summit', area: 10_900, power: { source: 'law', rank: 'supreme' } },
  ].map((body) => ({ name: 'CreatePlace', body })),
  { name: 'Reside', body: { character: 'arwen', place: 'summit' } },
  { name: 'AttuneToPlace', body: { character: 'arwen', place: 'summit', rolls: { research: [20] } } },
  { name: 'Reside', body: { character: 'ashanti', place: 'grove' } },
  { name: 'ApplySpell', body: { character: 'baldur', spell: 'transform self', level: 9 } },
];

const character = fc.constantFrom(...CAST);
const caster = fc.constantFrom(...CAST.slice(0, 3));
const place = fc.constantFrom(...PLACES);
const reason = fc.constant('The story calls for it');
const altar = fc.constantFrom('lawful', 'chaotic');
const zone = sometimes(fc.constant('fringe'));
const yes = sometimes(fc.constant(true));
const lowDie = fc.tuple(between(1, 4));
const spell = fc.constantFrom(...SHARED_SPELLS, 'bane');
const singer = fc.constant('arwen');
const ailment = fc.constantFrom('poisoned', 'insane', 'dead', 'dying', 'feebleminded');
const mishap = { mishap: fc.constant([1]), mishapTable: fc.tuple(between(1, 10)) };

const MOVES = [
  passing(
    24,
    between(0, 40_000),
    between(1, 400).map((days) => days * 86_400),
    fc.constantFrom(600, 7 * 86_400, 360 * 86_400),
  ),
  move(24, 'PerformCeremony', {
    character: caster,
    spell,
    sunlight: yes,
    pace: sometimes(fc.constantFrom('hasty', 'methodical')),
    assistants: sometimes(fc.uniqueArray(caster, { minLength: 1, maxLength: 2 })),
    codex: yes,
    corruptPurpose: yes,
    interrupted: sometimes(fc.boolean()),
    rolls: sometimes(fc.record({ ceremony: lowDie, mishap: lowDie })),
  }),
  move(8, 'PerformCeremony', {
    character: caster,
    spell,
    rolls: fc.record({ ceremony: fc.constant([1]), ...mishap }),
  }),
  move(8, 'CastSpell', {
    character: fc.constant('baldur'),
    spell,
    reversed: sometimes(fc.boolean()),
    interrupted: sometimes(fc.boolean()),
  }),
  move(10, 'SingSpell', {
    character: singer,
    spell: fc.constantFrom('counterspell', 'choking grip', 'slicing blow', 'bane'),
    tap: fc.boolean(),
    rolls: sometimes(fc.record({ spellsinging: lowDie, ...mishap })),
  }),
  move(5, 'AttuneToPlace', {
    character: singer,
    place: fc.constantFrom('summit', 'summit', 'oubliette'),
    section: sometimes(fc.constant(2)),
  }),
  move(6, 'StudySpell', {
    character: fc.constantFrom('baldur', 'ashanti'),
    spell,
    source: sometimes(fc.constantFrom('codex', 'spell book')),
    replacing: sometimes(spell),
  }),
  move(8, 'Rest', { character, days: sometimes(between(1, 9)), byDay: yes }),
  move(3, 'AdjustHitPoints', { character, points: between(-15, 15), reason }),
  move(2, 'AdjustHitPoints', { character, daysOfRest: between(-2, 5), reason }),
  move(3, 'ImposeCondition', { character, kind: ailment, duration: sometimes(between(1, 1e6)), reason }),
  move(8, 'CureCondition', { character, spell: fc.constantFrom('wish', 'wish', 'remove curse'), reason }),
  move(4, 'ApplySpell', {
    character: caster,
    spell: fc.constant('dark whisper'),
    option: fc.constant('craving'),
    level: between(1, 9),
    subjects: fc.tuple(caster),
  }),
  move(3, 'ApplySpell', {
    character: fc.constant('baldur'),
    spell: fc.constant('transform self'),
    level: between(1, 9),
  }),
  move(3, 'IndulgeCraving', { character: caster }),
  move(3, 'EndEffect', { character: fc.constant('baldur'), spell: fc.constant('transform self') }),
  move(6, 'RemoveWeakness', { character, weakness: fc.constantFrom('mad', 'obsessed', 'sleepless'), reason }),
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
    maxHitPoints: sometimes(between(1, 60)),
  }),
  move(5, 'ErectAltar', { place, alignment: altar, value: between(100, 1000) }),
  move(3, 'DestroyAltar', { place, alignment: altar }),
  move(4, 'InterDead', { place, count: between(1, 300) }),
  move(4, 'SettleCreatures', { place, hitDice: between(1, 120) }),
  move(4, 'OfferAssistance', { character: caster, lead: caster }),
  move(4, 'WithdrawAssistance', { character: caster, lead: caster }),
  move(3, 'AllowSpells', { character, caster: fc.constant('baldur'), willing: yes }),
  move(4, 'DisallowSpells', { character, caster: fc.constant('baldur') }),
  move(2, 'GiveConsent', { character, to: fc.constant('baldur') }),
  move(3, 'WithdrawConsent', { character, to: fc.constant('baldur') }),
  move(2, 'PauseExposure', { character }),
  move(3, 'ResumeExposure', { character }),
  move(3, 'InterruptActivity', { character: caster }),
  move(1, 'DefineSpell', { name: fc.constant('Hex'), level: between(1, 9), shade: fc.constant('black') }),
  move(2, 'UpdateSpell', { spell: fc.constant('hex'), shade: fc.constant('grey'), reason }),
  move(1, 'RevealPlace', { place }),
  move(1, 'RetireCharacter', { character, reason }),
];

export const ELDRITCH_PLAY: Play = {
  ruleset: eldritch,
  opening: OPENING,
  moves: MOVES,
  secret: { text: /oubliette/i, revealedBy: ['RevealPlace'] },
  covers: (name) => !CHAPTERS.flatMap(namesIn).includes(name),
  // The random play of effects/ reaches the last three.
  rareEvents: ['CenturyPassed', 'ConditionChanged', 'DeathDefied', 'SpellTookEffect'],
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
      const { slots = [], spellPoints, hitPoints = 0, maxHitPoints = 0, conditions } = sheet;
      for (const { left, perDay } of spellPoints ? [spellPoints] : slots) {
        expect(Math.min(left, perDay - left)).toBeGreaterThanOrEqual(0);
      }
      expect(hitPoints).toBeLessThanOrEqual(maxHitPoints);
      const overdue = conditions.filter(({ until }: any) => until !== null && until <= game.time);
      expect(sheet.retired ? [] : overdue).toEqual([]);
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
