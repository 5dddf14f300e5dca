import { describe, expect, it } from '@jest/globals';
import { DAY, range, TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { AT_ONCE, Game } from '../tabletop.fixture.js';

const ELEMENTAL = 'Conjuration of an Elemental';
const phases = ({ effects }: any) => effects.map(({ phase }: any) => phase).join();

describe.each([
  ['Eldritch Missiles', 3, 2, 3, 0],
  ['Phantasmal Forces', 2, 1, 3, 4],
  ['Darkness', 1, 1, 3, Infinity],
  ['Wizard Light', 1, 1, 3, Infinity],
  ['Detection', 2, 1, 3, 0],
  ['Concealment', 3, 2, 3, Infinity],
  [ELEMENTAL, 5, 3, 3, Infinity],
  ['Moving Terrain', 6, 3, 11, 0],
  ['Protection from Chaos', 3, 2, 3, Infinity],
  ['Levitate', 2, 1, 3, 6],
  ['Slowness', 3, 2, 3, 2],
  ['Haste', 3, 2, 3, 3],
  ['Polymorph', 4, 2, 3, Infinity],
  ['Confusion', 4, 2, 3, 1],
  ['Hallucinatory Terrain', 4, 2, 3, Infinity],
  ['Cloudkill', 5, 3, 3, Infinity],
  ['Anti-Magic Shell', 6, 3, 11, 6],
])('%s', (spell, complexity, conCost, level, turns) => {
  it(`needs level ${level}, costs ${conCost} CON and lasts ${turns} turns`, () => {
    expect(new Game({ level: level - 1 }).refused('CastSpell', { spell })).toBe('level-too-low');
    const game = new Game({ level });
    expect(game.cast(spell)).toMatchObject({ outcome: 'immediate', complexity, conCost, duration: 30 });
    expect(game.sheet().abilities.con).toBe(14 - conCost);
    expect(game.sheet().effects).toHaveLength(turns > 0 ? 1 : 0);
    expect(game.after({ years: 1 }).effects).toHaveLength(turns === Infinity ? 1 : 0);
    expect(game.recorded('SpellEnded').map(({ time }) => time / TURN)).toEqual(
      turns > 0 && turns < Infinity ? [turns] : [],
    );
  });
});

it('times spells in the world’s own turn', () => {
  const game = new Game({}, { options: { secondsPerTurn: 60 } });
  game.cast('haste');
  expect(game.sheet().effects[0].until).toBe(180);
});

it('reports the figures of the caster’s own missile, and the strength of a detection', () => {
  expect(new Game().cast('eldritch missiles')).toMatchObject({ energy: 'fire', figures: { range: 24 } });
  expect(new Game({ missile: 'Lightning Bolt' }).cast('eldritch missiles').figures).toEqual({
    range: 24,
    width: 0.75,
    length: 6,
  });
  expect(new Game().cast('detection').figures).toEqual({ piercesUpToLevel: 11 });
});

it.each(['slowness', 'haste', 'confusion'])('casts %s on 20 figures at most', (spell) => {
  const game = new Game();
  expect(game.refused('CastSpell', { spell, targets: 21 })).toBe('too-many-figures');
  expect(game.cast(spell, AT_ONCE, { targets: 20 }).targets).toBe(20);
});

it('keeps 50 spells in effect at most', () => {
  const game = new Game();
  game.send('DefineSpell', { name: 'Light', level: 1, turns: 6 });
  range(1, 50).forEach(() => game.cast('light'));
  expect(game.refused('CastSpell', { spell: 'light' })).toBe('too-many-effects');
});

describe('darkness', () => {
  it('falls over three turns, and lifts in reverse once its caster is attacked', () => {
    const game = new Game();
    game.cast('darkness');
    expect([0, 1, 1, 50].map((turns) => phases(game.after({ turns })))).toEqual([
      'gathering',
      'dim',
      'dark',
      'dark',
    ]);
    game.act('ReportAttack');
    expect(game.refused('DismissSpell', { spell: 'darkness' })).toBe('not-in-effect');
    expect([0, 1, 1].map((turns) => phases(game.after({ turns })))).toEqual(['lingering', 'lifting', '']);
  });

  it.each([
    [0, ''],
    [1, 'lifting'],
  ])('that is dismissed after %i turns goes back only as far as it came', (turns, left) => {
    const game = new Game();
    game.cast('darkness');
    game.advance({ turns });
    expect(phases(game.act('DismissSpell', { spell: 'darkness' }))).toBe(left);
  });
});

describe('elementals', () => {
  it('come one of each kind, djinn and efreet aside', () => {
    const game = new Game();
    const conjure = (element?: string) => game.castAndRest(ELEMENTAL, { element }).advance({ days: 3 });
    conjure('Fire');
    expect(game.refused('CastSpell', { spell: ELEMENTAL, element: 'fire' })).toBe('elemental-exists');
    [undefined, undefined, undefined, 'djinn', 'djinn', 'efreet', 'efreet'].forEach((each) => conjure(each));
    expect(
      game
        .sheet()
        .effects.map(({ element }: any) => element)
        .join(),
    ).toBe('fire,air,earth,water,djinn,djinn,efreet,efreet');
    expect(game.refused('CastSpell', { spell: ELEMENTAL })).toBe('elemental-exists');
    game.act('EndSpell', { spell: ELEMENTAL, element: 'earth' });
    expect(game.cast(ELEMENTAL).element).toBe('earth');
  });

  it('turn on a conjurer who is attacked, and on the nearest figure once the conjurer is dead', () => {
    const game = new Game({ hitPoints: 10 }).castAndRest(ELEMENTAL);
    game.act('ReportAttack', { damage: 9 });
    expect(phases(game.sheet())).toBe('hostile');
    expect(game.refused('DismissSpell', { spell: ELEMENTAL })).toBe('out-of-control');
    expect(game.act('ReportAttack', { damage: 1 })).toEqual({ damage: 10, fate: 'dead' });
    expect(phases(game.sheet())).toBe('rampaging');
  });

  it('that arrive late rampage if the conjurer has died', () => {
    const game = new Game();
    game.cast(ELEMENTAL, { complexity: [3, 3] });
    game.act('ReportAttack', { killed: true });
    expect(phases(game.after({ rounds: 1 }))).toBe('rampaging');
  });

  it('that arrive late rampage if the conjurer seems to have died', () => {
    const game = new Game();
    game.corrupt('major', 1, { amount: [1, 1] });
    game.advance(30 * DAY - 1);
    game.cast(ELEMENTAL, { complexity: [3, 3] });
    expect(phases(game.after({ rounds: 1 }))).toBe('rampaging');
  });

  it('are no part of another spell', () => {
    expect(new Game().refused('CastSpell', { spell: 'haste', element: 'air' })).toBe('invalid-request');
  });
});

it('lets a cloudkill drift while its caster does not concentrate', () => {
  const game = new Game().castAndRest('cloudkill');
  expect([false, true].map((concentrating) => phases(game.act('SteerCloudkill', { concentrating })))).toEqual(
    ['drifting', 'active'],
  );
  game.corrupt('benign', 10);
  expect(phases(game.sheet())).toBe('drifting');
  expect(game.refused('SteerCloudkill', { concentrating: true })).toBe('unconscious');
});

it('lets a delayed cloudkill drift from a caster who has passed out', () => {
  const game = new Game();
  game.cast('cloudkill', { complexity: [3, 3] });
  game.corrupt('benign', 10);
  expect(phases(game.after({ rounds: 1 }))).toBe('drifting');
});

it('lets no magic through an anti-magic shell', () => {
  const game = new Game().castAndRest('anti-magic shell');
  expect(game.refused('CastSpell', { spell: 'haste' })).toBe('shelled');
  expect(game.refused('Counterspell', { against: 'morgana', spell: 'haste' })).toBe('shelled');
  expect(game.refused('Counterspell', { character: 'morgana', against: 'merlin', spell: 'levitate' })).toBe(
    'shelled',
  );
  expect(game.cast('levitate').outcome).toBe('immediate');
});

it('takes an ordinary spell with targets, in a shell, for one that is aimed outside', () => {
  const game = new Game().castAndRest('anti-magic shell');
  game.send('DefineSpell', { name: 'Dart', level: 1 });
  for (const aim of [{ targets: 1 }, { subjects: ['morgana'] }])
    expect(game.refused('CastSpell', { spell: 'dart', ...aim })).toBe('shelled');
  expect(game.cast('dart', AT_ONCE, { subjects: ['merlin'] }).outcome).toBe('immediate');
});

it('lets EndEffect end a spell as DismissSpell does', () => {
  const game = new Game().castAndRest('darkness').castAndRest(ELEMENTAL);
  game.advance({ turns: 2 });
  game.act('EndEffect', { spell: 'darkness' }, player('merlin'));
  game.act('ReportAttack');
  expect(phases(game.sheet())).toBe('lingering,hostile');
  for (const spell of ['darkness', ELEMENTAL])
    expect(game.refused('EndEffect', { spell }, player('merlin'))).toBe('forbidden');
  game.act('EndEffect', { spell: ELEMENTAL });
  expect(phases(game.sheet())).toBe('lingering');
});

it('ends the spells of a caster who retires', () => {
  const game = new Game().castAndRest('darkness');
  game.act('RetireCharacter', { reason: 'Gone to Avalon' });
  expect(game.sheet().effects).toEqual([]);
});
