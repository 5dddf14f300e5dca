import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, range } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Game, gap } from '../tabletop.fixture.js';

const NEGATED = { complexity: [1, 1], save: [1] };
const text = (sheet: any) => sheet.corruptions[0].marks.text;

function afflicted(chart: string, total: number, rolls: object = {}, sheet: object = {}): Game {
  const game = new Game(sheet);
  game.corrupt(chart, total, rolls);
  return game;
}

describe('the charts', () => {
  it.each([
    [
      'benign',
      'worse worse forgotten places-exchanged monster-summoned rebound uncancellable burst reversed doors-open swoon swoon',
    ],
    ['minor', 'worse worse pustules long-leg eyes lesions ears chills disfigured hair wounded wounded'],
    [
      'major',
      'worse nosferatu second-face consumption corpulence crackling height demonic-taint forked-tongue horns unearthly-skin unearthly-skin',
    ],
    [
      'greater',
      'annihilated soul-claimed decay bestial-head tentacle-limbs face-tentacles third-eye crab-claw beak transformation tail tail',
    ],
  ])('give each %s result, from a total of 0 to 11, after a negated spell', (chart, expected) => {
    const depth = ['benign', 'minor', 'major', 'greater'].indexOf(chart);
    const results = range(0, 11).map((total) => {
      const corruption = [...Array(depth).fill(1), total + 3];
      return new Game().cast('haste', { ...NEGATED, corruption, variant: [1] }).corruption[depth].result;
    });
    expect(results.join(' ')).toBe(expected);
  });

  it.each([
    ['minor', 2, [2], 'face arms legs torso hands feet'],
    ['minor', 4, [], 'glow pink heat reptile'],
    ['minor', 6, [], 'pointed gone elephant donkey leaves'],
    ['minor', 9, [], 'white black gone end'],
    ['major', 7, [], 'claws cat goat wings'],
    ['major', 10, [], 'albino black transparent shimmering blue yellow ash fish bear reptile'],
    ['greater', 3, [], 'snake goat bull rat insect fish'],
    ['greater', 6, [], 'forehead palm chest back'],
    ['greater', 9, [], 'scales gills feathers webs'],
    ['greater', 10, [], 'scorpion snake demon hand spikes horse'],
  ])('give every variant of %s %i, on a die of just that size', (chart, total, first, variants) => {
    const words = variants.split(' ');
    words.forEach((word, index) => {
      expect(text(afflicted(chart, total, { variant: [...first, index + 1] }).after({ weeks: 1 }))).toContain(
        word,
      );
    });
    const rolls = { corruption: [total + 1], variant: [...first, words.length + 1] };
    expect(new Game().refused('RollCorruption', { spell: 'darkness', chart, rolls })).toBe('invalid-request');
  });

  it('have odds that agree with many rolls', () => {
    const game = new Game({ corruptionModifier: -4 });
    const body = { character: 'merlin', spell: 'cloudkill', chart: 'major' };
    const [odds, trials] = [game.odds('RollCorruption', body), game.trials('RollCorruption', body, 600)];
    expect(odds.annihilation).toBeCloseTo((9 / 20) ** 2, 12);
    expect(
      gap(trials, (each) => each.corruption.at(-1).result === 'annihilated', odds.annihilation),
    ).toBeLessThan(0.05);
  });

  it('stop at 100 corruptions on a sheet', () => {
    const game = new Game();
    range(1, 100).forEach(() => game.corrupt('major', 2));
    expect(game.refused('CastSpell', { spell: 'haste' })).toBe('too-many-corruptions');
  });
});

