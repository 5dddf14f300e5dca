import { describe, expect, it } from '@jest/globals';
import { HOUR, range } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { BALDUR, Game, PEASANT, RA_RAMSES } from '../tabletop.fixture.js';

const impose = (game: Game, kind: string, more = {}) =>
  game.rule('ImposeCondition', 'baldur', { kind, ...more });

describe('a condition', () => {
  it('ends at its time, or lasts until it is cured', () => {
    const game = new Game().with(BALDUR);
    expect(impose(game, 'Blind', { duration: { hours: 2 } })).toMatchObject({
      kind: 'blind',
      until: 2 * HOUR,
    });
    impose(game, 'deaf', { duration: 2 * HOUR });
    const { id } = impose(game, 'poisoned');
    game.advance({ years: 1 });
    expect(game.conditions('baldur')).toEqual(['poisoned']);
    expect(game.rule('CureCondition', 'baldur', { condition: id }).cured).toMatchObject([
      { kind: 'poisoned' },
    ]);
    expect(game.conditions('baldur')).toEqual([]);
  });

  it('yields to its own cure, and every one to a wish', () => {
    const game = new Game().with(BALDUR);
    for (const kind of ['poisoned', 'diseased', 'insane', 'dead']) impose(game, kind);
    game.rule('CureCondition', 'baldur', { spell: 'Cure Disease' });
    expect(game.conditions('baldur')).toEqual(['poisoned', 'insane', 'dead']);
    game.rule('CureCondition', 'baldur', { spell: 'wish' });
    expect(game.conditions('baldur')).toEqual([]);
  });

  it.each([
    ['poisoned', [undefined, undefined, undefined]],
    ['feebleminded', ['cannot-work-magic', undefined, undefined]],
    ['paralyzed', ['incapacitated', undefined, 'incapacitated']],
    ['petrified', ['incapacitated', 'incapacitated', 'incapacitated']],
    ['insane', ['forbidden', 'forbidden', 'forbidden']],
    ['dead', ['dead', 'dead', 'dead']],
  ])('of %s answers a player’s casting, rest and move with %j', (kind, codes) => {
    const game = new Game().with(BALDUR).withPlace('inn');
    impose(game, kind);
    const acts = [
      ['CastSpell', { spell: 'burning sparks' }],
      ['Rest', {}],
      ['Reside', { place: 'inn' }],
    ] as const;
    const answers: any[] = acts.map(([name, body]) =>
      game.attempt(name, { character: 'baldur', ...body }, player('baldur')),
    );
    expect(answers.map(({ code }) => code)).toEqual(codes);
    expect(game.reside('baldur', 'inn').result.place).toBe('inn');
  });

  it.each(['asleep', 'stunned', 'feebleminded', 'insane'])(
    'such as %s ends what a character was doing',
    (kind) => {
      const game = new Game({ pacing: 'clocked' }).with(BALDUR);
      game.send('StudySpell', { character: 'baldur', spell: 'bless' });
      impose(game, 'poisoned');
      expect(game.sheet('baldur').activity).not.toBeNull();
      impose(game, kind);
      expect(game.sheet('baldur').activity).toBeNull();
    },
  );

  it.each([
    ['ImposeCondition', { kind: 'blind', duration: 0 }],
    ['ImposeCondition', { kind: 'blind', duration: { years: 1e9 } }],
    ['ImposeCondition', { kind: 'ticklish' }],
    ['CureCondition', {}],
  ])('is not touched by %s with %j', (name, body) => {
    expect(new Game().with(BALDUR).refusal(name, { character: 'baldur', reason: 'Whim', ...body }).code).toBe(
      'invalid-request',
    );
  });

  it('is not imposed past 100, and none is pushed out by a mishap', () => {
    const game = new Game().with({ ...RA_RAMSES, id: 'baldur' });
    for (const count of range(1, 100)) impose(game, count === 1 ? 'deaf' : 'poisoned');
    expect(game.refusal('ImposeCondition', { character: 'baldur', kind: 'blind', reason: 'More' }).code).toBe(
      'too-many-conditions',
    );
    game.perform('baldur', 'animate dead', { ceremony: [1], mishap: [1], mishapTable: [5] });
    expect(game.conditions('baldur')).toEqual(['deaf', ...Array(99).fill('poisoned'), 'mutated']);
  });
});

