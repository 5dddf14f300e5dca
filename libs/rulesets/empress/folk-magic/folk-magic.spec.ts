import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Game, SOLDIER, SORCERER } from '../tabletop.fixture.js';

const WITCH = { name: 'Meg', tradition: 'none', level: 0, luck: 18, cantrips: 3 };
const CHARM = { target: 'bran', luck: 2, dc: 12, situation: 'Crossing water' };
const HEX = { ...CHARM, vessel: 'A tattoo' };

const village = (choices: object = {}) => new Game(choices).with(WITCH, { ...SOLDIER, luck: 12 });
const cantrip = (game: Game, more: object = {}, faces = [9]) =>
  game.act('CastCantrip', 'meg', { ...CHARM, rolls: { cantrip: faces }, ...more });

describe('a cantrip', () => {
  it('banks Luck at double effect, until it is triggered', () => {
    const game = village();
    expect(cantrip(game)).toMatchObject({ outcome: 'worked', modifier: 4 });
    expect(game.sheet('meg')).toMatchObject({ luck: 18, present: { luck: 16 } });
    const [{ number }] = game.sheet('bran').hexes;
    expect(game.act('TriggerHex', 'bran', { number }, player('bran')).modifier).toBe(4);
    expect(game.refused('TriggerHex', 'bran', { number })).toBe('no-such-hex');
  });

  it('wastes the Luck on a failed check', () => {
    const game = village();
    expect(cantrip(game, {}, [8])).toMatchObject({ outcome: 'failed', modifier: 0 });
    expect([game.sheet('meg').luckSpent, game.sheet('bran').hexes]).toEqual([2, []]);
  });

  it('in haste takes the worse of two dice, and is not banked', () => {
    const game = village();
    expect(cantrip(game, { hasty: true }, [20, 8]).outcome).toBe('failed');
    expect(cantrip(game, { hasty: true, ready: true }, [9, 20])).toMatchObject({ modifier: 4, duration: 10 });
    expect(game.sheet('bran')).toMatchObject({ hexes: [], readiedLuck: { bonus: 4, penalty: 0 } });
    const body = { character: 'meg', ...CHARM, hasty: true };
    expect(game.odds('CastCantrip', body).success).toBe(0.36);
    expect(game.mean('CastCantrip', body, ({ outcome }) => outcome === 'worked')).toBeCloseTo(0.36, 1);
  });

  it('in haste is for the roll at hand, and takes nothing from a hex that waits', () => {
    const game = village();
    cantrip(game, { luck: 1 });
    game.act('TriggerHex', 'bran', { number: game.sheet('bran').hexes[0].number, ready: true });
    cantrip(game, { hasty: true, ready: true }, [20, 20]);
    const after = (span: number) => game.advance(span) && game.sheet('bran').readiedLuck.bonus;
    expect([after(9), after(1), after(360 * DAY)]).toEqual([4, 2, 0]);
  });

  it('is wasted under a Counterspell', () => {
    const game = village().with(SORCERER);
    game.cast('vex', 'counterspell', { targets: ['meg'] });
    expect(cantrip(game).outcome).toBe('wasted');
  });

  it('fades after a year of the world’s calendar', () => {
    const game = village({ calendar: { daysPerYear: 365 } });
    cantrip(game);
    game.advance(365 * DAY - 1);
    expect(game.sheet('bran').hexes).toHaveLength(1);
    game.advance(1);
    expect(game.sheet('bran').hexes).toEqual([]);
  });

  it('is wasted past a net benefit of Luck, or a net penalty of 21 less Luck', () => {
    const blessed = village();
    const tries = [{ luck: 6 }, { luck: 1 }, { luck: 1, curse: true }, { luck: 1 }];
    expect(tries.map((more) => cantrip(blessed, more).outcome)).toEqual([
      'worked',
      'wasted',
      'worked',
      'worked',
    ]);
    expect(blessed.sheet('meg').luckSpent).toBe(9);
    const cursed = village();
    expect([4, 1].map((luck) => cantrip(cursed, { luck, curse: true }).outcome)).toEqual([
      'worked',
      'wasted',
    ]);
    expect(cursed.sheet('bran').hexLimits).toEqual({ net: -8, benefit: 12, penalty: 9 });
  });

  it('needs the skill, the Luck, and a DC from the Judge', () => {
    const { dc, target, ...own } = CHARM;
    const game = village();
    expect(game.refused('CastCantrip', 'bran', CHARM)).toBe('unskilled');
    expect(game.refused('CastCantrip', 'meg', { ...CHARM, luck: 19 })).toBe('not-enough-luck');
    expect(game.refused('CastCantrip', 'meg', { ...own, dc }, player('meg'))).toBe('forbidden');
    expect(game.refused('CastCantrip', 'meg', own, player('meg'))).toBe('dc-needed');
    const standing = village({ options: { cantripDc: 13 } });
    expect(standing.act('CastCantrip', 'meg', own, player('meg')).check.dc).toBe(13);
    expect(standing.refused('CastCantrip', 'meg', { ...own, target, curse: true }, player('meg'))).toBe(
      'no-consent',
    );
  });

  it('that curses is the Judge’s to trigger', () => {
    const game = village();
    cantrip(game, { curse: true });
    const [{ number }] = game.sheet('bran').hexes;
    expect(game.refused('TriggerHex', 'bran', { number }, player('bran'))).toBe('forbidden');
    expect(game.act('TriggerHex', 'bran', { number }).modifier).toBe(-4);
  });
});

