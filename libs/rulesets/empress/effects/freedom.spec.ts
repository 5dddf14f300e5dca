import { describe, expect, it } from '@jest/globals';
import { HOUR } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Game, MYSTIC, SORCERER } from '../tabletop.fixture.js';

const FOE = { ...MYSTIC, name: 'Foe', level: 20, toughness: 999 };
const VEX = {
  ...SORCERER,
  hitPoints: 4,
  cantrips: 3,
  texts: ['prophesy'],
  spells: ['flight', 'sleep', 'coven-magic', 'teleportation-gate'],
};

type Blow = (game: Game, victim: string) => unknown;

const spell =
  (spell: string): Blow =>
  (game, victim) =>
    game.cast('foe', spell, { targets: [victim], rolls: { resist: [1], banish: [20] } });

const hazard =
  (spell: string, rolls: object): Blow =>
  (game, target) => {
    game.cast('foe', spell);
    game.act('ResolveHazard', 'foe', { spell, target, rolls });
  };

/** What takes a character's freedom, the refusal, and whether the Judge can still command it. */
const BARS: [string, Blow, string, boolean][] = [
  ['Sleep', spell('sleep'), 'helpless', false],
  ['Edit memories', spell('edit-memories'), 'helpless', false],
  ['Imprison beyond', spell('imprison-beyond'), 'helpless', false],
  ['Banish demon', spell('banish-demon'), 'helpless', false],
  ['Great yawp', spell('great-yawp'), 'helpless', true],
  ['Dominate mind', spell('dominate-mind'), 'dominated', true],
  ['Enslave beast', spell('enslave-beast'), 'dominated', true],
  ['an Earthquake', hazard('earthquake', { resist: [1], effect: [1] }), 'helpless', false],
  ['a Phantasmal castle', hazard('phantasmal-castle', {}), 'helpless', false],
  ['wounds', (game, victim) => game.update(victim, { wounds: 4 }), 'helpless', true],
  ['death', (game, victim) => game.update(victim, { dead: true }), 'dead', false],
];

const ACTS = {
  CastSpell: { spell: 'flight' },
  ReleaseSpell: { spell: 'flight' },
  CraftFocus: { focus: 'Staff', surface: 40 },
  BreakFocus: { focus: 'Staff' },
  StudySpell: { spell: 'prophesy' },
  InventSpell: { spell: 'prophesy' },
  TakeReading: { place: 'Here' },
  CastCantrip: { luck: 1, hasty: true },
  WorkHex: { luck: 1, situation: 'At sea', vessel: 'A ring' },
  TendMark: { mark: 'daily-drink' },
  Cleanse: {},
};

describe.each(BARS)('one who is stopped by %s', (_, strike, code, isJudges) => {
  it('does nothing at the player’s word', () => {
    const game = new Game().with(FOE, VEX);
    strike(game, 'vex');
    for (const [act, body] of Object.entries(ACTS))
      expect([act, game.refused(act, 'vex', body, player('vex'))]).toEqual([act, code]);
    expect(game.attempt('CastSpell', { character: 'vex', spell: 'flight' })).toMatchObject(
      isJudges ? { result: { outcome: 'cast' } } : { code },
    );
    expect(game.act('GiveConsent', 'vex', { to: 'foe' }, player('vex')).consents).toEqual(['foe']);
  });

  it.each(['CastSpell', 'StudySpell'] as const)('loses a %s under way', (act) => {
    const game = new Game({ pacing: 'clocked' }).with(FOE, VEX);
    game.act(act, 'vex', ACTS[act]);
    strike(game, 'vex');
    expect(game.sheet('vex').activity).toBeNull();
    expect(game.recorded('CastingRuined')).toHaveLength(act === 'CastSpell' ? 1 : 0);
  });

  it('ruins a coven’s ritual for all', () => {
    const game = new Game({ pacing: 'clocked' }).with(FOE, VEX, MYSTIC);
    game.cast('oona', 'coven-magic', { targets: ['vex'] });
    game.cast('oona', 'flight', { coven: true });
    strike(game, 'vex');
    game.advance(6 * HOUR);
    expect([game.under('oona'), game.recorded('CastingRuined').length]).toEqual([[], 1]);
  });
});

describe('a sleeper', () => {
  function asleep() {
    const game = new Game().with(
      FOE,
      { ...SORCERER, hitPoints: 4 },
      { ...MYSTIC, spells: ['coven-magic', 'flight'] },
    );
    for (const each of ['hidden-pocket', 'lucky-charm']) game.cast('vex', each);
    spell('sleep')(game, 'vex');
    return game;
  }

  it('neither empties a pocket nor invokes a charm, until woken', () => {
    const game = asleep();
    expect(game.refused('EndEffect', 'vex', { spell: 'hidden-pocket' }, player('vex'))).toBe('helpless');
    expect(game.refused('InvokeLuckyCharm', 'vex', {}, player('vex'))).toBe('helpless');
    game.act('EndEffect', 'vex', { spell: 'sleep' });
    expect(game.act('InvokeLuckyCharm', 'vex', {}, player('vex')).modifier).toBe(1);
  });

  it('neither teaches nor joins a coven', () => {
    const game = asleep();
    game.cast('oona', 'coven-magic', { targets: ['vex'] });
    expect(game.refused('StudySpell', 'oona', { spell: 'sleep', teacher: 'vex' })).toBe('helpless');
    expect(game.refused('CastSpell', 'oona', { spell: 'flight', coven: true })).toBe('helpless');
  });
});

describe('one whom a Great yawp daunts', () => {
  it('acts again after a round', () => {
    const game = new Game().with(FOE, VEX);
    spell('great-yawp')(game, 'vex');
    game.advance({ rounds: 1 });
    expect(game.cast('vex', 'flight', {}, player('vex')).outcome).toBe('cast');
  });
});