describe('weaknesses', () => {
  it('leave Baldur disfigured, haunted, fanged and at -4 in sunlight', () => {
    const game = new Game().with({ ...BALDUR, repertoire: ['mirage'] });
    game.rule('AdjustCorruption', 'baldur', {
      points: 77,
      rolls: { weakness: [1, 8, 5, 7, 8], mutation: [8] },
    });
    const { penalties, mutations } = game.sheet('baldur');
    expect(penalties).toEqual({ reaction: -2, sunlight: -4, hearNoise: -2, initiative: -1, surprise: -1 });
    expect(mutations).toEqual([{ roll: 8, meaning: expect.stringContaining('Fangs') }]);
  });

  it('add one to each further mutation', () => {
    const game = new Game().with(PEASANT);
    game.rule('AdjustCorruption', 'peasant', {
      points: 50,
      rolls: { weakness: [7, 7, 7], mutation: [4, 4, 4] },
    });
    game.rule('RemoveWeakness', 'peasant', { weakness: 'mutated' });
    expect(game.sheet('peasant').mutations).toEqual([
      { roll: 4, meaning: null },
      { roll: 5, meaning: null },
    ]);
  });

  it('lower the best reaction step by step, and frighten beasts only once', () => {
    const sheet = (times: number) =>
      new Game()
        .with({ ...PEASANT, weaknesses: { distrusted: times, 'frightening to beasts': times } })
        .sheet('peasant');
    expect([0, 1, 2, 9].map((times) => sheet(times).bestReaction)).toEqual([
      'friendly',
      'indifferent',
      'neutral',
      'hostile',
    ]);
    expect(sheet(3).penalties.reactionWithAnimals).toBe(-4);
  });

  it('hinder the ceremony of the Nocturnal in sunlight, and the save that follows', () => {
    const game = new Game().with({ ...RA_RAMSES, weaknesses: { nocturnal: 2 } });
    expect(game.odds('PerformCeremony', { character: 'ra-ramses', spell: 'animate dead' }).needed).toBe(6);
    const rolls = { ceremony: [1], mishap: [9], mishapTable: [4] };
    expect(game.perform('ra-ramses', 'animate dead', rolls, { sunlight: true }).needed).toBe(10);
    expect(game.recorded('SaveThrown')).toMatchObject([{ versus: 'death', needed: 11 }]);
  });

  it('give back what they drained when removed, and make room for one that is owed', () => {
    const game = new Game().with({ ...BALDUR, repertoire: ['jump'] });
    game.corrupt('baldur', 44, 3);
    expect(game.sheet('baldur')).toMatchObject({ abilities: { con: 8 }, weaknessesOwed: 1 });
    expect(
      game.rule('RemoveWeakness', 'baldur', { weakness: 'enervated', rolls: { weakness: [5] } }).weaknesses,
    ).toEqual({ haunted: 1 });
    expect(game.sheet('baldur').abilities.con).toBe(10);
    expect(
      game.refusal('RemoveWeakness', { character: 'baldur', weakness: 'constructor', reason: 'Why not' })
        .code,
    ).toBe('nothing-to-cure');
  });
});

it.each([
  [{}, [8, 5, 11, 8, 12]],
  [{ class: 'Runemaker' }, [11, 11, 13, 9, 10]],
  [{ class: 'Elven Spellsinger', level: 14 }, [7, 5, 11, 8, 9]],
  [{ class: 'Occultist', level: 2, abilities: { wis: 18 }, saves: { death: 6 } }, [10, 3, 13, 10, 12]],
])('gives a sheet with %j the saves %j', (sheet, needed) => {
  expect(Object.values(new Game().with({ ...BALDUR, ...sheet }).sheet('baldur').savesNeeded)).toEqual(needed);
});