describe('a permanent hex', () => {
  it('takes days, costs Luck for good, and neither fades nor is spent', () => {
    const game = village();
    expect(game.act('WorkHex', 'meg', { ...HEX, rolls: { cantrip: [9] } })).toMatchObject({
      modifier: 4,
      duration: 3 * DAY,
    });
    const [{ number }] = game.sheet('bran').hexes;
    game.act('TriggerHex', 'bran', { number });
    game.advance({ years: 50 });
    expect(game.sheet('meg')).toMatchObject({ luck: 16, luckSpent: 0 });
    expect(game.act('LiftHex', 'bran', { number }).modifier).toBe(4);
  });

  it('may draw on a willing recipient, whose loss lasts only if it works', () => {
    const game = village();
    for (const face of [8, 9])
      game.act('WorkHex', 'meg', { ...HEX, targetPays: true, rolls: { cantrip: [face] } });
    expect(game.sheet('bran')).toMatchObject({ luck: 10, luckSpent: 2 });
    expect(game.sheet('meg').present.luck).toBe(18);
  });

  it('is neither heaped on one throw nor wipes out a readied curse', () => {
    const game = village();
    game.act('WorkHex', 'meg', { ...HEX, luck: 1, rolls: { cantrip: [9] } });
    cantrip(game, { hasty: true, ready: true, curse: true }, [20, 20]);
    const [{ number }] = game.sheet('bran').hexes;
    for (let times = 0; times < 3; times++)
      game.act('TriggerHex', 'bran', { number, ready: true }, player('bran'));
    game.act('GiveMark', 'bran', { mark: 'slow-to-strike' });
    const { save } = game.act('TestMark', 'bran', { mark: 'slow-to-strike' });
    expect(save.modifiers).toEqual([{ source: 'readied-luck', value: -2 }]);
  });

  it('needs high skill, and grows harder with the Luck put in', () => {
    const game = village({ options: { cantripDc: 12 } });
    expect(
      [1, 4].map((luck) => game.odds('WorkHex', { character: 'meg', ...HEX, dc: null, luck }).dc),
    ).toEqual([13, 16]);
    game.update('meg', { cantrips: 2 });
    expect(game.refused('WorkHex', 'meg', HEX)).toBe('unskilled');
  });
});
