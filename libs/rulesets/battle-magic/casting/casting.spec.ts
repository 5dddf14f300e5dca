import { describe, expect, it } from '@jest/globals';
import { DAY, range, replacementIssues } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { battleMagic } from '../index.js';
import { AT_ONCE, Game, gap } from '../tabletop.fixture.js';
import { SPELL_COMPLEXITY } from './complexity.js';

const dice = (total: number) => [Math.ceil(total / 2), Math.floor(total / 2)];
const withSleep = (game: Game, level = 1) => (game.send('DefineSpell', { name: 'Sleep', level }), game);

describe('the complexity table', () => {
  // A letter for each total from 2 to 12, at each complexity from 1 to 6.
  it.each([
    ['seer', 3, 'NNNNDDIIIII NNNNNDDIIII NNNNNNDDIII NNNNNNNDDII NNNNNNNNDDI NNNNNNNNNDD'],
    ['magician', 5, 'NNNDDIIIIII NNNNDDIIIII NNNNNDDIIII NNNNNNDDIII NNNNNNNDDII NNNNNNNNDDI'],
    ['warlock', 7, 'NNDDIIIIIII NNNDDIIIIII NNNNDDIIIII NNNNNDDIIII NNNNNNDDIII NNNNNNNDDII'],
    ['sorcerer', 9, 'DDDIIIIIIII NNDDIIIIIII NNNDDIIIIII NNNNDDIIIII NNNNNDDIIII NNNNNNDDIII'],
    ['wizard', 11, 'DDIIIIIIIII DDDIIIIIIII NNDDIIIIIII NNNDDIIIIII NNNNDDIIIII NNNNNDDIIII'],
  ])('decides every roll of a %s', (_, level, expected) => {
    const game = new Game({ level });
    const rows = range(1, 6).map((complexity) => {
      const spell = game.send('DefineSpell', { name: `Spell ${complexity}`, level: complexity }).result.id;
      const outcomes = range(2, 12).map(
        (total) => game.cast(String(spell), { complexity: dice(total), save: [20] }).outcome,
      );
      return outcomes.map((outcome) => outcome[0].toUpperCase()).join('');
    });
    expect(rows.join(' ')).toBe(expected);
  });

  it.each([
    [1, 'seer'],
    [4, 'seer'],
    [6, 'magician'],
    [8, 'warlock'],
    [10, 'sorcerer'],
    [20, 'wizard'],
  ])('reads level %i as a %s', (level, title) =>
    expect(withSleep(new Game({ level })).cast('sleep').title).toBe(title),
  );

  it('may be replaced, but not with a row that contradicts itself', () => {
    const world = (immediateFrom: number, negatedUpTo: number | null) =>
      new Game(
        {},
        {
          tables: {
            'spell-complexity': SPELL_COMPLEXITY.rows.map((row) => ({ ...row, immediateFrom, negatedUpTo })),
          },
        },
      );
    expect(world(2, null).cast('moving terrain', { complexity: [1, 1] }).outcome).toBe('immediate');
    expect(() => world(5, 5)).toThrow('below immediateFrom');
  });
});

it.each([...battleMagic.tables.values()])('$id is whole, and may not lack a row', (table) => {
  expect(replacementIssues(table, table.rows, table.id)).toEqual([]);
  expect(replacementIssues(table, table.rows.slice(1), table.id)).toHaveLength(1);
});

describe('an ordinary spell', () => {
  it('takes a round, no CON and no rest, and has a complexity of 6 at most', () => {
    const game = withSleep(new Game(), 9);
    expect(game.cast('Sleep')).toMatchObject({ complexity: 6, conCost: 0, duration: 10 });
    expect(game.sheet()).toMatchObject({ abilities: { con: 14 }, conditions: [] });
  });

  it('takes its level, not its complexity, off the corruption roll', () => {
    const { corruption } = withSleep(new Game(), 9).cast('sleep', {
      complexity: [1, 1],
      save: [9],
      corruption: [12],
    });
    expect(corruption).toMatchObject([{ total: 3, result: 'places-exchanged' }]);
  });

  it('cannot take the name of another spell', () => {
    expect(new Game().refusal('DefineSpell', { name: 'HASTE', level: 3 }).code).toBe('already-exists');
  });
});

