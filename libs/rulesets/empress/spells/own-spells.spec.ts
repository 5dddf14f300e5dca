import { describe, expect, it } from '@jest/globals';
import { Game, SOLDIER, SORCERER } from '../tabletop.fixture.js';
import { Spell } from './spell.js';

function knowing(terms: object) {
  const game = new Game().with(SORCERER, { ...SOLDIER, hitPoints: 50 });
  game.send('DefineSpell', { name: 'Rime', level: 2, ...terms });
  game.act('LearnSpell', 'vex', { spell: 'rime' });
  return game;
}

const onBran = (rolls: object = {}) => ({ targets: ['bran'], rolls });
const d6 = { count: 1, sides: 6 };
const ROUNDS = (amount: number) => ({ unit: 'rounds', amount });

describe('a spell of the world’s own', () => {
  it('is priced, scaled, resisted and timed like the book’s', () => {
    const game = new Game().with(SORCERER, SOLDIER);
    const terms = {
      duration: { unit: 'Rounds', per: 'power' },
      save: 'toughness',
      damage: { count: 2, sides: 4 },
    };
    game.send('DefineSpell', { name: 'Hoar Frost', level: 2, ...terms });
    game.act('LearnSpell', 'vex', { spell: 'hoar frost' });
    expect(
      game.cast('vex', 'hoar-frost', { targets: ['bran'], rolls: { effect: [3, 4], resist: [15] } }).price,
    ).toBe(4);
    expect(game.sheet('bran')).toMatchObject({ wounds: 7, effects: [{ spell: 'hoar-frost', until: 70 }] });
  });

  it('cannot take another’s name', () => {
    expect(new Game().refusal('DefineSpell', { name: 'EVIL EYE', level: 1 }).code).toBe('already-exists');
  });

  it('deals half on a save if it says so, and nothing to the immune', () => {
    const game = knowing({
      save: 'dexterity',
      effects: [{ kind: 'harm', dice: d6, plus: 3, by: ['fire'], halvedBySave: true }],
    });
    game.cast('vex', 'rime', onBran({ effect: [4], resist: [20] }));
    game.cast('vex', 'protection-from-fire', onBran());
    game.cast('vex', 'rime', onBran({ resist: [1] }));
    expect(game.sheet('bran').wounds).toBe(3);
  });

  it('can work later, at its caster’s power, and end on a wound', () => {
    const harm = { kind: 'harm', plus: { each: 1, of: 'power' } };
    const game = knowing({
      duration: ROUNDS(9),
      effects: [
        {
          kind: 'lay',
          course: [{ after: { amount: 2, unit: 'round' }, does: [harm] }],
          onExpiry: [{ kind: 'heal', plus: 2 }],
        },
        { kind: 'lay', condition: 'asleep', endsWhen: ['harmed'] },
      ],
    });
    game.cast('vex', 'rime', onBran());
    expect(game.under('bran')).toHaveLength(2);
    game.advance({ rounds: 2 });
    expect([game.sheet('bran').wounds, game.under('bran').length]).toEqual([7, 1]);
    game.advance({ rounds: 7 });
    expect(game.sheet('bran')).toMatchObject({ wounds: 5, effects: [] });
  });

  it('can soak wounds, and wake a sleeper', () => {
    const game = knowing({
      effects: [
        { kind: 'cure', conditions: ['asleep'] },
        { kind: 'lay', pool: 5, hooks: [{ kind: 'absorb', each: 1 }] },
      ],
    });
    game.update('bran', { hitPoints: 9 }).cast('vex', 'sleep', onBran());
    game.cast('vex', 'rime', onBran());
    expect(game.under('bran')).toEqual(['rime']);
    expect([3, 3].map((wounds) => game.act('HarmCharacter', 'bran', { wounds }).wounds)).toEqual([0, 1]);
  });

  it('leaves all to the Judge if it states nothing', () => {
    expect(knowing({}).view(Spell, 'rime')).toMatchObject({ effects: [], leftToJudge: 'All that it does.' });
  });

  it('rolls no more dice than an event can hold', () => {
    const dice = { count: 100, sides: 100, per: 'level' };
    const game = knowing({ rolled: { one: dice, two: dice, three: dice } }).update('vex', { level: 100 });
    game.cast('vex', 'rime');
    expect(game.recorded('SpellCast')[0].dice).toHaveLength(2499);
  });

  it.each([
    [{ effects: [{ kind: 'smite' }] }, 'effects.0.kind'],
    [{ effects: [{ kind: 'lay', condition: 'petrified' }] }, 'effects.0.condition'],
    [
      {
        effects: [
          { kind: 'harm', dice: d6 },
          { kind: 'harm', dice: { count: 2, sides: 6 } },
        ],
      },
      'effects',
    ],
    [
      {
        effects: Array(20).fill({
          kind: 'lay',
          onEnd: Array(20).fill({ kind: 'harm', dice: d6, by: ['fire'] }),
        }),
      },
      'effects',
    ],
    [{ effects: [], damage: d6 }, 'damage'],
    [{ hazards: Array(2).fill({ name: 'frost', on: 'other' }) }, 'hazards'],
    [{ rolled: { 'Two words': d6 } }, 'rolled.Two words'],
  ])('is refused for a fault in it (%#), by its path', (terms, path) => {
    expect(
      new Game().refusal('DefineSpell', { name: 'Rime', level: 1, ...terms }).extras.errors,
    ).toMatchObject([{ path }]);
  });
});

describe('UpdateSpell', () => {
  const update = (game: Game, changes: object) =>
    game.attempt('UpdateSpell', { spell: 'rime', reason: 'A slip', ...changes });
  const raising = (add: number) => [{ kind: 'lay', hooks: [{ kind: 'score', score: 'toughness', add }] }];

  it('changes later castings, and not what is already borne', () => {
    const game = knowing({ effects: raising(1) });
    game.cast('vex', 'rime', onBran());
    update(game, { effects: raising(4) });
    expect(game.sheet('bran').present.toughness).toBe(15);
    game.cast('vex', 'rime', onBran());
    expect(game.sheet('bran').present.toughness).toBe(18);
  });

  it.each([
    [{ level: 4, duration: { unit: 'immediate' }, name: 'Rime!' }],
    [{ damage: { count: 3, sides: 4 }, save: null }],
    [{ aim: 'none', leftToJudge: 'The frost.' }],
  ])('with %j gives the spell that would have been defined so', (changes) => {
    const terms = { damage: d6, duration: ROUNDS(2), save: 'mind', aim: 'foe' };
    const game = knowing(terms);
    update(game, changes);
    expect(game.view(Spell, 'rime')).toEqual(knowing({ ...terms, ...changes }).view(Spell, 'rime'));
  });

  it('drops the dice of the deeds that it replaces', () => {
    const game = knowing({ damage: d6, rolled: { flakes: d6 } });
    update(game, { effects: raising(1) });
    expect(game.view(Spell, 'rime')?.rolled).toEqual({ flakes: d6 });
  });

  it('leaves the book alone', () => {
    expect(update(knowing({}), { spell: 'sleep', level: 2 })).toMatchObject({ code: 'book-spell' });
    expect(update(knowing({}), { name: 'Sleep' })).toMatchObject({ code: 'already-exists' });
  });
});
