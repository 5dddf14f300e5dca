import { describe, expect, it } from '@jest/globals';
import { chanceOf, range, seedCommitment, seededDice } from './index.js';
import { lanterns } from './lanterns.fixture.js';
import { Tabletop } from './testing/index.js';

describe('a seeded die', () => {
  // Computed with Python's hmac module. If one of these changes, every recorded world fails to verify.
  it.each([
    ['auran', 'character/baldur', 2, 'ceremony', 0, 20, 18],
    ['auran', 'character/baldur', 3, 'ceremony', 0, 20, 15],
    ['auran', 'character/baldur', 2, 'ceremony', 1, 20, 6],
    ['auran', 'character/baldur', 2, 'mishap', 0, 20, 20],
    ['auran', 'place/barrow', 2 ** 31 + 1, 'yearly', 0, 100, 10],
    ['', 'character/a', 1, 'weakness', 0, 10, 1],
    ['Zoë 🎲', 'character/a', 1, 'weakness', 0, 1_000_000, 642_143],
    ['x'.repeat(100), 'character/a', 1, 'weakness', 0, 1_000_000, 585_790],
  ])('of seed %j for %s v%d, %s %d, d%d shows %d', (seed, stream, version, purpose, index, sides, face) => {
    expect(seededDice(seed)({ stream, version, purpose, index }, sides)).toBe(face);
  });

  it('draws again when a word falls in the incomplete last lap', () => {
    const address = { stream: 'character/a', version: 8, purpose: 'huge', index: 0 };
    expect(seededDice('auran')(address, 2 ** 31 + 1)).toBe(1862957786);
  });

  const roll = (version: number, sides: number, index = 0) =>
    seededDice('fair')({ stream: 'character/a', version, purpose: 'test', index }, sides);

  function chiSquared(cells: number, faces: readonly number[]): number {
    const expected = faces.length / cells;
    const counts = range(1, cells).map((cell) => faces.filter((face) => face === cell).length);
    expect(counts.reduce((sum, count) => sum + count)).toBe(faces.length);
    return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  }

  // Each bound is the 99.9th percentile of chi-squared, with one degree of freedom fewer than the cells.
  it.each([
    [6, 20.52],
    [20, 43.82],
    [100, 148.23],
  ])('with %d sides favours no face', (sides, bound) => {
    const faces = range(1, 6000).map((version) => roll(version, sides));
    expect(chiSquared(sides, faces)).toBeLessThan(bound);
  });

  it('tells nothing of the die rolled with it', () => {
    const pairs = range(1, 3600).map((version) => (roll(version, 6) - 1) * 6 + roll(version, 6, 1));
    expect(chiSquared(36, pairs)).toBeLessThan(66.62);
  });

  it('has no modulo bias, which would give the lowest third of this die half of the rolls', () => {
    const thirds = range(1, 3000).map((version) => Math.ceil(roll(version, 3 * 2 ** 30) / 2 ** 30));
    expect(chiSquared(3, thirds)).toBeLessThan(13.82);
  });
});

it('commits to a seed as `printf "pepper\\nauran" | sha256sum` does', () => {
  expect(seedCommitment('auran', 'pepper')).toBe(
    'f64eacc6a16422e5a9473f8348d50634b7d72ebe1d1396b95ec7afec197e7afd',
  );
});

describe('the dice of a command', () => {
  function game() {
    const table = new Tabletop(lanterns, { seed: 'auran' });
    table.send('Arrive', { id: 'ann' });
    table.send('Dig', { id: 'grotto' });
    return table;
  }
  const entry = { character: 'ann', cave: 'grotto' };
  const rolled = (index: number) => ({
    purpose: 'stumble',
    sides: 6,
    face: seededDice('auran')({ stream: 'character/ann', version: 2, purpose: 'stumble', index }, 6),
    given: false,
  });

  it('are recorded by the event whose address they have', () => {
    expect(game().send('Enter', entry).events).toMatchObject([
      { stream: 'character/ann', version: 2, data: { dice: [rolled(0), rolled(1)] } },
    ]);
  });

  it('are the Judge’s as far as those go, and the rest fall as they would have', () => {
    const { events } = game().send('Enter', { ...entry, rolls: { stumble: [4] } });
    expect(events[0].data.dice).toEqual([{ purpose: 'stumble', sides: 6, face: 4, given: true }, rolled(1)]);
  });

  it('leave out given ones that are not needed', () => {
    const { events } = game().send('Enter', { ...entry, rolls: { stumble: [1, 2, 20] } });
    expect(events[0].data.dice).toMatchObject([{ face: 1 }, { face: 2 }]);
  });

  it.each([
    [{ stumble: [1, 7] }, 'rolls.stumble.1'],
    [{ stumble: [0] }, 'rolls.stumble.0'],
    [{ stumble: [1, 1, 21] }, 'rolls.stumble.2'],
    [{ stumble: 3 }, 'rolls.stumble'],
    [{ constructor: [1] }, 'rolls.constructor'],
    [[1], 'rolls'],
  ])('cannot be %j', (rolls, path) => {
    expect(game().refusal('Enter', { ...entry, rolls })).toMatchObject({
      code: 'invalid-request',
      extras: { errors: [{ path }] },
    });
  });
});

it('counts exact chances', () => {
  expect(chanceOf([6, 6], (a, b) => a + b === 7)).toBe(1 / 6);
  expect(chanceOf([20], (face) => face >= 8)).toBe(0.65);
});
