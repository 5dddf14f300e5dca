import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { Game, RA_RAMSES } from '../tabletop.fixture.js';

const YEAR = 360 * DAY;
const site = (area: number, choices = {}) =>
  new Game(choices).withPlace('site', undefined, undefined, { area });
const at = (game: Game, name: string, body: object): any =>
  game.send(name, { place: 'site', ...body }).result;
const altar = (game: Game, alignment: string, value: number) => at(game, 'ErectAltar', { alignment, value });
const zones = (game: Game) => [game.place('site').kind, game.place('site').fringe.kind];

/** As many as there are square feet, so that the first yearly roll is sure. */
function takeHold(game: Game, ...presences: ('dead' | 'creatures')[]): Game {
  const { area } = game.place('site');
  if (presences.includes('dead')) at(game, 'InterDead', { count: area });
  if (presences.includes('creatures')) at(game, 'SettleCreatures', { hitDice: area });
  game.advance({ years: 1 });
  return game;
}

describe('the 18 places of power', () => {
  function effects(source: string, rank: string, shade: string, types: string[], sheet = {}) {
    const game = new Game().withPlace('site', source, rank);
    game.send('DefineSpell', { name: 'Trial', level: 1, shade, types });
    game
      .with({ ...RA_RAMSES, alignment: 'lawful', repertoire: ['trial'], ...sheet })
      .reside('ra-ramses', 'site');
    const { target, needed, effectLevel } = game.perform('ra-ramses', 'trial', {});
    return { kind: game.place('site').kind, bonus: target - 2 - needed, effectLevel, target };
  }

  const ranks = (source: string, names: string) =>
    names
      .split(' ')
      .map((kind, index) => ({ kind, source, rank: ['minor', 'major', 'supreme'][index], bonus: index + 1 }));

  it.each(ranks('chaos', 'shadowed blighted forsaken'))('$kind', ({ kind, rank, bonus }) => {
    expect(effects('chaos', rank, 'black', [])).toEqual({ kind, bonus, effectLevel: 11, target: 2 });
    expect(effects('chaos', rank, 'grey', [])).toMatchObject({ bonus: 0, effectLevel: 9 });
    expect(effects('chaos', rank, 'grey', ['necromancy'])).toMatchObject({ bonus, effectLevel: 9 });
    expect(effects('chaos', rank, 'white', [])).toMatchObject({
      bonus: 0,
      effectLevel: rank === 'supreme' ? 7 : 9,
    });
  });

  it.each(ranks('law', 'illuminated hallowed sacrosanct'))('$kind', ({ kind, rank, bonus }) => {
    const isSupreme = rank === 'supreme';
    expect(effects('law', rank, 'white', [])).toEqual({ kind, bonus, effectLevel: 11, target: 2 });
    expect(effects('law', rank, 'white', [], { alignment: 'neutral' })).toMatchObject({
      bonus: 0,
      effectLevel: 11,
    });
    expect(effects('law', rank, 'grey', [])).toMatchObject({ bonus: isSupreme ? 3 : 0, effectLevel: 9 });
    expect(effects('law', rank, 'black', [])).toMatchObject({
      bonus: isSupreme ? 3 : 0,
      effectLevel: isSupreme ? 7 : 9,
    });
  });

  it.each([
    ...ranks('air', 'gusting roaring howling'),
    ...ranks('earth', 'resilient enduring unbreakable'),
    ...ranks('fire', 'smoldering flaming blazing'),
    ...ranks('water', 'azure cerulean ultramarine'),
  ])('$kind', ({ kind, source, rank, bonus }) => {
    const other = source === 'air' ? 'fire' : 'air';
    expect(effects(source, rank, 'grey', [source])).toEqual({ kind, bonus, effectLevel: 11, target: 2 });
    expect(effects(source, rank, 'grey', [other, source])).toMatchObject({ bonus, effectLevel: 11 });
    expect(effects(source, rank, 'grey', [other])).toMatchObject({
      bonus: 0,
      effectLevel: rank === 'supreme' ? 7 : 9,
    });
    expect(effects(source, rank, 'black', ['death'])).toMatchObject({ bonus: 0, effectLevel: 9 });
  });

  it('never take an effect below 1st level', () => {
    expect(effects('chaos', 'supreme', 'white', [], { level: 2 }).effectLevel).toBe(1);
  });
});

