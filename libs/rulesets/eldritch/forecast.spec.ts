import { describe, expect, it } from '@jest/globals';
import { DAY, range, Refusal } from '@leyline/kernel';
import { checkForecasts, forecastOf } from '@leyline/kernel/testing';
import { storedWorldOf } from '../../kernel/testing/forecast.js';
import { Workbench } from './crafts/workbench.fixture.js';
import { byFiat, PRIEST, Site } from './places/site.fixture.js';
import { BALDUR, Game, PEASANT, RA_RAMSES } from './tabletop.fixture.js';

const RUNS = 2000;
const CLOCKED = { pacing: 'clocked' };

async function pointsOf(game: Game, watch: string, body: object): Promise<any[]> {
  const forecast = await forecastOf(game, { runs: RUNS, watch: [watch], ...body });
  if (forecast instanceof Refusal) throw new Error(forecast.detail);
  return forecast.series[0].points;
}

/** Within three and a half standard errors. */
function expectShare(share = 0, chance: number): void {
  expect(Math.abs(share - chance)).toBeLessThanOrEqual(3.5 * Math.sqrt((chance * (1 - chance)) / RUNS));
}

describe('a forecast agrees with the exact odds', () => {
  it('that 250 dead in 2,500 sq ft make a sinkhole within five years: 41%', async () => {
    const commands = [{ command: 'InterDead', body: { place: 'site', count: 250 } }];
    const points = await pointsOf(new Site(), 'places/site/kind', { commands, by: { years: 5 }, steps: 5 });
    points.forEach(({ shares }, year) => expectShare(shares.shadowed, 1 - 0.9 ** (year + 1)));
    expect(points[4].shares.shadowed).toBeCloseTo(0.41, 1);
  });

  it('of the corruption that this brings a resident, who comes only in the forecast', async () => {
    const game = new Site().with(BALDUR);
    game.at('InterDead', { count: 250 });
    const commands = [{ command: 'Reside', body: { character: 'baldur', place: 'site' } }];
    const [point] = await pointsOf(game, 'characters/baldur/corruption', { commands, by: { years: 3 } });
    expect(Object.keys(point.shares)).toEqual(['0', '4', '8']);
    expectShare(point.shares[8], 0.1);
    expectShare(point.shares[4], 0.09);
    expect(point).toMatchObject({ p5: 0, p50: 0, p95: 8, mean: 4 * point.shares[4] + 8 * point.shares[8] });
  });
});

describe('dice that were rolled ahead are thrown afresh, and what has passed stands', () => {
  it('for the daily saves of the Mad', async () => {
    const game = new Game().with({ ...BALDUR, saves: { spells: 15 }, weaknesses: { mad: 1 } });
    const bout = game.recorded('MadnessForeseen')[0].saves.length;
    const made = bout - 1;
    game.advance({ days: made });
    const points = await pointsOf(game, 'characters/baldur/conditions/length', { by: { days: 6 }, steps: 6 });
    let stillSane = 1;
    points.forEach(({ shares }, day) => {
      const failure = (15 - (20 - made - day) - 1) / 20;
      expectShare(shares[1], stillSane * failure);
      stillSane *= 1 - failure;
    });
  });

  it.each([
    [[1], [12]],
    [[100], []],
  ])('for a corpse, whether or not it was to rise: %j', async (rising, risingTime) => {
    const game = byFiat('chaos', 'minor');
    game.at('LeaveCorpse', { rolls: { rising, risingTime } });
    game.advance({ months: 6 });
    const points = await pointsOf(game, 'places/site/undead', { by: { months: 6 }, steps: 2 });
    expectShare(points[0].shares[1], 0.025 / 0.95);
    expectShare(points[1].shares[1], 0.05 / 0.95);
  });

  it('for each rank that has had its chance at a corpse', async () => {
    const game = byFiat('chaos', 'minor');
    game.at('LeaveCorpse', { rolls: { rising: [100] } });
    game.at('DecreePower', {
      reason: 'Fiat',
      power: { source: 'chaos', rank: 'major' },
      rolls: { rising: [100] },
    });
    const [point] = await pointsOf(game, 'places/site/undead', { by: { years: 1 } });
    expectShare(point.shares[1], 1 - 0.9 * 0.8);
  });

  it('for an incursion, whose next check can no longer come in the days gone by', async () => {
    const game = new Site();
    const rolls = { incursionDays: [2, 12], incursion: [100, 1] };
    game.at('DecreePower', { reason: 'Fiat', power: { source: 'fire', rank: 'supreme' }, rolls });
    game.advance(12 * DAY);
    const [point] = await pointsOf(game, 'places/site/elementals/length', { by: { days: 1 } });
    expectShare(point.shares[1], 0.5 * 0.8);
  });
});