describe('benign corruption', () => {
  it('makes a spell unknowable until the next sunrise', () => {
    const game = new Game();
    game.advance({ hours: 6 });
    game.corrupt('benign', 2);
    expect(game.sheet().lostSpells).toEqual([{ spell: 'darkness', until: 30 * HOUR }]);
  });

  it('lets a lasting spell take hold beyond dismissal, and is rolled again for another', () => {
    const game = new Game();
    game.cast('polymorph', { ...NEGATED, corruption: [10] });
    expect(game.refused('DismissSpell', { spell: 'polymorph' })).toBe('out-of-control');
    expect(
      new Game().cast('eldritch missiles', { ...NEGATED, corruption: [9, 12] }).corruption,
    ).toMatchObject([{ result: 'doors-open' }]);
  });

  it('lays a spell that takes hold after all on its subjects', () => {
    const game = new Game();
    game.cast('haste', { ...NEGATED, corruption: [9] }, { subjects: ['morgana'] });
    expect(game.sheet('morgana').speedPercent).toBe(150);
  });

  it.each([5, 7])('turns the spell on its caster at %i, and not on its subject', (total) => {
    const wild = (spell: string) => {
      const game = new Game();
      game.cast(spell, { ...NEGATED, corruption: [total + 3] }, { subjects: ['morgana'] });
      expect(game.sheet('morgana')).toMatchObject({ fate: 'living', effects: [] });
      return game;
    };
    expect(wild('eldritch missiles').sheet().fate).toBe('dead');
    const game = wild('slowness');
    expect(game.refused('EndEffect', { spell: 'slowness' }, player('merlin'))).toBe('forbidden');
    expect([1, 1].map((turns) => game.after({ turns }).speedPercent)).toEqual([50, 100]);
  });

  it('knocks the caster out for 1d6 hours, or until woken', () => {
    const game = afflicted('benign', 10, { amount: [4] });
    expect(game.sheet().conditions).toEqual([{ condition: 'unconscious', until: 4 * HOUR }]);
    game.act('ReviveCharacter', { reason: 'A bucket of water' });
    expect(game.sheet().conditions).toEqual([]);
    expect(game.refused('ReviveCharacter', { reason: 'Another' })).toBe('nothing-to-revive');
  });
});

describe('minor corruption', () => {
  it('marks pustules, a long leg and a wound on the sheet', () => {
    expect(afflicted('minor', 2, { variant: [1] }).sheet().corruptions[0].marks.penalty).toBe(
      'social-checks',
    );
    expect(text(afflicted('minor', 3, { amount: [3] }).sheet())).toContain('3 inches');
    expect(afflicted('minor', 10).sheet()).toMatchObject({ damage: 5, corruptions: [] });
  });

  it('takes 1 from every roll that pink eyes make in daylight', () => {
    const game = afflicted('minor', 4, { variant: [2] });
    const body = { character: 'merlin', spell: 'haste' };
    expect(game.odds('CastSpell', body).modifiers).toEqual([]);
    game.advance({ hours: 6 });
    expect(game.odds('CastSpell', { ...body, daylight: false }).modifiers).toEqual([]);
    expect(game.odds('Counterspell', { ...body, against: 'morgana' }).countered).toBe(15 / 36);
    expect(game.cast('haste', { complexity: [2, 2], save: [10], corruption: [13] })).toMatchObject({
      outcome: 'negated',
      save: { saved: false },
      corruption: [{ total: 9 }],
    });
    expect(game.story()).toContain('Merlin failed a save against magic of 10, with 9.');
  });

  it('takes 1 from the complexity roll for each bout of chills, but cannot negate what the table never does', () => {
    const game = afflicted('minor', 7);
    game.corrupt('minor', 7);
    expect(game.cast('darkness', { complexity: [1, 1] })).toMatchObject({ total: 0, outcome: 'delayed' });
  });

  it('heals lesions in d4+1 weeks', () => {
    const game = afflicted('minor', 5, { amount: [2] });
    expect(game.after(21 * DAY - 1).corruptions).toHaveLength(1);
    expect(game.after(1).corruptions).toEqual([]);
  });

  it.each([
    ['fire', 'red', 0],
    ['cold', 'blue', 0],
    ['ambiguous', 'gaunt', -5],
  ])('of %s magic leaves a face %s', (energy, word, pounds) => {
    const game = new Game();
    game.send('DefineSpell', { name: 'Blast', level: 1, energy });
    game.act('RollCorruption', { spell: 'blast', chart: 'minor', rolls: { corruption: [9] } });
    expect([text(game.sheet()), game.sheet().body.pounds]).toEqual([expect.stringContaining(word), pounds]);
  });
});

