import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, ROUND } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { ARWEN, Game } from '../tabletop.fixture.js';

const rolling = (...spellsinging: number[]) => ({ rolls: { spellsinging } });
const codeOf = (game: Game, spell: string, more = {}) =>
  game.refusal('SingSpell', { character: 'arwen', spell, ...more }).code;

function arwen(sheet: object = {}, world: object = {}): Game {
  const game = new Game(world).with({ ...ARWEN, ...sheet });
  game.send('DefineSpell', { name: 'Stone Hail', level: 4, shade: 'grey', types: ['blast', 'earth'] });
  return game;
}

function attune(game: Game, character: string, place: string, more: object = {}): any {
  game.reside(character, place);
  return game.send('AttuneToPlace', { character, place, rolls: { research: [20] }, ...more }).result;
}

describe('spell points', () => {
  it.each([
    [{}, 38],
    [{ level: 11 }, 65],
    [{ level: 0 }, 0],
    [{ progression: 'Divine 1', level: 10 }, 10],
    [{ proficiencies: { 'Magical Music': 2 } }, 42],
  ])('of Arwen with %j are %i a day', (sheet, perDay) => {
    expect(arwen(sheet).sheet('arwen').spellPoints).toEqual({ perDay, left: perDay });
  });

  it('pay for a known song with no throw, run out, and come back with rest', () => {
    const game = arwen({ level: 4 });
    expect(game.sing('arwen', 'fangs of the earth')).toMatchObject({
      outcome: 'success',
      needed: null,
      roll: null,
      cost: 3,
      pointsLeft: 4,
      duration: ROUND,
      effect: { level: 4 },
    });
    expect(game.sing('arwen', 'fangs of the earth', { interrupted: true })).toMatchObject({
      outcome: 'failure',
      pointsLeft: 1,
      mishap: null,
      effect: null,
    });
    expect(codeOf(game, 'fangs of the earth')).toBe('no-spell-points');
    game.rest('arwen');
    expect(game.sheet('arwen').spellPoints.left).toBe(7);
  });
});

describe('Arwen extemporizes', () => {
  it('a blast of earth, but none of fire', () => {
    const game = arwen({ repertoire: ['fangs of the earth', 'resist fire'] });
    game.send('DefineSpell', { name: 'Fire Bolt', level: 2, shade: 'grey', types: ['blast', 'fire'] });
    expect(codeOf(game, 'fire bolt')).toBe('cannot-extemporize');
    expect(game.sing('arwen', 'stone hail').extemporaneous).toBe(true);
  });

  it('a 4th-level blast for 5 points, needing a 9 and rolling a 14', () => {
    expect(arwen().sing('arwen', 'stone hail', rolling(14))).toMatchObject({
      outcome: 'success',
      cost: 5,
      target: 12,
      modifiers: [
        { source: 'charisma', value: 2 },
        { source: 'performance', value: 1 },
      ],
      needed: 9,
      roll: 14,
    });
  });

  it('in vain on an 8, which costs the points and no stigma', () => {
    const game = arwen();
    expect(game.sing('arwen', 'stone hail', rolling(8))).toMatchObject({
      outcome: 'failure',
      effect: null,
      mishapThrow: null,
    });
    expect(game.sheet('arwen')).toMatchObject({ stigma: 0, spellPoints: { left: 33 } });
  });

  it.each([
    [9, null],
    [8, expect.objectContaining({ degree: 'major' })],
  ])('with a 1, and then a %i against a mishap', (again, mishap) => {
    expect(
      arwen().sing('arwen', 'stone hail', { rolls: { spellsinging: [1], mishap: [again] } }),
    ).toMatchObject({ outcome: 'botch', mishap });
  });

  it('nothing for which the table has a dash', () => {
    const sheet = { proficiencies: { 'Magical Music': 5 }, repertoire: ['slumber'] };
    expect(codeOf(arwen({ ...sheet, level: 4 }), 'enslave')).toBe('level-too-low');
    const game = arwen({ ...sheet, level: 5 });
    expect(game.sing('arwen', 'enslave', rolling(2))).toMatchObject({ target: 20, cost: 10 });
    expect(game.sheet('arwen').corruption).toBe(1);
  });

  it('at odds that agree with trials', () => {
    const body = { character: 'arwen', spell: 'stone hail' };
    const odds: any = arwen().odds('SingSpell', body);
    expect(odds).toMatchObject({
      needed: 9,
      success: 0.6,
      failure: 0.35,
      botch: 0.05,
      mishap: 0.02,
      cost: 5,
    });
    const results = arwen().trials('SingSpell', body, 600);
    for (const outcome of ['success', 'failure', 'botch']) {
      const share = results.filter((result) => result.outcome === outcome).length / results.length;
      expect(Math.abs(share - odds[outcome])).toBeLessThan(0.05);
    }
  });
});

