import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, range, replacementIssues } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { dynamicSorcery } from '../index.js';
import { Game, outcomes } from '../tabletop.fixture.js';

/** A third-level spell costs 10, and with this Spellcraft a roll of 2 fails by the margin. */
const failingBy = (margin: number, sheet: object = {}, choices: object = {}) =>
  new Game({ spellcraft: 14 - margin, ...sheet }, choices);
const NO_INT_LOSS = { intLossChance: [6] };

it.each([...dynamicSorcery.tables.values()])('$id is whole, and may not lack a row', (table) => {
  expect(replacementIssues(table, table.rows, table.id)).toEqual([]);
  expect(replacementIssues(table, table.rows.slice(1), table.id)).toHaveLength(1);
});

describe('casting', () => {
  it('costs 4 and twice the level, against DC 10 and twice the level', () => {
    const game = new Game({ spellcraft: 30, health: 200 });
    expect(
      range(0, 9)
        .map((level) => game.cast(level, 2))
        .map(({ outcome, dc, energy, drain }) => [outcome, dc, energy, drain].join()),
    ).toEqual([10, 12, 14, 16, 18, 20, 22, 24, 26, 28].map((dc) => `success,${dc},${dc - 6},${dc - 6}`));
    expect(game.sheet().health).toBe(70);
  });

  it('succeeds on the DC itself, at the caster’s casting level', () => {
    expect(new Game({ castingLevel: 4 }).cast(3, 10)).toMatchObject({
      outcome: 'success',
      total: 16,
      effectLevel: 4,
      duration: 10,
    });
  });

  it('is for the trained, and for spells that they know, up to their casting level', () => {
    const game = new Game(
      { castingLevel: 0, spells: ['spell-0', 'spell-1'] },
      { options: { overcasting: true } },
    );
    expect(game.sheet().mage).toBe(false);
    expect(game.cast(0, 10).outcome).toBe('success');
    expect(game.refused('CastSpell', { spell: 'spell-1' })).toBe('casting-level-too-low');
    expect(game.refused('CastSpell', { character: 'tam', spell: 'spell-0' })).toBe('untrained');
    game.update({ castingLevel: 2 });
    expect(game.refused('CastSpell', { spell: 'spell-2' })).toBe('not-in-repertoire');
  });

  it.each([
    [10, false, 20],
    [9, true, 20],
    [6, true, 20],
    [5, true, 19],
    [0, true, 18],
  ])(
    'a drain of 10 from %i health leaves unconscious %s, and %i hit points',
    (health, unconscious, hitPoints) => {
      const game = new Game({ health });
      expect(game.cast(3, 15).outcome).toBe('success');
      expect(game.sheet()).toMatchObject({ health: health - 10, unconscious, hitPoints });
    },
  );

  it('must wait for health to return to 0', () => {
    const game = new Game({ health: 4, maxHealth: 30 });
    game.cast(3, 15);
    expect(game.after({ hours: 1 }).health).toBe(-3);
    expect(game.refused('CastSpell', { spell: 'spell-0' })).toBe('unconscious');
    expect(game.after({ hours: 1 })).toMatchObject({ health: 0, unconscious: false });
    expect(game.after({ years: 1 })).toMatchObject({ health: 30, recoversAt: null });
  });

  it('takes a round in a clocked world, and loses its energy if interrupted', () => {
    const game = new Game({}, { pacing: 'clocked' });
    expect(game.cast(3, 15)).toMatchObject({ outcome: 'pending', completesAt: 10 });
    expect(game.after(10).health).toBe(90);
    game.cast(3, 15);
    game.act('InterruptActivity');
    expect(game.after(10).health).toBe(80);
  });

  it('is its player’s alone to do and to see', () => {
    const game = new Game();
    expect(game.refused('CastSpell', { spell: 'spell-0' }, player('tam'))).toBe('forbidden');
    expect(game.sheet('mira', player('tam'))).toEqual({ id: 'mira', name: 'Mira', level: 9 });
  });
});

