import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { SPELL_POINTS } from '../spellsinging/spell-points.js';
import { TRADITIONS } from '../ceremony/traditions.js';
import { ARWEN, BALDUR, Game, PEASANT, RA_RAMSES } from '../tabletop.fixture.js';
import { CASTER_CLASSES } from './classes.js';
import { WEAKNESSES } from './weakness-table.js';

const [ENERVATED, HAUNTED] = [3, 5];
const haunted = Array(60).fill(HAUNTED);
const peasant = (sheet: object) => new Game().with({ ...PEASANT, alignment: 'lawful', ...sheet });

describe('a corrected sheet', () => {
  it('whose Wisdom of 5 becomes 15 has its stages still to reach', () => {
    const game = peasant({ abilities: { wis: 5 }, corruption: 12 }).update('peasant', {
      abilities: { wis: 15 },
    });
    expect(game.sheet('peasant').corruptionStage).toBe(0);
    expect(game.corrupt('peasant', 3).result.alignment).toBe('neutral');
    expect(game.corrupt('peasant', 15).result.alignment).toBe('chaotic');
  });

  it('with more Wisdom or less corruption goes on as one that was right', () => {
    const [score, points] = [fc.integer({ min: 3, max: 18 }), fc.nat(60)];
    fc.assert(
      fc.property(score, score, points, points, points, (one, other, corruption, excess, later) => {
        const right = { abilities: { wis: Math.max(one, other) }, corruption };
        const mistyped = { abilities: { wis: Math.min(one, other) }, corruption: corruption + excess };
        const games = [peasant(right), peasant(mistyped).update('peasant', right)];
        for (const game of games) game.corrupt('peasant', later, ...haunted);
        expect(games[1].sheet('peasant')).toEqual(games[0].sheet('peasant'));
      }),
      { seed: 13, numRuns: 40 },
    );
  });

  it('keeps a stage that points since shed did reach', () => {
    const game = peasant({});
    game.corrupt('peasant', 34, HAUNTED);
    game.corrupt('peasant', -30);
    expect(game.update('peasant', { abilities: { wis: 11 } }).sheet('peasant').corruptionStage).toBe(3);
    expect(game.update('peasant', { abilities: { wis: 12 } }).sheet('peasant').corruptionStage).toBe(2);
  });

  it('is owed no weakness for a stage that it did not reach', () => {
    const game = peasant({ kind: 'spellcaster', abilities: { wis: 5 } });
    game.corrupt('peasant', 30, HAUNTED);
    expect(game.sheet('peasant').weaknessesOwed).toBe(3);
    game.update('peasant', { abilities: { wis: 10 } });
    expect(game.sheet('peasant')).toMatchObject({ corruptionStage: 3, weaknessesOwed: 0 });
  });

  it('has the stage that the Judge states, and reaches those above it again', () => {
    const game = peasant({ corruption: 9 }).update('peasant', { abilities: { wis: 4 }, corruptionStage: 2 });
    expect(game.sheet('peasant').alignment).toBe('lawful');
    expect(game.update('peasant', { corruptionStage: 1 }).sheet('peasant').alignment).toBe('neutral');
  });

  it('gets back from a weakness only what it took', () => {
    const game = peasant({ alignment: 'chaotic', abilities: { con: 4 } });
    game.corrupt('peasant', 30, ENERVATED);
    game.rule('RemoveWeakness', 'peasant', { weakness: 'enervated' });
    expect(game.sheet('peasant').abilities.con).toBe(4);
  });
});

describe('a score that is corrected under a curse', () => {
  function cursed(int: number): Game {
    const game = new Game().with({ ...RA_RAMSES, abilities: { int, wis: 16 } });
    game.perform('ra-ramses', 'animate dead', { ceremony: [1], mishap: [1], mishapTable: [10] });
    return game;
  }
  const scores = (game: Game) => [
    game.sheet('ra-ramses').abilities.int,
    game.sheet('ra-ramses').baseAbilities?.int,
  ];

  it.each([
    [12, 17, [9, 17]],
    [3, 18, [9, 18]],
    [18, 3, [3, undefined]],
  ])('from %i to %i is halved as if it had been right, and is whole when cured', (mistyped, int, halved) => {
    const game = cursed(mistyped).update('ra-ramses', { abilities: { int } });
    expect([scores(game), scores(cursed(int))]).toEqual([halved, halved]);
    game.rule('CureCondition', 'ra-ramses', { kind: 'cursed' });
    expect(scores(game)).toEqual([int, undefined]);
  });

  it('is left alone by a sheet that is sent back as it was read', () => {
    const game = cursed(15);
    game.update('ra-ramses', { abilities: game.sheet('ra-ramses').abilities });
    expect(scores(game)).toEqual([8, 15]);
  });
});

describe('one who atones', () => {
  function penitent(): Game {
    const game = peasant({ level: 9 }).with(BALDUR);
    game.corrupt('peasant', 10);
    game.act('ApplySpell', 'baldur', { spell: 'atonement', level: 11, subjects: ['peasant'] });
    return game;
  }

  it('is not set back by a correction of corruption', () => {
    expect(penitent().update('peasant', { corruption: 11 }).conditions('peasant')).toEqual(['atoning']);
  });

  it('did so at the level that the Judge corrects the sheet to', () => {
    const game = penitent();
    game.advance({ years: 1 });
    expect(game.sheet('peasant').atonedAtLevel).toBe(9);
    expect(game.update('peasant', { level: 4 }).sheet('peasant').atonedAtLevel).toBe(4);
  });
});

it.each<[string, string, { id: string; rows: readonly any[] }, object]>([
  ['class', 'elven-spellsinger', CASTER_CLASSES, { class: null }],
  ['progression', 'eldritch-3', SPELL_POINTS, { progression: null }],
  ['tradition', 'sylvan', TRADITIONS, { traditions: [] }],
  ['weakness', 'haunted', WEAKNESSES, { weaknesses: {} }],
])('an amendment cannot take away the %s %s while a sheet has it', (part, word, { id, rows }, without) => {
  const sheet = { ...ARWEN, progression: 'eldritch-3', traditions: ['sylvan'], weaknesses: { haunted: 1 } };
  const game = new Game().with(sheet);
  const renamed = rows.map((row) => (row[part] === word ? { ...row, [part]: 'other' } : row));
  const amendment = { tables: { [id]: renamed }, reason: 'A house rule' };
  expect(game.refusal('AmendRules', amendment)).toMatchObject({
    code: 'in-use',
    detail: expect.stringContaining(`Arwen has the ${part} "${word}"`),
  });
  expect(game.update('arwen', without).send('AmendRules', amendment).result.replacedTables).toEqual([id]);
});
