import { describe, expect, it } from '@jest/globals';
import { HOUR } from '@leyline/kernel';
import { player, SPECTATOR } from '@leyline/kernel/testing';
import { Game, outcomes } from '../tabletop.fixture.js';
import { Rift } from './rift.js';

const SUMMONING = 'spell-4';

function planned(spell: string, sheet: object = {}, choices: object = {}): Game {
  const game = new Game(sheet, choices).with('odo', { spellcraft: 0 });
  game.act('PlanRitual', { spell, rolls: { hours: [2] } });
  return game;
}

it.each([
  [10, 3, 8],
  [16, 3, 5],
  [30, 1, 1],
])('with Wisdom %i and a roll of %i, a fifth-level ritual takes %i hours', (wis, roll, hours) => {
  const game = new Game({ abilities: { wis } });
  expect(game.odds('PlanRitual', { character: 'mira', spell: 'spell-5' }).durations).toContainEqual({
    duration: hours * HOUR,
    chance: wis === 30 ? 1 : 0.25,
  });
  expect(game.act('PlanRitual', { spell: 'spell-5', rolls: { hours: [roll] } })).toEqual({
    duration: hours * HOUR,
    purchaseDc: 20,
  });
  expect(game.refused('PlanRitual', { spell: 'spell-5' })).toBe('already-planned');
});

it('takes 20, may fill a fetish, and uses up its plan', () => {
  const game = planned('spell-8');
  const { fetish } = game.act('MakeFetish', { spells: ['spell-8'] });
  expect(game.act('PerformRitual', { spell: 'spell-8', fetish })).toMatchObject({
    outcome: 'success',
    roll: 20,
    total: 26,
    drain: 20,
    duration: 10 * HOUR,
  });
  expect(game.sheet().vessels[0].charges).toMatchObject([{ spell: 'spell-8' }]);
  expect(game.refused('PerformRitual', { spell: 'spell-8' })).toBe('not-planned');
});

it('points one who has planned no ritual to the planning', () => {
  const body = { character: 'mira', spell: 'spell-5' };
  const { detail, extras } = new Game().refusal('PerformRitual', body, player('mira'));
  expect(detail).toBe('Mira has no ritual planned for that spell. Plan it first.');
  expect(extras.acts).toEqual([
    { command: 'PlanRitual', title: expect.stringMatching(/^Plan .*ritual$/), body },
  ]);
});

it('tells a ritual that takes its time in the game’s words', () => {
  const game = planned('spell-1', {}, { pacing: 'clocked' });
  game.act('PerformRitual', { spell: 'spell-1', assistants: ['tam'] });
  const asPlayer = game.refusal('Sleep', { character: 'mira' }, player('mira'));
  expect(asPlayer.detail).toMatch(
    /^Mira is busy performing a ritual until 03:00:00 on day 1 of month 1, year 1\. /,
  );
  expect(asPlayer.extras.acts).toBeUndefined();
  expect(game.refusal('Sleep', { character: 'mira' }).extras.acts).toMatchObject([
    { command: 'InterruptActivity', body: { character: 'mira' } },
  ]);
  expect(game.story(player('tam')).at(-1)).toMatch(
    /^tam joined Mira in performing the ritual of spell-1, until /,
  );
  game.advance({ days: 1 });
  expect(game.story()).toEqual(
    expect.arrayContaining([
      'The work on spell-1 came to its end.',
      'Mira finished performing the ritual of spell-1.',
    ]),
  );
});

it('tells a spectator of a new level in words', () => {
  const game = new Game();
  game.act('UpdateCharacter', { level: 3, reason: 'Earned' });
  expect(game.story(SPECTATOR).slice(-1)).toEqual(['Mira was now at level 3.']);
});