describe('a battle spell', () => {
  it('that is delayed takes effect a round later, and lasts from then', () => {
    const game = new Game();
    expect(game.cast('haste', { complexity: [2, 2] })).toMatchObject({ outcome: 'delayed', save: null });
    expect(game.after(9).effects).toMatchObject([{ phase: 'delayed' }]);
    expect(game.after(1).effects).toMatchObject([{ phase: 'active', until: 1810 }]);
  });

  it('that is negated still costs CON, and a save averts corruption', () => {
    const game = new Game();
    expect(game.cast('haste', { complexity: [1, 2], save: [10] })).toMatchObject({
      outcome: 'negated',
      save: { saved: true },
      corruption: [],
    });
    expect(game.sheet()).toMatchObject({ abilities: { con: 12 }, effects: [] });
  });

  it('is followed by six rounds of rest', () => {
    const game = new Game();
    game.cast('haste');
    game.advance(59);
    expect(game.refused('CastSpell', { spell: 'haste' })).toBe('resting');
    expect(game.after(1).conditions).toEqual([]);
  });

  it('must be among the sheet’s spells, if it lists any', () => {
    const game = new Game({ spells: ['Haste'] });
    expect(game.refused('CastSpell', { spell: 'slowness' })).toBe('not-in-repertoire');
    expect(game.cast('haste').outcome).toBe('immediate');
  });

  it('takes three rounds in a clocked world, and costs nothing if interrupted', () => {
    const game = new Game({}, { pacing: 'clocked' });
    expect(game.cast('haste')).toMatchObject({ outcome: 'pending', completesAt: 30 });
    game.act('InterruptActivity');
    expect(game.after(30).abilities.con).toBe(14);
    game.cast('haste');
    expect(game.refused('CastSpell', { spell: 'haste' })).toBe('busy');
    expect(game.after(30)).toMatchObject({
      abilities: { con: 12 },
      conditions: [{ condition: 'resting', until: 120 }],
    });
  });

  it('is its player’s to cast, and no one else’s to see', () => {
    const game = new Game();
    expect(game.refused('CastSpell', { spell: 'haste' }, player('morgana'))).toBe('forbidden');
    game.send('CastSpell', { character: 'merlin', spell: 'darkness' }, player('merlin'));
    expect(game.sheet('merlin', player('morgana'))).toEqual({ id: 'merlin', name: 'Merlin', level: 11 });
    expect(game.story(player('morgana')).join()).not.toMatch(/darkness/i);
  });
});

it('leaves it to the Judge to say whether there is daylight', () => {
  const game = new Game();
  for (const [name, body] of Object.entries({ CastSpell: {}, Counterspell: { against: 'morgana' } }))
    expect(game.refused(name, { spell: 'darkness', daylight: false, ...body }, player('merlin'))).toBe(
      'forbidden',
    );
});

describe('CON', () => {
  it('at 3 leaves the caster awake, and below it comatose for 2d6 days', () => {
    const game = new Game({ abilities: { con: 4 } }).castAndRest('levitate');
    expect(game.sheet().conditions).toEqual([]);
    game.cast('levitate', { ...AT_ONCE, coma: [2, 3] });
    game.advance(5 * DAY - 1);
    expect(game.refused('CastSpell', { spell: 'levitate' })).toBe('comatose');
    expect(game.after(1)).toMatchObject({ conditions: [], abilities: { con: 4 } });
  });

  it.each([
    [undefined, [12, 13, 14, 14]],
    [2, [13, 14, 14, 14]],
    [0, [11, 11, 11, 11]],
  ])('with a recovery of %s a day returns as %j', (conRecoveryPerDay, scores) => {
    const game = new Game({}, { options: { conRecoveryPerDay } });
    game.cast('cloudkill');
    expect(scores.map(() => game.after({ days: 1 }).abilities.con)).toEqual(scores);
    expect(game.sheet().conRecoversAt).toBeNull();
  });

  it('follows an amendment of the rate, to none and back', () => {
    const game = new Game();
    const amend = (conRecoveryPerDay: number) =>
      game.send('AmendRules', { options: { conRecoveryPerDay }, reason: 'A new season' });
    game.cast('cloudkill');
    amend(0);
    expect(game.after({ years: 1 })).toMatchObject({ conSpent: 3, conRecoversAt: null });
    amend(2);
    expect(game.after({ days: 1 }).conSpent).toBe(1);
  });

  it('cannot be spent below 0', () => {
    const game = new Game();
    game.act('UpdateCharacter', { reason: 'Poison', abilities: { con: 2 } });
    expect(game.refused('CastSpell', { spell: 'cloudkill' })).toBe('con-too-low');
  });

  it('that the Judge gives back is not recovered a second time', () => {
    const game = new Game();
    game.cast('cloudkill');
    game.act('UpdateCharacter', { reason: 'A tonic', abilities: { con: 13 } });
    expect(game.sheet()).toMatchObject({ abilities: { con: 13 }, conSpent: 1 });
    expect(game.after({ weeks: 1 }).abilities.con).toBe(14);
  });
});

describe('the odds', () => {
  it('are exact, and warn of a coma', () => {
    const odds = new Game({ level: 3, abilities: { con: 4 } }).odds('CastSpell', {
      character: 'merlin',
      spell: 'haste',
    });
    expect(odds).toMatchObject({ immediate: 6 / 36, delayed: 9 / 36, negated: 21 / 36 });
    expect(odds.corruption).toBeCloseTo((21 / 36) * (9 / 20), 12);
    expect(odds.annihilation).toBeCloseTo((21 / 36) * (9 / 20) * (4 / 20) ** 2 * (3 / 20) ** 2, 12);
    expect(odds.warnings).toContain('CON will fall to 2: a coma of 2d6 days.');
  });

  it('agree with many castings', () => {
    const game = new Game({ level: 5, saveVsMagic: 18, corruptionModifier: -5 });
    game.corrupt('minor', 12);
    const body = { character: 'merlin', spell: 'eldritch missiles' };
    const [odds, trials] = [game.odds('CastSpell', body), game.trials('CastSpell', body, 1200)];
    expect(odds.modifiers).toEqual([{ source: 'chills', value: -1 }]);
    for (const outcome of ['immediate', 'delayed', 'negated']) {
      expect(gap(trials, (each) => each.outcome === outcome, odds[outcome])).toBeLessThan(0.04);
    }
    for (const chart of ['benign', 'minor', 'major', 'greater']) {
      expect(gap(trials, (each) => each.corruption.at(-1)?.chart === chart, odds[chart])).toBeLessThan(0.035);
    }
  });
});
