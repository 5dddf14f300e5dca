import { expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { ARCHMAGE, byFiat, Site } from '../../places/site.fixture.js';
import { PEASANT } from '../../tabletop.fixture.js';

const ritual = (source: string, more: object = {}) => ({
  character: 'archmage',
  source,
  rolls: { research: [20] },
  ...more,
});

it('raises a lair through every rank, and then opens a gate', () => {
  const game = new Site().housing(ARCHMAGE);
  expect(game.at('EmpowerLair', ritual('fire', { rolls: { research: [11] } }))).toMatchObject({
    outcome: 'failure',
    needed: 12,
    cost: 4500,
    duration: 63 * DAY,
    gained: null,
  });
  for (const kind of ['smoldering', 'flaming', 'blazing']) {
    game.at('EmpowerLair', ritual('fire'));
    expect(game.site.kind).toBe(kind);
  }
  expect(game.at('EmpowerLair', ritual('fire', { rolls: { research: [20], save: [20] } })).gained).toBe(
    'gate',
  );
  expect(game.site.lairs).toEqual([{ source: 'fire', rank: 'supreme', gate: true }]);
  expect(game.refusalAt('EmpowerLair', ritual('fire'))).toBe('gate-open');
});

it('disintegrates a caster who fails the save, as the clock arrives', () => {
  const game = byFiat('law', 'supreme', {}, { pacing: 'clocked' }).housing(ARCHMAGE);
  game.at('EmpowerLair', ritual('law', { rolls: { research: [20], save: [1] } }));
  game.advance({ weeks: 9 });
  expect(game.recorded('CataclysmStruck')).toMatchObject([{ source: 'law' }]);
  expect(game.conditions('archmage')).toEqual(['dead']);
});

it.each([
  [false, 'gate'],
  [true, 'cataclysm'],
])('with sunlight %s, the save that a Nocturnal caster barely makes ends in a %s', (sunlight, gained) => {
  const nocturnal = { ...ARCHMAGE, weaknesses: { nocturnal: 1 } };
  const game = byFiat('fire', 'supreme').housing(nocturnal);
  const inShade = game.sheet('archmage').savesNeeded.spells;
  const body = { place: 'site', character: 'archmage', source: 'fire', sunlight };
  const { success, cataclysm } = game.odds('EmpowerLair', body);
  expect(Number(cataclysm) / Number(success)).toBeCloseTo((inShade - 1 + (sunlight ? 2 : 0)) / 20);
  expect(game.at('EmpowerLair', { ...body, rolls: { research: [20], save: [inShade] } }).gained).toBe(gained);
});

it('gives odds that trials bear out', () => {
  const game = byFiat('fire', 'supreme').housing(ARCHMAGE);
  const body = { place: 'site', character: 'archmage', source: 'fire' };
  const { success, cataclysm } = game.odds('EmpowerLair', body);
  const trials = game.trials('EmpowerLair', body, 400);
  expect(success).toBe(0.45);
  expect(trials.filter(({ gained }) => gained).length / 400).toBeCloseTo(0.45, 1);
  expect(trials.filter(({ gained }) => gained === 'cataclysm').length / 400).toBeCloseTo(
    Number(cataclysm),
    1,
  );
});

it('stacks a roaring aerie and a smoldering furnace, each with its own magic', () => {
  const game = new Site();
  const air = [1, 2, 3, 4, 5, 6].map(
    (level) =>
      game.send('DefineSpell', { name: `Wind ${level}`, level, shade: 'white', types: ['air'] }) &&
      `wind ${level}`,
  );
  game.housing({ ...ARCHMAGE, repertoire: [...ARCHMAGE.repertoire, ...air] });
  for (const source of ['air', 'fire', 'air']) game.at('EmpowerLair', ritual(source));
  expect(game.site).toMatchObject({
    kind: 'roaring',
    modifiers: { core: [{ kind: 'roaring' }, { kind: 'smoldering' }] },
  });
  expect(['wind 1', 'kindle flame'].map((spell) => game.cast('archmage', spell).effectLevel)).toEqual([
    16, 16,
  ]);
});

it('builds on the rank that a place has', () => {
  const game = new Site().altar('lawful').housing(ARCHMAGE);
  expect(game.at('EmpowerLair', ritual('law')).gained).toBe('major');
  expect(game.at('DestroyAltar', { alignment: 'lawful' }).kind).toBe('hallowed');
});

it.each([
  ['law', { alignment: 'neutral' }, 'requirements-unmet'],
  ['law', { weaknesses: { nocturnal: 1 } }, 'requirements-unmet'],
  ['chaos', { alignment: 'chaotic', weaknesses: { nocturnal: 4 } }, 'requirements-unmet'],
  ['fire', { repertoire: ARCHMAGE.repertoire.slice(1) }, 'requirements-unmet'],
  ['fire', { repertoire: [] }, 'not-in-repertoire'],
  ['fire', { level: 10 }, 'level-too-low'],
])('refuses a lair of %s to %j', (source, sheet, code) => {
  expect(new Site().housing({ ...ARCHMAGE, ...sheet }).refusalAt('EmpowerLair', ritual(source))).toBe(code);
});

it('takes no heed of a stranger who has been slain', () => {
  const game = new Site().housing(ARCHMAGE, PEASANT);
  game.rule('ImposeCondition', 'peasant', { kind: 'dead' });
  expect(game.at('EmpowerLair', ritual('law')).gained).toBe('minor');
});

it.each([
  [
    'moves in',
    (game: Site) => game.reside('peasant', 'site'),
    (game: Site) => game.act('LeavePlace', 'peasant'),
  ],
  [
    'has no sheet',
    (game: Site) => game.at('OccupyPlace'),
    (game: Site) => game.at('OccupyPlace', { occupied: false }),
  ],
])('waits for as long as a stranger who %s is there, and keeps the work done', (_, come, go) => {
  const game = new Site({}, { pacing: 'clocked' }).housing(ARCHMAGE).with(PEASANT);
  game.at('EmpowerLair', ritual('law'));
  game.advance({ weeks: 6 });
  come(game);
  game.advance({ weeks: 5 });
  expect([game.site.kind, game.sheet('archmage').activity]).toEqual([null, null]);
  expect(game.refusalAt('EmpowerLair', ritual('law'))).toBe('lair-occupied');
  go(game);
  expect(game.at('EmpowerLair', ritual('law')).completesAt).toBe((11 + 3) * 7 * DAY);
  game.advance({ weeks: 3 });
  expect([game.site.kind, game.recorded('ResearchConcluded').length]).toEqual(['illuminated', 1]);
  expect(game.at('EmpowerLair', ritual('law')).completesAt).toBe((14 + 9) * 7 * DAY);
});

it('goes on when an ally comes, and halts when a slain stranger is raised', () => {
  const game = new Site({}, { pacing: 'clocked' })
    .housing(ARCHMAGE, PEASANT)
    .with({ ...PEASANT, name: 'Page' });
  game.rule('ImposeCondition', 'peasant', { kind: 'dead' });
  game.at('EmpowerLair', ritual('law', { allies: ['page'] }));
  game.reside('page', 'site');
  expect(game.recorded('LairRitualHalted')).toEqual([]);
  game.act('ApplySpell', 'page', { spell: 'miracle', level: 14, subjects: ['peasant'] });
  expect(game.recorded('LairRitualHalted')).toEqual([{ source: 'law', caster: 'archmage', left: 63 * DAY }]);
});

it('needs a lair that is small enough, and empty of strangers', () => {
  expect(new Site({ area: 10_001 }).housing(ARCHMAGE).refusalAt('EmpowerLair', ritual('law'))).toBe(
    'lair-too-large',
  );
  const game = new Site({ area: 10_000 }).housing(ARCHMAGE, PEASANT);
  expect(game.refusalAt('EmpowerLair', ritual('law', { volume: 100_001 }))).toBe('lair-too-large');
  expect(game.refusalAt('EmpowerLair', ritual('law'))).toBe('lair-occupied');
  game.at('OccupyPlace');
  expect(game.refusalAt('EmpowerLair', ritual('law', { allies: ['peasant'] }))).toBe('lair-occupied');
  expect(game.at('EmpowerLair', ritual('law', { allies: ['peasant'], creaturesServe: true })).gained).toBe(
    'minor',
  );
});

it.each([
  [{}, 0],
  [{ memorialRule: 'howard' }, 1],
])('under the options %j, corrupts its caster by %i', (options, corruption) => {
  const game = new Site({}, { options }).housing(ARCHMAGE);
  game.at('EmpowerLair', ritual('fire'));
  expect(game.sheet('archmage').corruption).toBe(corruption);
});

it('is aided by a sacrosanct pinnacle', () => {
  const odds = byFiat('law', 'supreme')
    .housing(ARCHMAGE)
    .odds('EmpowerLair', { place: 'site', character: 'archmage', source: 'fire' });
  expect(odds).toMatchObject({ needed: 9, modifiers: [{ source: 'place', value: 3 }] });
});