describe('the Sky of the Earth, a resilient edifice of 7,850 square feet,', () => {
  const TAP = { tap: true, ...rolling(20) };
  const sky = (world: object = {}) => {
    const game = arwen({ repertoire: ['fangs of the earth', 'sling stone', 'slumber'] }, world);
    return game.withPlace('sky', 'earth', 'minor', { area: 7850 });
  };

  it('gives Arwen 4 points a day, for one 3rd-level and one 1st-level song, each with a throw', () => {
    const game = sky();
    expect(attune(game, 'arwen', 'sky')).toMatchObject({
      outcome: 'success',
      target: 8,
      pointsPerDay: 4,
      duration: 8 * HOUR,
    });
    expect(game.sing('arwen', 'fangs of the earth', TAP)).toMatchObject({
      needed: 7,
      effectLevel: 11,
      pointsLeft: 1,
    });
    expect(game.sing('arwen', 'sling stone', { tap: true, ...rolling(2) })).toMatchObject({
      outcome: 'failure',
      pointsLeft: 0,
    });
    expect(game.sheet('arwen').spellPoints.left).toBe(38);
    game.advance(DAY - 1);
    expect(codeOf(game, 'sling stone', TAP)).toBe('no-ambient-power');
    game.advance(1);
    expect(game.sing('arwen', 'sling stone', TAP).pointsLeft).toBe(3);
  });

  it('pays only for earth magic, sung within it, by one who is attuned', () => {
    const game = sky();
    expect(game.refusal('AttuneToPlace', { character: 'arwen', place: 'sky' }).code).toBe('not-in-place');
    expect(attune(game, 'arwen', 'sky', { rolls: { research: [7] } }).outcome).toBe('failure');
    expect(codeOf(game, 'sling stone', TAP)).toBe('not-attuned');
    attune(game, 'arwen', 'sky');
    expect(codeOf(game, 'slumber', TAP)).toBe('wrong-power');
    game.reside('arwen', 'sky', 'fringe');
    expect(codeOf(game, 'sling stone', TAP)).toBe('not-attuned');
  });

  it('has one singer at a time, who finds it as drained as the last left it', () => {
    const game = sky().with({ ...ARWEN, name: 'Luthien' });
    attune(game, 'arwen', 'sky');
    game.sing('arwen', 'fangs of the earth', TAP);
    attune(game, 'luthien', 'sky');
    expect(game.sheet('arwen').attunement).toBeNull();
    expect(codeOf(game, 'fangs of the earth', { character: 'luthien', tap: true })).toBe('no-ambient-power');
    expect(JSON.stringify(game.history(player('luthien')))).not.toMatch(
      /AttunementLost|PowerTapped|SpellSung/,
    );
  });

  it('is let go when she attunes elsewhere, or retires', () => {
    const game = sky().withPlace('well', 'water');
    attune(game, 'arwen', 'sky');
    attune(game, 'arwen', 'well');
    expect(game.sheet('arwen').attunement).toEqual({ place: 'well', section: 1 });
    game.rule('RetireCharacter', 'arwen', {});
    expect(game.sheet('arwen').attunement).toBeNull();
  });

  it('takes its eight hours in a clocked world', () => {
    const game = sky({ pacing: 'clocked' });
    expect(attune(game, 'arwen', 'sky').completesAt).toBe(8 * HOUR);
    expect(game.sheet('arwen').attunement).toBeNull();
    game.advance({ hours: 8 });
    expect(game.sheet('arwen').attunement).toEqual({ place: 'sky', section: 1 });
  });

  it('is attuned to at the odds of a research throw, which always fails on 1 to 3', () => {
    const game = sky();
    game.reside('arwen', 'sky');
    const body = { character: 'arwen', place: 'sky' };
    expect(game.odds('AttuneToPlace', body)).toMatchObject({ needed: 8, success: 0.65 });
    game.update('arwen', { level: 14, abilities: { int: 18 } });
    expect(game.odds('AttuneToPlace', body)).toMatchObject({ needed: 0, success: 0.85 });
    const attuned = game.trials('AttuneToPlace', body, 400).filter(({ outcome }) => outcome === 'success');
    expect(Math.abs(attuned.length / 400 - 0.85)).toBeLessThan(0.05);
  });
});

it('counts a large place as several, and takes 4 once from a song both tapped and extemporized', () => {
  const game = arwen()
    .with({ ...ARWEN, name: 'Luthien' })
    .withPlace('range', 'earth', 'major', { area: 12_500 });
  expect(attune(game, 'arwen', 'range').pointsPerDay).toBe(10);
  expect(attune(game, 'luthien', 'range', { section: 2 }).pointsPerDay).toBe(3);
  expect(game.refusal('AttuneToPlace', { character: 'luthien', place: 'range', section: 3 }).code).toBe(
    'invalid-request',
  );
  expect(game.sing('arwen', 'stone hail', { tap: true })).toMatchObject({ needed: 13, pointsLeft: 5 });
});