describe('major corruption', () => {
  it('wastes a nosferatu by the month, and raises a vampire for the Judge decades later', () => {
    const game = afflicted('major', 1, { amount: [3, 2] });
    expect(range(1, 3).map(() => game.after({ months: 1 }).abilities.str)).toEqual([8, 6, 4]);
    expect(game.refused('CastSpell', { spell: 'haste' })).toBe('seemingly-dead');
    expect(game.after(20 * 360 * DAY - 1).fate).toBe('seemingly-dead');
    expect(game.after(1).fate).toBe('vampire');
    expect(game.refused('CastSpell', { spell: 'haste' }, player('merlin'))).toBe('forbidden');
    expect(game.cast('haste').outcome).toBe('immediate');
  });

  it('is undone by a cure, stages to come and all', () => {
    const game = afflicted('major', 1, { amount: [3, 2] });
    game.advance({ months: 2 });
    game.act('CureCorruption', { result: 'Nosferatu', reason: 'A miracle' });
    expect(game.after({ years: 70 })).toMatchObject({ fate: 'living', abilities: { str: 10 } });
    expect(game.refused('CureCorruption', { result: 'nosferatu', reason: 'Again' })).toBe('not-afflicted');
  });

  it('consumes weight and CON in a week, even into a coma', () => {
    const game = afflicted('major', 3, { amount: [10, 4] }, { abilities: { con: 3 } });
    expect(game.after({ days: 6 }).abilities.con).toBe(3);
    expect(game.after({ days: 1 })).toMatchObject({
      abilities: { con: 2 },
      body: { pounds: -14 },
      conditions: [{ condition: 'comatose' }],
    });
  });

  it('adds weight, and takes DEX and speed, in a month', () => {
    const game = afflicted('major', 4, { amount: [12, 1, 2, 3, 4, 5] });
    expect(game.after({ days: 29 }).body.pounds).toBe(0);
    expect(game.after({ days: 1 })).toMatchObject({ abilities: { dex: 9 }, body: { pounds: 27, speed: -1 } });
    game.act('UpdateCharacter', { reason: 'Training', abilities: { dex: 12 } });
    expect(game.sheet().abilities.dex).toBe(12);
  });

  it('crackles with the energy most often cast', () => {
    const game = new Game({ missile: 'lightning-bolt' }).castAndRest('eldritch missiles');
    expect(game.corrupt('major', 5).text).toContain('lightning');
  });

  it('changes height, and gives claws', () => {
    expect(afflicted('major', 6, { amount: [1] }).sheet().body.inches).toBe(-9);
    expect(afflicted('major', 7, { variant: [1] }).sheet().body.attacks).toEqual([
      { name: 'claws', damage: '1d6' },
    ]);
  });

  it('grows horns over six months', () => {
    const game = afflicted('major', 9);
    const seen = [0, 1, 1, 1, 2, 1].map(
      (months) => /ridge|bud|goat|bull/.exec(text(game.after({ months })))?.[0],
    );
    expect(seen).toEqual(['ridge', 'bud', 'bud', 'goat', 'goat', 'bull']);
  });
});