describe('a forecast follows', () => {
  const followed = async (game: Game, stream: string, commands = [] as any[]) =>
    (await checkForecasts(game, { commands, by: { years: 2 }, runs: 4 })).get(stream);

  it('a resident and the place, and neither neighbours nor the rest of the world', async () => {
    const game = new Site().withPlace('elsewhere', 'chaos', 'supreme');
    game.at('InterDead', { count: 1250 });
    game.housing(...range(1, 5).map((number) => ({ ...BALDUR, name: `Here${number}` })));
    game.with(PEASANT).reside('peasant', 'elsewhere');
    const altar = { command: 'ErectAltar', body: { place: 'site', alignment: 'chaotic', value: 2500 } };
    expect(await followed(game, 'character/here1', [altar])).toBe(2);

    const stored = storedWorldOf(game);
    const read: string[] = [];
    const entries = (streams: readonly string[]) => (read.push(...streams), stored.entries(streams));
    await forecastOf(
      game,
      { by: { years: 5 }, runs: 5, watch: ['characters/here1/corruption'] },
      { ...stored, entries },
    );
    expect([read.includes('place/site'), read.filter((stream) => /elsewhere|peasant/.test(stream))]).toEqual([
      true,
      [],
    ]);
  });

  it('a blessing under way, which will reach the residents of its place', async () => {
    const game = byFiat('chaos', 'major', {}, CLOCKED).housing(PEASANT).with(PRIEST);
    game.act('BlessPlace', 'priest', { place: 'site', rolls: { ceremony: [20] } });
    expect(await followed(game, 'character/peasant')).toBe(4);
  });

  it('a spell under way that may leave a resident’s corpse in the place', async () => {
    const game = byFiat('chaos', 'major', {}, CLOCKED).housing(PEASANT);
    game.with({ ...BALDUR, level: 11, repertoire: ['death spell'] });
    game.cast('baldur', 'death spell', { subjects: ['peasant'] });
    expect(await followed(game, 'place/site')).toBe(4);
  });

  it('the purification of one whose trinket another holds', async () => {
    const game = new Workbench({}, CLOCKED).with(PEASANT);
    game.does('CreateTrinket', { spell: 'fear', rolls: { ceremony: [20], corruption: [10] } });
    game.advance({ years: 1 });
    game.does('GiveItem', { item: 'item-1', to: 'peasant', taken: true });
    game.update('ra-ramses', { stigma: 1 }).does('PurifyStigma');
    expect(await followed(game, 'character/peasant')).toBeGreaterThanOrEqual(3);
  });

  it.each(['find place of power', 'dowsing'])('%s, which may reveal a hidden place', async (spell) => {
    const game = new Site({}, CLOCKED).withPlace('barrow', 'chaos', 'major', { hidden: true });
    const effects = [{ kind: 'find-place', on: 'caster', miles: 12 }];
    game.send('DefineSpell', { name: 'Dowsing', level: 1, shade: 'white', effects });
    game.housing({ ...BALDUR, level: 11, repertoire: [spell] } as typeof BALDUR);
    for (const place of ['site', 'barrow']) game.send('LocatePlace', { place, east: 0, north: 0 });
    game.cast('baldur', spell);
    await followed(game, 'place/barrow');
    expect(await pointsOf(game, 'places/barrow/hidden', { by: { days: 1 }, runs: 1 })).toMatchObject([
      { shares: { false: 1 } },
    ]);
  });
});

it('goes on without a command that only some runs refuse, and says how many', async () => {
  const game = new Game().with({
    ...RA_RAMSES,
    level: 1,
    implements: { chthonic: 1 },
    repertoire: ['choking grip'],
  });
  const body = { character: 'ra-ramses', spell: 'choking grip' };
  const ceremony = { command: 'PerformCeremony', body };
  const { success } = game.odds('PerformCeremony', body) as any;
  const request = {
    commands: [ceremony, ceremony],
    by: 0,
    runs: RUNS,
    watch: ['characters/ra-ramses/stigma'],
  };
  const { refused }: any = await forecastOf(game, request);
  expect(refused).toContainEqual(
    expect.objectContaining({ index: 1, command: 'PerformCeremony', code: 'stigmatized' }),
  );
  expectShare(
    refused.reduce((sum: number, { share }: any) => sum + share, 0),
    1 - success,
  );
});