describe('the yearly chance', () => {
  it('is 1% for 25 graves in a cemetery 50 feet square', () => {
    expect(at(site(2500), 'InterDead', { count: 25 }).dead.yearlyChance).toBe(1);
  });

  it('is 8% for the five million dead of Wadi Al Salam', () => {
    expect(at(site(64_000_000), 'InterDead', { count: 5_000_000 }).dead.yearlyChance).toBe(8);
  });

  it('is 2% for the aerie of the roc Majid, rolled each year until it is illuminated', () => {
    const game = site(2500);
    at(game, 'SettleCreatures', { hitDice: 36 });
    game.advance({ years: 100_000 });
    const rolls = game.log.filter(({ type }) => type === 'YearlyRollMade');
    expect(rolls.length).toBeGreaterThan(1);
    rolls.forEach(({ time, data }, index) => {
      const isLast = index === rolls.length - 1;
      expect([time, data.chance, data.tookHold, Number(data.roll) <= 2]).toEqual([
        (index + 1) * YEAR,
        2,
        isLast,
        isLast,
      ]);
    });
    expect(game.place('site')).toMatchObject({
      kind: 'illuminated',
      coreArea: 2500,
      creatures: { nextRollAt: null },
    });
  });

  it('is first rolled a year after the source began, for all who have come since', () => {
    const game = site(100);
    game.advance({ days: 10 });
    at(game, 'InterDead', { count: 1 });
    game.advance({ days: 359 });
    at(game, 'InterDead', { count: 500 });
    expect(game.place('site').kind).toBeNull();
    expect(game.advance({ days: 1 }).result.digest).toMatchObject({
      changes: { places: { site: { kind: 'shadowed' } } },
    });
    expect(game.recorded('YearlyRollMade')).toMatchObject([
      { presence: 'dead', chance: 100, tookHold: true },
    ]);
  });
});

