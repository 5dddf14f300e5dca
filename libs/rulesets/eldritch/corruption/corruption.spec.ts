import { describe, expect, it } from '@jest/globals';
import { MOST_CORRUPTION } from '../characters/character.js';
import { Game, PEASANT, typesOf } from '../tabletop.fixture.js';

const BALDUR = {
  name: 'Baldur',
  kind: 'ceremonialist',
  level: 7,
  alignment: 'neutral',
  abilities: { wis: 11 },
  traditions: ['chthonic'],
  implements: { chthonic: 4 },
  repertoire: ['burning sparks', 'animate dead'],
};

const [DISFIGURED, ENERVATED, HAUNTED, MUTATED, NOCTURNAL, OBSESSED, SLEEPLESS] = [1, 3, 5, 7, 8, 9, 10];
const peasant = (changes = {}) => new Game().with({ ...PEASANT, ...changes });

describe('Baldur', () => {
  it('comes by 5 points from a Chaotic book and a fight with the militia', () => {
    const game = new Game().with(BALDUR);
    for (const spell of ['tenebrosity', 'deathless minion'])
      game.send('LearnSpell', { character: 'baldur', spell });
    game.perform('baldur', 'burning sparks', { ceremony: [15] }, { corruptPurpose: true });
    game.perform('baldur', 'deathless minion', { ceremony: [15] });
    expect(game.recorded('CorruptionGained')).toMatchObject([
      { change: 1, total: 1, cause: 'learning', spell: 'tenebrosity' },
      { change: 2, total: 3, cause: 'learning', spell: 'deathless-minion' },
      { change: 1, total: 4, cause: 'ceremony', spell: 'burning-sparks' },
      { change: 1, total: 5, cause: 'ceremony', spell: 'deathless-minion' },
    ]);
  });

  it('turns Chaotic, gains four weaknesses, and a fifth once he knows a 5th level spell', () => {
    const game = new Game().with(BALDUR);
    const corrupt = (points: number, ...rolls: number[]) => game.corrupt('baldur', points, ...rolls).result;
    expect(corrupt(11)).toMatchObject({ corruption: 11, alignment: 'neutral' });
    expect(corrupt(10)).toMatchObject({ corruption: 21, alignment: 'neutral' });
    expect(corrupt(1)).toMatchObject({ corruption: 22, alignment: 'chaotic' });
    expect(corrupt(10).weaknesses).toEqual({});
    expect(corrupt(1, DISFIGURED).weaknesses).toEqual({ disfigured: 1 });
    const four = { disfigured: 1, nocturnal: 1, haunted: 1, mutated: 1 };
    expect(corrupt(33, NOCTURNAL, HAUNTED, MUTATED).weaknesses).toEqual(four);
    expect(corrupt(14)).toEqual({ change: 14, corruption: 80, alignment: 'chaotic', weaknesses: four });
    corrupt(23);
    game.update('baldur', { level: 9 });
    game.send('LearnSpell', { character: 'baldur', spell: 'mirage', rolls: { weakness: [NOCTURNAL] } });
    expect(game.sheet('baldur')).toMatchObject({
      corruption: 103,
      weaknesses: { ...four, nocturnal: 2 },
      weaknessCap: 5,
      weaknessesOwed: 2,
    });
  });
});

describe('the stages', () => {
  it.each([
    ['lawful', 'neutral', 'chaotic'],
    ['neutral', 'neutral', 'chaotic'],
    ['chaotic', 'chaotic', 'chaotic'],
  ])('take the %s to %s and then %s, with no weakness', (alignment, first, second) => {
    const game = peasant({ alignment });
    expect(game.corrupt('peasant', 10).result.alignment).toBe(first);
    expect(game.corrupt('peasant', 10).result.alignment).toBe(second);
    expect(game.recorded('WeaknessGained')).toEqual([]);
  });

  it('are each reached once', () => {
    const game = peasant({ alignment: 'lawful' });
    game.corrupt('peasant', 30, HAUNTED);
    expect(game.corrupt('peasant', -100).result).toEqual({
      change: -30,
      corruption: 0,
      alignment: 'chaotic',
      weaknesses: { haunted: 1 },
    });
    game.update('peasant', { alignment: 'lawful' });
    expect(typesOf(game.corrupt('peasant', 39))).toEqual(['CorruptionGained']);
    expect(game.corrupt('peasant', 1, HAUNTED).result).toMatchObject({
      alignment: 'lawful',
      weaknesses: { haunted: 2 },
    });
  });

  it('that a new character has passed owe nothing', () => {
    const game = peasant({ alignment: 'lawful', corruption: 45 });
    expect(game.sheet('peasant')).toMatchObject({
      alignment: 'lawful',
      corruptionStage: 4,
      weaknessesOwed: 0,
    });
    expect(game.corrupt('peasant', 5, HAUNTED).result.weaknesses).toEqual({ haunted: 1 });
  });

  it('bring a weakness in lieu of a shift while the cap allows one', () => {
    const game = peasant({ kind: 'spellcaster', alignment: 'lawful', weaknessInLieu: true });
    expect(game.corrupt('peasant', 10, HAUNTED).result).toMatchObject({
      alignment: 'lawful',
      weaknesses: { haunted: 1 },
    });
    expect(game.corrupt('peasant', 10).result).toMatchObject({
      alignment: 'neutral',
      weaknesses: { haunted: 1 },
    });
  });

  it('bring nothing in lieu of a shift that would not happen', () => {
    expect(peasant({ weaknessInLieu: true }).corrupt('peasant', 10).result.weaknesses).toEqual({});
  });

  it('follow a Wisdom that the Judge lowers', () => {
    const game = peasant({ corruption: 18 });
    game.update('peasant', { abilities: { wis: 6 }, rolls: { weakness: [HAUNTED] } });
    expect(game.sheet('peasant')).toMatchObject({ alignment: 'chaotic', weaknesses: { haunted: 1 } });
  });
});

