import { describe, expect, it } from '@jest/globals';
import { lanterns } from '../lanterns.fixture.js';
import { range } from '../model/table-rows.js';
import { storedWorldOf } from '../testing/forecast.js';
import { checkForecasts, forecastOf, JUDGE, Tabletop } from '../testing/index.js';
import { seededDice } from '../dice.js';
import { diceOfRun } from './dice.js';
import { forecast } from './forecast.js';
import { readQuestion, type Question } from './question.js';
import { Distribution } from './spread.js';

function cave(): Tabletop {
  const game = new Tabletop(lanterns);
  game.send('Dig', { id: 'grotto', dripsAt: 25 });
  game.send('Arrive', { id: 'ann', every: 10 });
  game.send('Arrive', { id: 'bo', every: 7 });
  game.send('Enter', { character: 'ann', cave: 'grotto' });
  return game;
}

const ask = (body: object, game = cave()): Promise<any> =>
  forecastOf(game, { by: 100, runs: 2, watch: ['characters/ann/cave'], ...body });

describe('a forecast', () => {
  it('sends its commands, and then gives a point at the end of each step', async () => {
    const game = cave();
    const commands = [
      { command: 'Arrive', body: { id: 'cy' } },
      { command: 'AdvanceTime', body: { by: 5 } },
      { command: 'Enter', body: { character: 'cy', cave: 'grotto' } },
    ];
    const points = (shares: object) => [38, 71, 105].map((time) => ({ time, shares }));
    expect(
      await ask({ commands, steps: 3, seed: 'x', watch: ['characters/cy/cave', 'characters/bo/cave'] }, game),
    ).toEqual({
      runs: 2,
      seed: 'x',
      position: game.log.length,
      series: [
        { watch: 'characters/cy/cave', points: points({ grotto: 1 }) },
        { watch: 'characters/bo/cave', points: points({ null: 1 }) },
      ],
      refused: [],
    });
  });

  it('follows every timer of a ruleset that does not say what changes what', async () => {
    const sizes = await checkForecasts(cave(), { by: 100, runs: 3 });
    expect(sizes.get('character/ann')).toBe(3);
  });

  it('tells how far it has come, and stops when its pause throws', async () => {
    const game = cave();
    const question = readQuestion(game.setup, JUDGE, {
      by: 100,
      runs: 4,
      watch: ['caves/grotto/id'],
    }) as Question;
    const heard = new Set<number>();
    const pause = async (progress: number) => {
      heard.add(progress);
      if (progress === 0.5) throw new Error('Stopped');
    };
    const forecasting = { setup: game.setup, stored: storedWorldOf(game), seed: 'x', pause };
    await expect(forecast(question, forecasting)).rejects.toThrow('Stopped');
    expect([...heard]).toEqual([0, 0.25, 0.5]);
  });
});

describe('a forecast is refused', () => {
  const enter = (body: object) => ({ commands: [{ command: 'Enter', body }] });

  it.each([
    [{ watch: [] }, 'invalid-request', 'watch must be a list of 1 to 100'],
    [{ watch: ['ann'] }, 'invalid-request', 'watch.0 must be a list, an id and a field'],
    [{ watch: ['people/ann/name'] }, 'invalid-request', 'must begin with one of characters, caves'],
    [
      { watch: ['characters/ann'] },
      'invalid-request',
      'must name a single value: after a character, add id, name, cave',
    ],
    [
      { watch: ['characters/ann/age'] },
      'invalid-request',
      'names "age", which a character lacks (use id, name, cave, labels, erased)',
    ],
    [{ watch: ['characters/ann/constructor'] }, 'invalid-request', 'names "constructor"'],
    [{ watch: ['characters/ann/name/length'] }, 'invalid-request', 'names "length", which "name" lacks.'],
    [{ watch: ['characters/anne/name'] }, 'not-found', 'There is no character "anne"'],
    [
      { commands: [{ command: 'Dance' }] },
      'invalid-request',
      'commands.0.command must be a command of the ruleset',
    ],
    [{ commands: [{ command: 'RevealSeed' }] }, 'invalid-request', 'commands.0.command cannot be RevealSeed'],
    [enter({ character: 'bo' }), 'invalid-request', 'commands.0.body.cave is required'],
    [
      enter({ character: 'bo', cave: 'pit' }),
      'not-found',
      'Act 1 of the forecast is refused: There is no cave "pit"',
    ],
    [{ commands: [{ command: 'Peer', body: { at: 'bo' } }] }, 'dazzled', 'Act 1 of the forecast is refused'],
    [{ by: { years: 100_001 } }, 'invalid-request', 'by goes past the end of the clock'],
    [{ runs: 10_001 }, 'invalid-request', 'runs must be a whole number from 1 to 10000'],
    [{ steps: 1000, watch: Array(3).fill('caves/grotto/id') }, 'too-large', '3,000 points'],
    [{ by: 10_000, runs: 10_000 }, 'too-large', 'each of these 10,000 runs has more than 2,000'],
  ])('for %j', async (body, code, detail) => {
    expect(await ask(body)).toMatchObject({ code, detail: expect.stringContaining(detail) });
  });

  it('when it depends on too much of the world, before that is read', async () => {
    const game = cave();
    const timed = async (limit: number) => range(0, limit).map((number) => `character/c${number}`);
    const stored = { ...storedWorldOf(game), timed, entries: () => Promise.reject(new Error('Read')) };
    expect(await forecastOf(game, { by: 1, watch: ['caves/grotto/id'] }, stored)).toMatchObject({
      code: 'too-large',
      detail: expect.stringContaining('more than 25,000'),
    });
  });
});

it('gives each run dice of its own, which are not those of a world with that seed', () => {
  const address = { stream: 'character/ann', version: 1, purpose: 'flicker', index: 0 };
  const dice = [
    seededDice('seed'),
    diceOfRun('other', 0),
    ...range(0, 9).map((run) => diceOfRun('seed', run)),
  ];
  expect(new Set(dice.map((each) => each(address, 2 ** 32))).size).toBe(dice.length);
});

it('takes the mean and the percentiles from the runs that show a number', () => {
  const spread = new Distribution();
  for (const value of [...range(1, 20).reverse(), null, null, null, null, '__proto__']) spread.add(value);
  const { shares, ...figures } = spread.pointAt(7, 25);
  expect(figures).toEqual({ time: 7, mean: 10.5, p5: 1, p50: 10, p95: 19 });
  expect(Object.entries(shares).slice(-3)).toEqual([
    ['20', 0.04],
    ['null', 0.16],
    ['__proto__', 0.04],
  ]);
});