describe('greater corruption', () => {
  it('takes a caster who ceases to exist out of play, and leaves an elemental loose', () => {
    const game = new Game().castAndRest('conjuration of an elemental').castAndRest('haste');
    game.corrupt('greater', 0);
    expect(game.sheet()).toMatchObject({ retired: true, effects: [{ phase: 'rampaging' }] });
    expect(game.act('EndSpell', { spell: 'conjuration of an elemental' }).effects).toEqual([]);
  });

  it('gives a demon lord 3d6 hit points and 2 of every score', () => {
    expect(afflicted('greater', 1, { amount: [1, 2, 6] }).sheet()).toMatchObject({
      damage: 9,
      abilities: { str: 8, int: 8, wis: 8, dex: 8, con: 12, cha: 8 },
    });
  });

  it('rots 1d4 hit points a day, and stops at death', () => {
    const game = afflicted('greater', 2, {}, { hitPoints: 20 });
    expect(game.after({ years: 1000 }).fate).toBe('dead');
    const losses = game.recorded('DamageTaken');
    expect(losses.map(({ time }) => time / DAY)).toEqual(range(1, losses.length));
    for (const { data } of losses) expect(data.dice).toMatchObject([{ sides: 4, face: data.points }]);
    expect(game.sheet().damage).toBeLessThan(24);
  });

  it('is staved off for a day by magical healing alone', () => {
    const game = afflicted('greater', 2);
    game.act('HealCharacter', { points: 4 });
    expect(game.after({ days: 1 }).damage).toBeGreaterThan(0);
    range(1, 2).forEach(() => game.act('HealCharacter', { points: 4, magical: true }));
    expect(game.after({ days: 1 }).damage).toBe(0);
    expect(game.after({ days: 1 }).damage).toBeGreaterThan(0);
  });

  it('stands still in the dead, and goes on in the raised', () => {
    const game = afflicted('greater', 7, {}, { hitPoints: 5 });
    game.act('ReportAttack', { damage: 9 });
    expect(game.after({ years: 1 }).body.attacks).toEqual([]);
    expect(game.act('ReviveCharacter', { reason: 'Raise dead' })).toEqual({ damage: 4, fate: 'living' });
    expect(game.after({ days: 6 }).body.attacks).toEqual([]);
    expect(game.after({ days: 2 }).body.attacks).toEqual([{ name: 'crab claw', damage: '1d6' }]);
  });

  it('replaces a limb at random each month', () => {
    const game = afflicted('greater', 4, { variant: [4, 1, 2] });
    expect(range(1, 4).map(() => text(game.after({ months: 1 })))).toEqual([
      'Tentacles have replaced the right leg',
      'Tentacles have replaced the right leg and left arm',
      'Tentacles have replaced the right leg, left arm and left leg',
      'Every limb is a tentacle, past all hiding',
    ]);
  });

  it('grows 3d10 tentacles an inch a month, to 12', () => {
    const game = afflicted('greater', 5, { amount: [10, 5, 1] });
    expect(text(game.after({ months: 5 }))).toMatch(/^16 tentacles.* 5 inches/);
    expect(text(game.after({ years: 5 }))).toContain('12 inches');
  });

  it('grows a beak in 1d12 months', () => {
    const game = afflicted('greater', 8, { amount: [12] });
    expect(game.after({ months: 11 }).body.attacks).toEqual([]);
    expect(game.after({ months: 1 }).body.attacks).toEqual([{ name: 'bite', damage: '1d3' }]);
  });

  it.each([
    [1, { body: { attacks: [{ name: 'sting' }] } }],
    [3, { abilities: { dex: 11 } }],
    [5, { body: { attacks: [{ damage: '1d6' }] } }],
  ])('grows tail %i in 1d6 days', (variant, gained) => {
    const game = afflicted('greater', 10, { amount: [4], variant: [variant] });
    expect(game.after({ days: 3 })).not.toMatchObject(gained);
    expect(game.after({ days: 1 })).toMatchObject(gained);
  });
});

it('gives back a forgotten spell at the sunrise of the amended rules', () => {
  const game = new Game();
  game.corrupt('benign', 2);
  game.send('AmendRules', { options: { sunriseHour: 4 }, reason: 'Summer' });
  expect(game.after({ hours: 3 }).lostSpells).toEqual([{ spell: 'darkness', until: 4 * HOUR }]);
  expect(game.after({ hours: 1 }).lostSpells).toEqual([]);
});

it('numbers corruptions by counting, so that curing one leaves the others', () => {
  const game = new Game();
  for (const total of [7, 9]) game.corrupt('minor', total);
  game.act('CureCorruption', { result: 'hair', reason: 'A dye' });
  game.corrupt('minor', 6);
  expect(game.sheet().corruptions).toMatchObject([
    { number: 1, result: 'chills' },
    { number: 3, result: 'ears' },
  ]);
});