describe('weaknesses', () => {
  it('cascade when Obsessed lowers Wisdom', () => {
    const game = peasant();
    game.corrupt('peasant', 32, OBSESSED, OBSESSED, HAUNTED);
    expect(game.sheet('peasant')).toMatchObject({
      abilities: { wis: 6 },
      corruptionStage: 5,
      weaknesses: { obsessed: 2, haunted: 1 },
    });
  });

  it('take no score below 3', () => {
    const game = peasant({ abilities: { con: 6 } });
    game.corrupt('peasant', 50, ENERVATED, ENERVATED, ENERVATED);
    expect(game.recorded('WeaknessGained').map(({ drain }) => [drain.change, drain.score])).toEqual([
      [-2, 4],
      [-1, 3],
      [0, 3],
    ]);
  });

  it('roll a sixth Sleepless again', () => {
    const game = peasant({ weaknesses: { sleepless: 4 } });
    expect(game.corrupt('peasant', 40, SLEEPLESS, SLEEPLESS, HAUNTED).result.weaknesses).toEqual({
      sleepless: 5,
      haunted: 1,
    });
  });

  it('come in the book’s order', () => {
    const game = peasant({ abilities: { wis: 3 } });
    game.corrupt('peasant', 36, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
    expect(
      game
        .recorded('WeaknessGained')
        .map(({ weakness }) => weakness)
        .join(' '),
    ).toBe(
      'disfigured distrusted enervated frightening-to-beasts haunted mad mutated nocturnal obsessed sleepless',
    );
  });

  it('stay owed to a caster at the cap, even after the points are shed', () => {
    const game = peasant({ kind: 'spellsinger' });
    game.corrupt('peasant', 50, HAUNTED);
    game.corrupt('peasant', -50);
    game.update('peasant', { repertoire: ['gate'], rolls: { weakness: [HAUNTED, HAUNTED] } });
    expect(game.sheet('peasant')).toMatchObject({
      weaknesses: { haunted: 3 },
      weaknessesOwed: 0,
      corruption: 0,
    });
  });

  it('have no cap for a non-caster, at one event each', () => {
    const { events } = peasant({ abilities: { wis: 3 }, alignment: 'chaotic' }).corrupt('peasant', 1000);
    expect(events.filter(({ type }) => type === 'WeaknessGained')).toHaveLength(331);
    expect(events.filter(({ stream }) => stream === 'character/peasant')).toHaveLength(335);
  });

  it('come no more than 10,000 at once, and the rest stay owed', () => {
    const game = peasant({ abilities: { wis: 3 }, corruption: 6 });
    game.update('peasant', { corruption: 60_006 });
    const gained = game.recorded('WeaknessGained').length;
    expect(gained).toBeLessThanOrEqual(10_000);
    expect(gained + game.sheet('peasant').weaknessesOwed).toBe(20_000);
  });
});

describe('AdjustCorruption', () => {
  it('records nothing when nothing changes', () => {
    expect(peasant().corrupt('peasant', -1).events).toEqual([]);
  });

  it('stops at the most that a character can hold', () => {
    expect(
      peasant({ kind: 'spellcaster', corruption: MOST_CORRUPTION - 1 }).corrupt('peasant', 5).result.change,
    ).toBe(1);
  });

  it.each([10_001, -10_001, 1.5])('refuses %d points', (points) => {
    const body = { character: 'peasant', points, reason: 'Why not' };
    expect(peasant().refusal('AdjustCorruption', body).code).toBe('invalid-request');
  });
});