describe('sources', () => {
  it.each([
    ['chaotic', 'shadowed'],
    ['lawful', 'illuminated'],
  ])('a %s altar of 10,000 gp makes 10,000 square feet %s at once', (alignment, kind) => {
    const game = site(40_000);
    expect(altar(game, alignment, 10_000)).toMatchObject({ kind, coreArea: 10_000, fringe: { kind: null } });
    expect(at(game, 'DestroyAltar', { alignment })).toMatchObject({ kind: null, power: null });
  });

  it('altars add up, to cover the whole place but not to raise its rank', () => {
    const game = site(200);
    altar(game, 'chaotic', 100);
    expect(zones(game)).toEqual(['shadowed', null]);
    altar(game, 'chaotic', 100);
    expect(zones(game)).toEqual(['shadowed', 'shadowed']);
  });

  it('an altar among the restless dead blights the overlap, and each must be dealt with alone', () => {
    const game = takeHold(site(1000), 'dead');
    expect(game.place('site').coreArea).toBe(5000);
    expect(altar(game, 'chaotic', 300)).toMatchObject({
      power: { source: 'chaos', rank: 'major' },
      coreArea: 300,
    });
    expect(zones(game)).toEqual(['blighted', 'shadowed']);
    expect(at(game, 'DestroyAltar', { alignment: 'chaotic' }).kind).toBe('shadowed');
  });

  it('an altar in an illuminated dwelling hallows the overlap', () => {
    const game = takeHold(site(1000), 'creatures');
    altar(game, 'lawful', 300);
    expect(zones(game)).toEqual(['hallowed', 'illuminated']);
  });

  it('Law and Chaos cancel rank for rank', () => {
    const game = takeHold(site(1000), 'dead');
    altar(game, 'lawful', 100);
    expect(zones(game)).toEqual([null, 'shadowed']);
    altar(game, 'chaotic', 500);
    expect(zones(game)).toEqual(['shadowed', 'shadowed']);
    expect(zones(takeHold(site(1000), 'dead', 'creatures'))).toEqual([null, 'shadowed']);
  });

  it.each([
    [[1000, 100], 'illuminated', 100],
    [[100, 1000], 'illuminated', 100],
    [[10_000, 100], 'hallowed', 100],
    [[100, 10_000], null, 100],
    [[1000, 1000], 'illuminated', 1000],
  ])(
    'with lawful and chaotic altars of %j gp, a dwelling’s outermost ring is %s',
    ([lawful, chaotic], fringe, coreArea) => {
      const game = takeHold(site(10_000), 'creatures');
      altar(game, 'lawful', lawful);
      expect(altar(game, 'chaotic', chaotic)).toMatchObject({
        kind: 'illuminated',
        fringe: { kind: fringe },
        coreArea,
      });
    },
  );

  it('decreed Law or Chaos overrides them all, so nothing is rolled', () => {
    const game = takeHold(new Game().withPlace('site', 'law', 'major'), 'dead', 'creatures');
    altar(game, 'chaotic', 100);
    expect(zones(game)).toEqual(['hallowed', 'hallowed']);
    expect(game.recorded('YearlyRollMade')).toEqual([]);
  });

  it('an altar, the dead and dwellers all work beside a decreed element', () => {
    const game = new Game().withPlace('site', 'fire', 'major');
    const powers = () =>
      ['core', 'fringe'].map((zone) => game.place('site').modifiers[zone].map(({ kind }: any) => kind));
    expect(altar(game, 'chaotic', 100).coreArea).toBe(100);
    expect(powers()).toEqual([['shadowed', 'flaming'], ['flaming']]);
    takeHold(game, 'dead');
    expect(powers()).toEqual([
      ['blighted', 'flaming'],
      ['shadowed', 'flaming'],
    ]);
    takeHold(game, 'creatures');
    expect(zones(game)).toEqual(['shadowed', 'shadowed']);
  });

  it('an altar in a furnace corrupts its residents, and each power aids its own magic', () => {
    const game = new Game()
      .withPlace('site', 'fire', 'major')
      .with({ ...RA_RAMSES, repertoire: ['animate dead', 'kindle flame'] });
    game.reside('ra-ramses', 'site');
    altar(game, 'chaotic', 2500);
    game.advance({ seasons: 1 });
    expect(game.sheet('ra-ramses').corruption).toBe(1);
    const bonus = (spell: string) =>
      game
        .perform('ra-ramses', spell, { ceremony: [20] })
        .modifiers.find(({ source }: any) => source === 'place').value;
    expect([bonus('animate dead'), bonus('kindle flame')]).toEqual([1, 2]);
  });

  it('leave the power that release 0.1.0 recorded as it is, until the place next changes', () => {
    const power = { source: 'fire', rank: 'minor' };
    const game = new Game().resume([
      {
        stream: 'place/site',
        type: 'PlaceCreated',
        data: { name: 'Site', area: 2500, hidden: false, kind: 'smoldering', power },
      },
      {
        stream: 'place/site',
        type: 'AltarErected',
        data: { alignment: 'chaotic', value: 2500, total: 2500 },
      },
    ]);
    expect(game.place('site')).toMatchObject({ kind: 'smoldering', modifiers: { core: [power] } });
    expect(at(game, 'OccupyPlace', {}).kind).toBe('shadowed');
  });

  it('residents alone make no dwelling', () => {
    const game = site(1).with({ ...RA_RAMSES, alignment: 'lawful' });
    game.reside('ra-ramses', 'site');
    expect(game.advance({ years: 1000 }).result.eventCount).toBe(1);
  });

  it.each([
    ['ErectAltar', { alignment: 'chaotic', value: 99 }, 'invalid-request'],
    ['ErectAltar', { alignment: 'neutral', value: 100 }, 'invalid-request'],
    ['DestroyAltar', { alignment: 'lawful' }, 'no-altar'],
    ['InterDead', { count: 0 }, 'invalid-request'],
    ['InterDead', { place: 'nowhere', count: 1 }, 'not-found'],
  ])('%s %j is refused as %s', (name, body, code) => {
    expect(site(100).refusal(name, { place: 'site', ...body }).code).toBe(code);
  });

  it.each([
    ['ErectAltar', { alignment: 'chaotic', value: 1e12 }],
    ['InterDead', { count: 1e9 }],
    ['SettleCreatures', { hitDice: 1e9 }],
  ])('%s cannot add up past its bound', (name, body) => {
    const game = site(100);
    at(game, name, body);
    expect(game.refusal(name, { place: 'site', ...body }).code).toBe('invalid-request');
  });
});
