import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { MOST_CORRUPTION } from '../characters/character.js';
import { PLACES_OF_POWER } from '../places/power.js';
import { Game, PEASANT, typesOf } from '../tabletop.fixture.js';

const HERMIT = { ...PEASANT, name: 'Hermit', abilities: { wis: 18 } };
const corruption = (game: Game) => game.sheet('hermit').corruption;

function living(source: string | undefined, rank: string, sheet = {}, choices = {}): Game {
  const game = new Game(choices).with({ ...HERMIT, ...sheet }).withPlace('home', source, rank);
  game.reside('hermit', 'home');
  return game;
}

function expectPointAfter(game: Game, seconds: number, change: number): void {
  const before = corruption(game);
  expect(game.sheet('hermit').exposure.nextPoint).toMatchObject({ at: game.time + seconds, change });
  game.advance(seconds - 1);
  expect(corruption(game)).toBe(before);
  game.advance(1);
  expect(corruption(game)).toBe(before + change);
}

describe('residence', () => {
  it.each([
    ['chaos', 'minor', 90, 1],
    ['chaos', 'major', 30, 1],
    ['chaos', 'supreme', 7, 1],
    ['law', 'minor', 90, -1],
    ['law', 'major', 30, -1],
    ['law', 'supreme', 7, -1],
  ])('in a place of %s, %s, changes corruption each %i days by %i', (source, rank, days, change) => {
    const game = living(source, rank, { corruption: 5 });
    expectPointAfter(game, days * DAY, change);
    expectPointAfter(game, days * DAY, change);
  });

  it('in an elemental place does nothing', () => {
    const { events } = living('fire', 'supreme', { corruption: 5 }).advance({ years: 10 });
    expect(events.map(({ type }) => type)).toEqual(['IncursionAverted', 'TimeAdvanced']);
  });

  it('records one event a point, at its own time', () => {
    const { events, result } = living('chaos', 'minor').advance({ years: 1 });
    expect(events.slice(0, -1).map(({ type, time, data }) => [type, time / DAY, data])).toEqual(
      [1, 2, 3, 4].map((total) => [
        'CorruptionGained',
        total * 90,
        { change: 1, total, cause: 'residence', place: 'home' },
      ]),
    );
    expect(result.digest).toMatchObject({ changes: { characters: { hermit: { corruptionGained: 4 } } } });
  });

  it('is counted by the world’s calendar, from the character’s own arrival', () => {
    const game = new Game({ calendar: { daysPerWeek: 10 } })
      .with(HERMIT)
      .withPlace('pit', 'chaos', 'supreme');
    game.advance({ days: 3 });
    game.reside('hermit', 'pit');
    expectPointAfter(game, 10 * DAY, 1);
  });

  it('makes one point of 45 days shadowed and, later, 15 days blighted', () => {
    const game = living('chaos', 'minor').withPlace('pit', 'chaos', 'major');
    game.advance({ days: 45 });
    expect(game.send('LeavePlace', { character: 'hermit' }, player('hermit')).result).toEqual({
      place: 'home',
    });
    game.advance({ years: 3 });
    expect(game.sheet('hermit')).toMatchObject({ residence: null, exposure: { sinkhole: 0.5 } });
    game.reside('hermit', 'pit');
    expectPointAfter(game, 15 * DAY, 1);
  });

  it('rounds a due time up, and keeps what is over', () => {
    const game = living('chaos', 'minor').withPlace('pit', 'chaos', 'supreme');
    game.advance(1);
    game.reside('hermit', 'pit');
    expectPointAfter(game, 7 * DAY, 1);
    game.reside('hermit', 'home');
    expectPointAfter(game, 90 * DAY - 1, 1);
  });

  it('keeps the fractions of sinkholes and pinnacles apart', () => {
    const game = living('chaos', 'major', { corruption: 5 }).withPlace('shrine', 'law', 'major');
    game.advance({ days: 20 });
    expect(typesOf(game.reside('hermit', 'shrine'))).toEqual(['ResidenceEnded', 'ResidenceBegan']);
    expectPointAfter(game, 30 * DAY, -1);
    game.reside('hermit', 'home');
    expectPointAfter(game, 10 * DAY, 1);
  });

  it('loses nothing by being taken up again', () => {
    const game = living('chaos', 'major');
    game.advance({ days: 20 });
    game.reside('hermit', 'home');
    expectPointAfter(game, 10 * DAY, 1);
  });

  it('follows the place’s rank, with one event for each resident affected', () => {
    const game = living(undefined, 'minor').with(
      { ...HERMIT, id: 'neighbour' },
      { ...HERMIT, id: 'stranger' },
    );
    game.reside('neighbour', 'home', 'fringe');
    game.send('InterDead', { place: 'home', count: 2500 });
    game.advance({ years: 1, days: 45 });
    const { events } = game.send('ErectAltar', { place: 'home', alignment: 'chaotic', value: 100 });
    expect(events.filter(({ type }) => type === 'ExposureChanged').map(({ stream }) => stream)).toEqual([
      'character/hermit',
    ]);
    expectPointAfter(game, 15 * DAY, 1);
    game.advance({ days: 30 });
    expect(['hermit', 'neighbour', 'stranger'].map((id) => game.sheet(id).corruption)).toEqual([2, 1, 0]);
  });

  it('shifts alignment and brings weaknesses, as any corruption does', () => {
    const game = living('chaos', 'supreme', { alignment: 'lawful' });
    game.advance({ weeks: 54 });
    expect(game.sheet('hermit').alignment).toBe('chaotic');
    expect(game.recorded('WeaknessGained')).toHaveLength(1);
  });

  it('stops in a sinkhole at the most that a character can hold', () => {
    const game = living('chaos', 'supreme', { kind: 'spellcaster', corruption: MOST_CORRUPTION - 1 });
    expect(game.advance({ years: 100 }).result.eventCount).toBe(2);
  });

  it.each(['dead', 'lost-in-time'])('does not work on the %s, whose fraction is kept', (kind) => {
    const game = living('chaos', 'major');
    game.advance({ days: 20 });
    game.rule('ImposeCondition', 'hermit', { kind });
    game.advance({ years: 1 });
    game.rule('CureCondition', 'hermit', { spell: 'wish' });
    expectPointAfter(game, 10 * DAY, 1);
  });

  it('follows an amended table from then on, and the past stands', () => {
    const game = living('chaos', 'minor');
    game.advance({ days: 135 });
    const rows = PLACES_OF_POWER.rows.map((row) => ({ ...row, pointEvery: row.pointEvery && 'month' }));
    game.send('AmendRules', { tables: { 'places-of-power': rows }, reason: 'Darker days' });
    expect(corruption(game)).toBe(1);
    expectPointAfter(game, 15 * DAY, 1);
    expectPointAfter(game, 30 * DAY, 1);
  });

  it('keeps the part served through a table that stops it, until that is reset', () => {
    const game = living('chaos', 'minor');
    game.advance({ days: 60 });
    const rows = PLACES_OF_POWER.rows.map((row) => ({ ...row, pointEvery: null }));
    game.send('AmendRules', { tables: { 'places-of-power': rows }, reason: 'A truce' });
    game.advance({ years: 1 });
    game.send('AmendRules', { resetTables: ['places-of-power'], reason: 'It is over' });
    expect(corruption(game)).toBe(0);
    expectPointAfter(game, 30 * DAY, 1);
  });

  it('ends with retirement', () => {
    const game = living('chaos', 'supreme');
    game.send('RetireCharacter', { character: 'hermit', reason: 'Died' });
    expect(game.advance({ years: 1 }).result.eventCount).toBe(1);
  });

  it.each([
    ['ResideInSinkhole', 'chaos', 'law', 'not-a-sinkhole'],
    ['ResideInPinnacle', 'law', 'chaos', 'not-a-pinnacle'],
  ])('by %s is only for a place of %s', (name, fit, unfit, code) => {
    const game = new Game().with(HERMIT).withPlace('fit', fit).withPlace('unfit', unfit).withPlace('plain');
    for (const place of ['unfit', 'plain'])
      expect(game.refusal(name, { character: 'hermit', place }).code).toBe(code);
    game.send(name, { character: 'hermit', place: 'fit' }, player('hermit'));
    expect(game.sheet('hermit').residence).toEqual({ place: 'fit', zone: 'core' });
  });
});