describe('assistants', () => {
  const ritual = { spell: 'spell-9', assistants: ['odo', 'tam'] };

  it('are each told of the ritual, and of the natural 1 that wrecks it whatever the total', () => {
    const game = planned('spell-9');
    game.act('UpdateCharacter', { character: 'odo', spellcraft: 15, reason: 'Study' });
    game.act('PerformRitual', { ...ritual, rolls: { assist: [1, 20], aid: [20] } });
    expect(game.story(player('odo'))).toContainEqual(
      expect.stringMatching(
        /^odo rolled a natural 1 on a DC 12 Spellcraft check, and so wrecked the ritual\.$/i,
      ),
    );
    expect(game.story(player('tam'))).toContainEqual(
      expect.stringMatching(/^tam assisted in Mira’s ritual of .+, which was wrecked\.$/),
    );
  });

  it.each([
    [[10, 10], 'success', 28],
    [[10, 9], 'failure', 27],
  ])('who aid with %j bring %s', (aid, outcome, total) => {
    const game = planned('spell-9');
    expect(game.refused('PerformRitual', { spell: 'spell-9' })).toBe('beyond-reach');
    expect(game.act('PerformRitual', { ...ritual, rolls: { assist: [12, 14], aid } })).toMatchObject({
      outcome,
      total,
    });
  });

  it.each([[[11, 14]], [[12, 13]], [[12, 1]]])(
    'who miss Spellcraft 12 or Intelligence 14 with %j cost 1d3 hours',
    (assist) => {
      const game = planned('spell-9');
      expect(
        game.act('PerformRitual', { ...ritual, rolls: { assist, aid: [10, 10], hours: [3] } }).outcome,
      ).toBe('disrupted');
      expect(game.sheet()).toMatchObject({ health: 100, ritual: { spell: 'spell-9', duration: 3 * HOUR } });
    },
  );

  it('number 3 and the lead’s Intelligence modifier, each once and each willing', () => {
    const game = planned('spell-1', { abilities: { int: 6 } });
    const refused = (assistants: string[], caller?: any) =>
      game.refused('PerformRitual', { spell: 'spell-1', assistants }, caller);
    expect(refused(['odo', 'tam'])).toBe('too-many-assistants');
    expect(refused(['mira'])).toBe('invalid-request');
    expect(refused(['odo'], player('mira'))).toBe('no-consent');
  });

  it('are counted in the odds', () => {
    const game = planned('spell-9', { spellcraft: 7 });
    for (const character of ritual.assistants) game.update({ character, spellcraft: 6 });
    expect(
      game.oddsGap('PerformRitual', ritual, outcomes('success', 'failure', 'disrupted', 'wrecked')),
    ).toBeLessThan(0.07);
  });
});

describe('a critical failure', () => {
  it.each([[{ assist: [1] }], [{ assist: [12], aid: [1] }]])('on %j breaks over everyone', (blunder) => {
    const game = planned('spell-3');
    const rolls = { ...blunder, will: [15, 14], fortitude: [11, 10], stun: [1, 4] };
    expect(game.act('PerformRitual', { spell: 'spell-3', assistants: ['odo'], rolls })).toMatchObject({
      outcome: 'wrecked',
      drain: 20,
      rift: null,
    });
    expect([game.sheet().health, game.conditions()]).toEqual([80, { stunned: 10 }]);
    expect([game.sheet('odo').health, game.conditions('odo')]).toEqual([
      10,
      { stunned: 40, 'knocked-out': HOUR },
    ]);
  });

  it('follows when the lead is laid low, and not when an assistant is', () => {
    const game = planned('spell-3', {}, { pacing: 'clocked' });
    game.act('PerformRitual', {
      spell: 'spell-3',
      assistants: ['odo'],
      rolls: { will: [20], fortitude: [20] },
    });
    game.update({ character: 'odo', hitPoints: 0 });
    expect([game.sheet().activity?.command, game.sheet('odo').activity]).toEqual(['PerformRitual', null]);
    game.update({ hitPoints: 0 });
    expect(game.sheet()).toMatchObject({ health: 80, ritual: null, activity: null });
  });

  it('is what an interruption brings, in either pacing', () => {
    const game = planned('spell-3', {}, { pacing: 'clocked' });
    expect(game.refused('PerformRitual', { spell: 'spell-3', interrupted: true }, player('mira'))).toBe(
      'forbidden',
    );
    expect(
      game.odds('PerformRitual', { character: 'mira', spell: 'spell-3', interrupted: true }),
    ).toMatchObject({ wrecked: 1, success: 0, unconscious: 0.7 });
    expect(game.act('PerformRitual', { spell: 'spell-3' }).completesAt).toBe(5 * HOUR);
    game.act('InterruptActivity', { rolls: { fortitude: [1] } });
    expect(game.sheet()).toMatchObject({ health: 60, ritual: null });
  });
});

describe('a wrecked summoning', () => {
  function torn(rolls: object): Game {
    const game = planned(SUMMONING);
    expect(game.act('PerformRitual', { spell: SUMMONING, interrupted: true, rolls }).rift).toBe('rift');
    return game;
  }

  it('opens a rift for 1d4 minutes, with a chance that grows 10% a round until something comes', () => {
    const game = torn({ riftMinutes: [4], hazard: [21] });
    game.advance({ days: 1 });
    const rounds = game.log.filter(({ type }) => type === 'RiftChurned').map(({ data }): any => data);
    expect(rounds).toHaveLength(24);
    let percent = 10;
    for (const { dice, emerged } of rounds) {
      expect(emerged).toBe(dice[0].face <= percent);
      percent = emerged ? 10 : percent + 10;
    }
    expect(game.view(Rift, 'rift', SPECTATOR)).toMatchObject({
      nextRoundAt: null,
      hazardRadius: 0,
      creatures: rounds.filter(({ emerged }) => emerged).length,
    });
  });

  it('one time in five spreads a hazard, 5 feet a round for 1d10 rounds', () => {
    const game = torn({ riftMinutes: [1], hazard: [20], hazardRounds: [2] });
    expect(
      [0, 1, 1, 1].map((rounds) => (game.advance({ rounds }), game.view(Rift, 'rift')?.hazardRadius)),
    ).toEqual([5, 10, 15, 15]);
  });
});
