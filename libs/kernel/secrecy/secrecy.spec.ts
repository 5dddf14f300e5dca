import { describe, expect, it } from '@jest/globals';
import { Type } from '@sinclair/typebox';
import { idOf, nullable, showTo, type Sight } from '../index.js';
import { Bearer, Cave, lanterns } from '../lanterns.fixture.js';
import { JUDGE, player, SPECTATOR, Tabletop } from '../testing/index.js';
import { conceal, WITHHELD } from './conceal.js';

const ANN = player('ann');

function game(choices = {}) {
  const table = new Tabletop(lanterns, choices);
  table.send('Arrive', { id: 'ann' });
  table.send('Arrive', { id: 'bob', every: 7 });
  table.send('Dig', { id: 'grotto' });
  table.send('Dig', { id: 'lair', hidden: true });
  table.send('Enter', { character: 'ann', cave: 'lair' });
  return table;
}

describe('a reference to something hidden', () => {
  const cave = idOf(Cave);
  const inner = Type.Object({ cave, depth: Type.Integer() });

  it.each([
    ['makes a nullable field null', nullable(cave), 'lair', { field: null }],
    ['leaves an optional field out', Type.Optional(cave), 'lair', {}],
    ['leaves a list item out', Type.Array(cave), ['lair', 'grotto'], { field: ['grotto'] }],
    ['takes its object with it', nullable(inner), { cave: 'lair', depth: 1 }, { field: null }],
    ['takes every object that requires it', inner, { cave: 'lair', depth: 1 }, WITHHELD],
    [
      'leaves a map’s entry out',
      Type.Record(Type.String(), cave),
      { a: 'lair', b: 'grotto' },
      { field: { b: 'grotto' } },
    ],
    ['is denied in a shape unknown to the rule', Type.Tuple([cave]), ['lair'], WITHHELD],
    ['is denied in a value that fits no variant', nullable(inner), { cave: 'lair' }, { field: null }],
  ])('%s', (_, field, value, shown) => {
    expect(conceal(Type.Object({ field }), { field: value }, (_, id) => id === 'lair')).toEqual(shown);
  });
});

describe('a caller', () => {
  it('reads their own character in full, and of others what is public', () => {
    const table = game();
    table.send('Enter', { character: 'bob', cave: 'grotto' });
    expect(table.view(Bearer, 'bob', player('bob'))).toEqual({
      id: 'bob',
      name: 'BOB',
      cave: 'grotto',
      labels: {},
    });
    for (const other of [ANN, SPECTATOR, { ...SPECTATOR, characters: ['bob'] }]) {
      expect(table.view(Bearer, 'bob', other)).toEqual({ id: 'bob', name: 'BOB' });
    }
  });

  it('reads the log by the same rights', () => {
    const seen = game().history(ANN);
    expect(seen.slice(1).map(({ stream, data }) => [stream, data])).toEqual([
      ['character/ann', { name: 'ANN', every: 0, dimsAt: null }],
      ['character/bob', { name: 'BOB' }],
      ['cave/grotto', { hidden: false, dripsAt: null }],
    ]);
  });

  it('finds a hidden aggregate exactly as absent as a missing one', () => {
    const empty = new Tabletop(lanterns);
    empty.send('Arrive', { id: 'ann' });
    const entry = { character: 'ann', cave: 'lair' };
    expect(game().refusal('Enter', entry, ANN)).toEqual(empty.refusal('Enter', entry, ANN));
    expect(game().view(Cave, 'lair', ANN)).toBeUndefined();
  });

  it('is not told of it by a view or a result', () => {
    const table = game();
    expect(table.view(Bearer, 'ann', ANN)).toMatchObject({ cave: null });
    expect(table.send('Enter', { character: 'ann', cave: 'grotto' }, ANN).result).toEqual({ left: null });
  });

  it('sees its past once it is revealed', () => {
    const table = game();
    table.send('Find', { cave: 'lair' });
    expect(table.history(ANN).map(({ position }) => position)).toEqual([1, 2, 3, 4, 5, 6, 7]);
  });

  it.each([
    [false, 'read every of the character "bob"'],
    [true, 'Pry gave a refusal after it had read a secret'],
  ])('is told nothing by a rule that refuses for a secret cause (committed: %s)', (commit, fault) => {
    expect(() => game().attempt('Pry', { at: 'bob', commit }, ANN)).toThrow(fault);
    expect(game().refusal('Pry', { at: 'bob', commit }, player('bob')).code).toBe('dazzled');
  });

  it('is refused without the figures of another’s sheet', () => {
    const told = [JUDGE, player('bob'), ANN].map((who) => game().refusal('Peer', { at: 'bob' }, who).detail);
    expect(told).toEqual(['It flickers every 7 s.', 'It flickers every 7 s.', 'It is too bright.']);
  });

  it.each([
    ['a spectator', SPECTATOR, 'Peer', { at: 'ann' }],
    ['a player, with a Judge’s command', ANN, 'Dig', { id: 'pit' }],
    ['a player, as another', ANN, 'Enter', { character: 'bob', cave: 'grotto' }],
    ['a player, as no one', ANN, 'Enter', { character: 'nobody', cave: 'grotto' }],
    ['a player, with dice', ANN, 'Enter', { character: 'ann', cave: 'grotto', rolls: {} }],
  ])('is forbidden as %s', (_, caller, name, body) => {
    expect(game().refusal(name, body, caller).code).toBe('forbidden');
  });
});

describe('showing with a lookup', () => {
  it('asks nothing for a Judge', async () => {
    const never = () => Promise.reject(new Error('It asked.'));
    expect(await showTo(lanterns, JUDGE, never, (sight) => sight.knowsOf('cave', 'lair'))).toBe(true);
  });

  it('denies what it comes upon only after the lookup', async () => {
    const lookup = async (streams: readonly string[]) => new Set(streams);
    const show = (sight: Sight) => sight.knowsOf('cave', 'lair') || sight.knowsOf('cave', 'unasked');
    expect(await showTo(lanterns, ANN, lookup, show)).toBe(false);
  });
});