describe('a failed check', () => {
  it.each([
    [[1, 5], 1, 10, 'none', 90, 20, {}],
    [[6, 10], 12, 10, 'minor-harmless', 90, 20, {}],
    [[6, 10], 11, 20, 'minor-harmless', 80, 20, {}],
    [[11, 15], 14, 20, 'minor-harmless', 80, 20, {}],
    [[11, 15], 13, 40, 'random-damaging', 60, 20, { stunned: 30 }],
    [[16, 20], 16, 40, 'minor-damaging', 60, 20, { stunned: 30 }],
    [[16, 20], 15, 40, 'major-damaging', 30, 18, { stunned: 30 }],
    [[21, 34], 18, 10, 'major-damaging', 90, 20, {}],
    [[21, 34], 17, 10, 'major-damaging', -10, 18, { 'needs-treatment': null, unconscious: null }],
  ])(
    'by %j with a Will of %i drains %i, with effect %s',
    (margins, will, drain, effect, health, hitPoints, conditions) => {
      for (const margin of margins) {
        const game = failingBy(margin);
        expect(game.cast(3, 2, { will: [will], stun: [3], wound: [2], ...NO_INT_LOSS })).toMatchObject({
          outcome: 'failure',
          energy: 10,
          drain,
          failure: { effect },
        });
        expect(game.sheet()).toMatchObject({ health, hitPoints });
        expect(game.conditions()).toEqual(conditions);
      }
    },
  );

  it('that stuns bars casting until the rounds have passed', () => {
    const game = failingBy(11);
    game.cast(3, 2, { will: [1], stun: [2] });
    game.advance(19);
    expect(game.refused('CastSpell', { spell: 'spell-0' })).toBe('stunned');
    expect(game.after(1).conditions).toEqual([]);
  });

  it('that strikes the caster down needs Treat Injury at DC 12, however long it waits', () => {
    const game = failingBy(21);
    game.cast(3, 2, { will: [1], ...NO_INT_LOSS });
    expect(game.after({ years: 1 })).toMatchObject({ health: -10, recoversAt: null });
    const treatment = { character: 'tam', patient: 'mira' };
    expect(game.refused('TreatInjury', treatment, player('tam'))).toBe('no-consent');
    game.act('GiveConsent', { to: 'tam' }, player('mira'));
    expect(game.odds('TreatInjury', treatment, player('tam')).success).toBe(0.45);
    expect(game.oddsGap('TreatInjury', treatment, outcomes('success'))).toBeLessThan(0.07);
    expect(
      [11, 12].map(
        (roll) => game.act('TreatInjury', { ...treatment, rolls: { treatInjury: [roll] } }).outcome,
      ),
    ).toEqual(['failure', 'success']);
    expect(game.sheet()).toMatchObject({ health: 0, unconscious: false });
    expect(game.refused('TreatInjury', treatment)).toBe('nothing-to-treat');
    expect(game.after({ hours: 1 }).health).toBe(10);
  });

  it('by 21 or more costs 1d4 Intelligence one time in twenty, for 2d10 days less Fortitude', () => {
    const game = failingBy(21, { abilities: { int: 16 }, fortitude: 2 });
    game.cast(3, 2, { will: [20], intLossChance: [5], intLoss: [3], intLossDays: [4, 5] });
    game.update({ abilities: { int: 13 } });
    expect(game.after(7 * DAY - 1).abilities.int).toBe(13);
    expect(game.after(1).abilities.int).toBe(16);
  });
});

it('loses Intelligence twice over, and regains each loss on its own day', () => {
  const game = failingBy(21, { abilities: { int: 16 } });
  const addle = (points: number, days: number) =>
    game.cast(3, 2, { will: [20], intLossChance: [1], intLoss: [points], intLossDays: [days, 1] });
  addle(3, 1);
  addle(1, 4);
  expect([0, 2, 3].map((days) => game.after({ days }).abilities.int)).toEqual([12, 15, 16]);
});

it('recovers health once a world that had no recovery is amended to have some', () => {
  const game = new Game({ health: 50, maxHealth: 100 }, { options: { recoveryPercentPerHour: 0 } });
  game.advance({ days: 1 });
  game.send('AmendRules', { options: { recoveryPercentPerHour: 20 }, reason: 'Kinder days' });
  expect(game.after({ hours: 1 }).health).toBe(70);
});

describe('in a clocked world', () => {
  const CLOCKED = { pacing: 'clocked' };

  it('a caster who is laid low is interrupted, and loses the energy', () => {
    const game = new Game({}, CLOCKED);
    game.cast(3, 15);
    game.update({ hitPoints: 0 });
    expect(game.after(10)).toMatchObject({ health: 90, activity: null });
    expect(game.refused('CastSpell', { spell: 'spell-0' })).toBe('disabled');
  });

  it('a failed treatment waits for the next round', () => {
    const game = failingBy(21, {}, CLOCKED).with('odo');
    game.cast(3, 2, { will: [1], ...NO_INT_LOSS });
    game.advance(14);
    const treatment = { character: 'tam', patient: 'mira', rolls: { treatInjury: [1] } };
    game.act('TreatInjury', treatment);
    game.advance(5);
    expect(game.refused('TreatInjury', treatment)).toBe('already-tried');
    expect(game.act('TreatInjury', { ...treatment, character: 'odo' }).outcome).toBe('failure');
    game.advance(1);
    expect(game.act('TreatInjury', treatment).outcome).toBe('failure');
  });

  it('so do a balked spell, a seizing that is resisted, and an urge that is not', () => {
    const game = new Game({ obsessed: true }, CLOCKED);
    game.act('MemorizeSpell', { spell: 'spell-0', rolls: { spellcraft: [20] } });
    game.advance(10);
    game.cast(0, 1, { fortitude: [20] });
    game.advance(10);
    game.act('BuyConverter', { capacity: 20 });
    game.act('Sacrifice', { hitPoints: 1 });
    const { source } = game.act('BindSource', { kind: 'item', name: 'Wand', hitPoints: 8 });
    const failures = Object.entries({
      CastMemorizedSpell: { spell: 'spell-0', rolls: { composure: [1] } },
      Sacrifice: { donor: 'tam', health: 2, unwilling: true, rolls: { spellcraft: [1], will: [20] } },
      DrainSource: { source, energy: 1, rolls: { urge: [1] } },
    });
    for (const [name, body] of failures) {
      game.act(name, body);
      expect([name, game.refused(name, body)]).toEqual([name, 'already-tried']);
    }
    game.advance(10);
    expect(failures.map(([name, body]) => game.act(name, body).outcome)).toEqual([
      'balked',
      'failure',
      'balked',
    ]);
  });
});