describe('a pinnacle’s fraction', () => {
  it('runs only while there is a point to lose', () => {
    const game = living('law', 'major', { corruption: 2 });
    expect(game.advance({ years: 99_000, days: 20 }).result.eventCount).toBe(3);
    game.corrupt('hermit', 1);
    expectPointAfter(game, 30 * DAY, -1);
  });

  it('waits while the character is Chaotic', () => {
    const game = living('law', 'major', { corruption: 35 });
    game.advance({ days: 10 });
    game.corrupt('hermit', 1);
    expect(game.advance({ years: 1 }).result.eventCount).toBe(1);
    game.update('hermit', { alignment: 'lawful' });
    expectPointAfter(game, 20 * DAY, -1);
  });
});

it('a pause keeps the fraction, wherever the character goes meanwhile', () => {
  const game = living('chaos', 'minor').withPlace('pit', 'chaos', 'major');
  game.advance({ days: 45 });
  game.send('PauseExposure', { character: 'hermit', reason: 'On holiday' });
  expect(game.send('PauseExposure', { character: 'hermit' }).events).toEqual([]);
  game.reside('hermit', 'pit');
  game.advance({ years: 5 });
  expect(game.sheet('hermit').exposure).toEqual({
    paused: true,
    sinkhole: 0.5,
    pinnacle: 0,
    nextPoint: null,
  });
  game.send('ResumeExposure', { character: 'hermit' });
  expectPointAfter(game, 15 * DAY, 1);
});
