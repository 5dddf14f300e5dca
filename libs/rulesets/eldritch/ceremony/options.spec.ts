import { describe, expect, it } from '@jest/globals';
import { player } from '@leyline/kernel/testing';
import { BALBUS, Game, PEASANT, RA_RAMSES } from '../tabletop.fixture.js';

describe('the Ashley J. Williams memorial rule', () => {
  const spell = 'summon invisible stalker';
  const ASH = { ...PEASANT, name: 'Ash', foreignCodices: [{ spell, tradition: 'chthonic' }] };
  const reading = { character: 'ash', spell, codex: true };
  const cabin = (sheet: object = {}) =>
    new Game({ options: { ashleyJWilliams: true } }).with({ ...ASH, ...sheet }).withPlace('cabin');

  it('has Ash need 32, call up the evil dead and leave the cabin forsaken', () => {
    const game = cabin();
    game.reside('ash', 'cabin');
    const rolls = { ceremony: [20], mishapTable: [1], mishapEffect: [6] };
    expect(game.perform('ash', spell, rolls, { codex: true, pace: 'hasty' })).toMatchObject({
      outcome: 'botch',
      needed: 32,
      tradition: 'chthonic',
      mishap: { degree: 'catastrophic', roll: 1, effect: { kind: 'hostile-summons', dice: '1d8' } },
    });
    expect(game.place('cabin').kind).toBe('forsaken');
    expect(game.sheet('ash').stigma).toBe(0);
  });

  it('works at first level, and makes even a methodical failure at a small ceremony catastrophic', () => {
    const game = cabin({ level: 9, codices: ['counterspell'] });
    const careful = { ...reading, spell: 'counterspell', pace: 'methodical' };
    expect(game.odds('PerformCeremony', careful, player('ash'))).toMatchObject({
      needed: 14,
      success: 0.35,
      mishap: 0.65,
      warnings: [expect.stringContaining('codex'), 'A mishap would be catastrophic.'],
    });
    expect(game.perform('ash', 'counterspell', { ceremony: [14] }, careful).effectLevel).toBe(1);
    expect(game.perform('ash', 'counterspell', { ceremony: [13] }, careful).mishap.degree).toBe(
      'catastrophic',
    );
  });

  it('gives a player no choice of mishap table', () => {
    const { result } = cabin().send('PerformCeremony', { ...reading, tradition: 'sylvan' }, player('ash'));
    expect(result.tradition).toBe('chthonic');
  });

  it('needs the option, a codex, and no rank of Ceremonial Magic', () => {
    const refused = (game: Game) => game.refusal('PerformCeremony', reading, player('ash')).code;
    expect(refused(new Game().with(ASH))).toBe('not-a-ceremonialist');
    expect(refused(cabin({ foreignCodices: [] }))).toBe('not-in-repertoire');
    expect(refused(cabin({ proficiencies: { 'Ceremonial Magic': 1 } }))).toBe('not-in-repertoire');
  });
});

describe('a ceremony', () => {
  it('reports and records what its spell does, with the Judge’s dice', () => {
    const game = new Game().with({ ...RA_RAMSES, repertoire: ['burning sparks'] });
    const { effect } = game.perform('ra-ramses', 'burning sparks', { ceremony: [20], damage: [1] });
    const [recorded] = game.recorded('CeremonyPerformed');
    expect(effect).toMatchObject({ ...recorded.effect, level: 9 });
    expect(recorded.dice).toContainEqual(
      expect.objectContaining({ purpose: 'damage', face: 1, given: true }),
    );
  });

  it('names another player’s character as a subject only with consent', () => {
    const game = new Game().with(BALBUS, PEASANT);
    const cure = { character: 'balbus', spell: 'cure light wounds', subjects: ['peasant'] };
    expect(game.refusal('PerformCeremony', cure, player('balbus')).code).toBe('forbidden');
  });

  it.each([
    [undefined, 0],
    ['howard', 1],
    ['lovecraft', 2],
  ])('under the memorial rule %s corrupts for %i of a white and a grey spell', (memorialRule, points) => {
    const repertoire = ['counterspell', 'mirage'];
    const game = new Game({ options: { memorialRule } }).with({
      ...RA_RAMSES,
      implements: { chthonic: 5 },
      repertoire,
    });
    for (const spell of repertoire) game.perform('ra-ramses', spell, { ceremony: [20] });
    expect(game.sheet('ra-ramses').corruption).toBe(points);
  });
});
