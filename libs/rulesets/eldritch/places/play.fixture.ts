import { expect } from '@jest/globals';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play } from '../../random-play.fixture.js';
import { namesIn } from '../chapter.fixture.js';
import { eldritch } from '../index.js';
import { places } from '../places-chapter.js';
import { Place } from './place.js';
import { RANKS, SOURCES } from './power.js';
import { ARCHMAGE, MAGE, PRIEST } from './site.fixture.js';

const PLACES = ['barrow', 'oubliette', 'caldera'];

const character = fc.constantFrom('priest', 'mage');
const place = fc.constantFrom('barrow', ...PLACES);
const alignment = fc.constantFrom('lawful', 'chaotic');
const zone = sometimes(fc.constant('fringe'));
const reason = fc.constant('The story calls for it');
const power = fc.record({ source: fc.constantFrom(...SOURCES), rank: fc.constantFrom(...RANKS) });

export const PLACES_PLAY: Play = {
  ruleset: eldritch,
  opening: [
    ...[PRIEST, MAGE, ARCHMAGE].map((body) => ({ name: 'CreateCharacter', body })),
    ...[
      { name: 'Barrow', area: 400 },
      { name: 'Oubliette', area: 9000, power: { source: 'chaos', rank: 'supreme' }, hidden: true },
      { name: 'Caldera', size: 'small', power: { source: 'fire', rank: 'major' } },
    ].map((body) => ({ name: 'CreatePlace', body })),
    { name: 'Reside', body: { character: 'mage', place: 'oubliette' } },
    { name: 'Reside', body: { character: 'archmage', place: 'caldera' } },
  ],
  moves: [
    passing(
      16,
      between(0, 4000),
      between(1, 40).map((days) => days * 86_400),
      fc.constantFrom(3600, 360 * 86_400),
    ),
    move(4, 'BlessPlace', { character, place: sometimes(place), zone }),
    move(2, 'BanePlace', { character, place, zone }),
    move(3, 'DispelPlace', { character, place }),
    move(3, 'SprinkleWater', {
      place,
      zone,
      water: fc.constantFrom('holy', 'unholy'),
      vials: between(1, 9),
      within: fc.array(character, { maxLength: 2 }),
    }),
    move(4, 'DeclareSpellOnPlace', {
      place,
      spell: fc.constantFrom('bless', 'bane', 'dispel evil', 'dispel good'),
    }),
    move(4, 'ErectAltar', { place, alignment, value: between(100, 1000) }),
    move(2, 'SmashAltar', { place, alignment }),
    move(1, 'DestroyAltar', { place, alignment }),
    move(3, 'InterDead', { place, count: between(1, 400) }),
    move(1, 'CremateDead', { place, character: sometimes(character), count: sometimes(between(1, 50)) }),
    move(2, 'ErectShrine', { place, value: between(1, 2000) }),
    move(1, 'DestroyShrines', { place }),
    move(2, 'SettleCreatures', { place, hitDice: between(1, 400) }),
    move(3, 'DriveOffCreatures', { place, creatures: fc.constantFrom('good', 'undead', 'elemental') }),
    move(2, 'DriveOffCreatures', { place: fc.constant('oubliette'), creatures: fc.constant('undead') }),
    move(4, 'LeaveCorpse', { place, zone, count: between(1, 5) }),
    move(1, 'RemoveCorpses', { place }),
    move(1, 'OccupyPlace', { place, occupied: fc.boolean() }),
    move(1, 'DecreePower', { place, power: sometimes(power), reason }),
    move(4, 'EmpowerLair', {
      character: fc.constant('archmage'),
      place: fc.constant('caldera'),
      source: fc.constantFrom('fire', 'fire', 'law'),
      allies: fc.constant(['priest', 'mage']),
      creaturesServe: fc.constant(true),
      workshop: between(20_000, 60_000),
    }),
    move(4, 'Reside', { character, place, zone }),
    move(1, 'ResideInSinkhole', { character, place }),
    move(1, 'ResideInPinnacle', { character, place }),
    move(2, 'LeavePlace', { character: fc.constantFrom('priest', 'mage', 'archmage') }),
    move(1, 'PauseExposure', { character }),
    move(1, 'ResumeExposure', { character }),
    move(1, 'InterruptActivity', { character }),
    move(1, 'RevealPlace', { place }),
    move(1, 'UpdatePlace', { place, area: between(100, 9000), reason }),
    move(1, 'UpdatePlace', {
      place: fc.constant('barrow'),
      name: sometimes(fc.constant('Cairn')),
      hidden: fc.boolean(),
      reason,
    }),
  ],
  secret: { text: /oubliette|risesAt|arrivesAt|leavesAt/i, revealedBy: ['RevealPlace'] },
  covers: (name) => namesIn(places).includes(name),
  rareEvents: ['DarknessGathered', 'DarknessLifted', 'LairRitualHalted', 'LairRitualResumed'],
  check(game) {
    for (const id of PLACES) {
      const { kind, fringe, modifiers, dead, creatures, undead, ...view }: any = game.view(Place, id);
      expect([kind, fringe.kind]).toEqual([
        modifiers.core[0]?.kind ?? null,
        modifiers.fringe[0]?.kind ?? null,
      ]);
      expect(Math.min(dead.count, creatures.hitDice, undead)).toBeGreaterThanOrEqual(0);
      expect(dead.tookHold && view.shrines.value >= view.shrines.needed).toBe(false);
      const moments = [...view.abatements, ...view.corpses, ...view.incursions, ...view.elementals].map(
        ({ until, risesAt, arrivesAt, leavesAt }) => until ?? risesAt ?? arrivesAt ?? leavesAt ?? Infinity,
      );
      expect(Math.min(...moments)).toBeGreaterThan(game.time);
    }
  },
};