describe('a natural 1', () => {
  it.each([
    [14, { shaken: 2 * HOUR }],
    [13, { stunned: 40, shaken: 2 * HOUR }],
  ])('fails whatever the total, with a Fortitude of %i', (fortitude, conditions) => {
    const game = new Game({ spellcraft: 40 });
    expect(game.cast(3, 1, { fortitude: [fortitude], stun: [4], shaken: [2] })).toMatchObject({
      outcome: 'failure',
      drain: 40,
      failure: { band: 'natural-1', effect: 'random' },
    });
    expect(game.conditions()).toEqual(conditions);
  });

  it('leaves the caster needing Will 12 to cast, and at a penalty, for 1d4 hours', () => {
    const game = new Game();
    game.cast(0, 1, { fortitude: [20], shaken: [1] });
    expect(game.cast(0, 20, { composure: [11] })).toMatchObject({ outcome: 'balked', drain: 0 });
    expect(game.cast(0, 10, { composure: [12] })).toMatchObject({ outcome: 'success', total: 14 });
    expect(
      game.oddsGap('CastSpell', { spell: 'spell-2' }, outcomes('success', 'failure', 'balked')),
    ).toBeLessThan(0.07);
    game.advance({ hours: 1 });
    expect(game.cast(0, 10).total).toBe(16);
  });
});

describe('overcasting', () => {
  it('is refused unless the world has the house option', () => {
    expect(
      new Game({ castingLevel: 2 }).refusal('CastSpell', { character: 'mira', spell: 'spell-3' }).detail,
    ).toContain('house option');
  });

  it.each([
    [3, 21, 20, 19],
    [4, 28, 36, 17],
    [5, 35, 56, 14],
  ])('from level 2 to %i is DC %i and %i energy', (level, dc, energy, hitPoints) => {
    const game = new Game({ castingLevel: 2, spellcraft: 20 }, { options: { overcasting: true } });
    expect(game.odds('CastSpell', { character: 'mira', spell: `spell-${level}` }).warnings).toEqual([
      expect.stringContaining('a house rule'),
    ]);
    expect(game.cast(level, 20)).toMatchObject({ outcome: 'success', dc, energy, effectLevel: 2 });
    expect(game.sheet().hitPoints).toBe(hitPoints);
    expect(game.refused('CastSpell', { spell: 'spell-6' })).toBe('casting-level-too-low');
  });
});

it('has exact odds for each band, which agree with many castings', () => {
  const game = new Game({ spellcraft: 0, health: 45 });
  const odds: any = game.odds('CastSpell', { character: 'mira', spell: 'spell-4' });
  expect(odds).toMatchObject({ dc: 18, needed: 18, success: 0.15, failure: 0.85 });
  expect(Object.fromEntries(odds.bands.map(({ band, chance }: any) => [band, chance]))).toEqual({
    'natural-1': 0.05,
    '16-20': 0.05,
    '11-15': 0.25,
    '6-10': 0.25,
    '1-5': 0.25,
  });
  expect(odds.unconscious).toBeCloseTo(0.1 + 0.25 * 0.65, 12);
  expect(
    game.oddsGap(
      'CastSpell',
      { spell: 'spell-4' },
      { ...outcomes('success'), unconscious: ({ drain }) => drain > 45 },
    ),
  ).toBeLessThan(0.07);
});

describe('learning a spell', () => {
  it('takes a day a level, DC 12 and the level, and may be tried again', () => {
    const game = new Game({ spells: [] });
    const learn = (roll: number) =>
      game.act('LearnSpell', { spell: 'Spell 3', rolls: { spellcraft: [roll] } });
    expect(game.oddsGap('LearnSpell', { spell: 'spell-3' }, outcomes('success'))).toBeLessThan(0.07);
    expect(learn(8)).toMatchObject({ outcome: 'failure', dc: 15, purchaseDc: 11, duration: 3 * DAY });
    expect(game.sheet().spells).toEqual([]);
    learn(9);
    expect(game.sheet().spells).toEqual(['spell-3']);
    expect(game.refused('LearnSpell', { spell: 'spell-3' })).toBe('already-known');
  });

  it('of level 0 still takes a day', () => {
    expect(
      new Game({ spells: [] }, { pacing: 'clocked' }).act('LearnSpell', { spell: 'spell-0' }).completesAt,
    ).toBe(DAY);
  });
});
