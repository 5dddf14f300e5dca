import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, MINUTE, range } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Game, MYSTIC, SOLDIER, SORCERER } from '../tabletop.fixture.js';
import { energyDice, priceRow, PRICES } from '../spells/price.js';

const YEAR = 360 * DAY;

describe('the price of magic', () => {
  it.each([
    [2, 'sleep', 9, 5 * MINUTE, 1, '1d3'],
    [3, 'sleep', 1, 10 * MINUTE, 1, '1d4'],
    [4, 'ignite', 9, 10 * MINUTE, 1, '1d4'],
    [5, 'ignite', 3, 30 * MINUTE, 2, '1d5'],
    [6, 'flight', 20, 30 * MINUTE, 2, '1d5'],
    [7, 'ignite', 1, 2 * HOUR, 2, '1d6'],
    [10, 'earthquake', 14, 6 * HOUR, 3, '2d4'],
    [11, 'shape stone', 1, DAY, 3, '2d6'],
    [13, 'time travel', 20, 5 * DAY, 4, '2d8'],
    [15, 'prophesy', 1, 30 * DAY, 4, '3d6'],
    [18, 'earthquake', 2, 180 * DAY, 4, '4d6'],
    [19, 'earthquake', 1, 4 * YEAR, 4, '5d6'],
    [22, 'time travel', 3, 40 * YEAR, 4, '6d6'],
    [24, 'time travel', 1, 500 * YEAR, 4, '7d6'],
    [25, 'time travel', 0, 500 * YEAR, 4, '7d6'],
  ])('is %i for %s at level %i', (price, spell, level, duration, severity, energy) => {
    const game = new Game().with({ ...SORCERER, level });
    expect(game.cast('vex', spell)).toMatchObject({ price, duration, fatigue: 0, damage: 0 });
    const row = priceRow(price, game.rules);
    expect([row.markSeverity, energyDice(row)]).toEqual([severity, energy]);
  });

  it('follows the world’s calendar and table', () => {
    const prices = PRICES.rows.map((row) => ({ ...row, castingTime: { amount: 2, unit: 'months' } }));
    const game = new Game({ calendar: { daysPerMonth: 28 }, tables: { prices } }).with(SORCERER);
    expect(game.cast('vex', 'sleep').duration).toBe(56 * DAY);
  });
});

describe('power and the save DC', () => {
  it('come from Mind for a sorcerer and Spirit for a mystic, the half rounded up', () => {
    const game = new Game().with(SORCERER, MYSTIC);
    expect(game.cast('vex', 'flight')).toMatchObject({ power: 7, saveDc: 17 });
    expect(game.cast('oona', 'sleep')).toMatchObject({ power: 4, saveDc: 13, duration: 0 });
  });

  it('leave the feeblest caster one measure of a spell', () => {
    const game = new Game().with({ ...SORCERER, level: 1, modifiers: { mind: -3 } });
    expect(game.cast('vex', 'strength')).toMatchObject({
      power: -2,
      saveDc: 11,
      parameters: { duration: { amount: 3 } },
    });
  });
});

describe('a mystic', () => {
  const flight = (save: number) => ({ rolls: { energy: [3, 4], save: [save] } });

  it('takes fatigue alone on a Spirit save that meets the loss', () => {
    const game = new Game().with(MYSTIC);
    expect(game.cast('oona', 'flight', flight(6))).toMatchObject({
      price: 9,
      energy: 7,
      fatigue: 7,
      damage: 0,
    });
  });

  it('takes half as damage on a failure, the odd point being fatigue', () => {
    const game = new Game().with(MYSTIC);
    expect(game.cast('oona', 'flight', flight(5))).toMatchObject({ fatigue: 4, damage: 3 });
    expect(game.sheet('oona')).toMatchObject({ fatigue: 4, damage: 3, present: { toughness: 5 } });
    expect(game.story().at(-1)).toBe('Oona suffered 3 points of damage, making 3 in all.');
  });

  it('recovers by the Judge’s word, and not by time', () => {
    const game = new Game().with(MYSTIC);
    game.cast('oona', 'flight', flight(5));
    game.advance({ years: 1 });
    expect(game.refused('Recover', 'oona', {}, player('oona'))).toBe('forbidden');
    expect(game.act('Recover', 'oona', { damage: 2 })).toMatchObject({ fatigue: 4, damage: 1 });
    expect(game.act('Recover', 'oona')).toMatchObject({ fatigue: 0, damage: 1 });
  });

  it('is the Judge’s to command with no Toughness left', () => {
    const game = new Game().with({ ...MYSTIC, fatigue: 12 });
    expect(game.refused('CastSpell', 'oona', { spell: 'sleep' }, player('oona'))).toBe('exhausted');
    expect(game.cast('oona', 'sleep').outcome).toBe('cast');
  });

  it('pays with the mind under that option, and goes mad on a failure', () => {
    const game = new Game({ options: { strain: 'mental' } }).with(MYSTIC);
    game.cast('oona', 'flight', flight(6));
    expect(game.cast('oona', 'flight', flight(5)).madness).toBe(true);
    expect(game.sheet('oona')).toMatchObject({
      fatigue: 0,
      damage: 0,
      mentalFatigue: 11,
      mentalDamage: 3,
      madness: 1,
    });
  });

  it('is refused a face that the energy die lacks', () => {
    expect(
      new Game().with(MYSTIC).refused('CastSpell', 'oona', { spell: 'sleep', rolls: { energy: [4] } }),
    ).toBe('invalid-request');
  });

  it('has exact odds, which play bears out', () => {
    const game = new Game().with(MYSTIC);
    const body = { character: 'oona', spell: 'flight' };
    const { energy }: any = game.odds('CastSpell', body);
    // With +1, a loss of n fails on n − 2 faces, and 2d4 averages 5.
    expect(energy).toMatchObject({ dice: '2d4', most: 8, modifiers: [{ source: 'spirit', value: 1 }] });
    expect(energy.failed).toBeCloseTo(3 / 20, 12);
    expect(game.mean('CastSpell', body, ({ save }) => save.passed)).toBeCloseTo(energy.saved, 1);
    expect(game.mean('CastSpell', body, ({ damage }) => damage / 2)).toBeCloseTo(
      energy.expectedDamage / 2,
      1,
    );
    expect(game.odds('CastSpell', { ...body, spell: 'prophesy' }).warnings).toEqual([
      'It can take up to 16 Toughness, and Oona has 12.',
    ]);
  });
});

describe('a sorcerer in a clocked world', () => {
  const casting = () => {
    const game = new Game({ pacing: 'clocked' }).with(SORCERER);
    expect(game.cast('vex', 'flight')).toMatchObject({ outcome: 'pending', completesAt: 2 * HOUR });
    game.advance(2 * HOUR - 1);
    return game;
  };

  it('is busy until the spell takes effect', () => {
    const game = casting();
    expect(game.refused('CastSpell', 'vex', { spell: 'sleep' })).toBe('busy');
    game.advance(1);
    expect(game.under('vex')).toEqual(['flight']);
  });

  it.each([
    ['InterruptActivity', {}, 'interruption'],
    ['HarmCharacter', { wounds: 1 }, 'damage'],
    ['HarmCharacter', { damage: 1 }, 'damage'],
  ])('loses the casting to %s %j', (command, body, cause) => {
    const game = casting();
    game.act(command, 'vex', body);
    game.advance(1);
    expect(game.recorded('CastingRuined')).toMatchObject([{ cause }]);
    expect(game.sheet('vex')).toMatchObject({ effects: [], activity: null });
  });

  it('can spend 500 years on one spell', () => {
    const game = new Game({ pacing: 'clocked' }).with({ ...SORCERER, level: 1 });
    game.cast('vex', 'time-travel');
    game.advance({ years: 600 });
    expect(game.log.find(({ type }) => type === 'SpellCast')?.time).toBe(500 * YEAR);
  });
});

describe('a casting', () => {
  it('needs a magician who knows the spell', () => {
    const game = new Game().with({ ...SORCERER, spells: ['sleep'] }, SOLDIER);
    expect(game.refused('CastSpell', 'vex', { spell: 'flight' })).toBe('not-in-repertoire');
    expect(game.refused('CastSpell', 'bran', { spell: 'flight' })).toBe('not-a-magician');
  });

  it('can be called interrupted at a table', () => {
    const game = new Game().with(SORCERER);
    expect(game.cast('vex', 'flight', { interrupted: true }).outcome).toBe('ruined');
    expect(game.under('vex')).toEqual([]);
  });

  it('heeds a restriction until the Judge lifts it', () => {
    const game = new Game().with(SORCERER);
    game.act('RestrictSpell', 'vex', { spell: 'sleep', needs: 'moonlight' });
    expect(game.refused('CastSpell', 'vex', { spell: 'sleep' })).toBe('restriction-unmet');
    expect(game.cast('vex', 'sleep', { restrictionMet: true }).outcome).toBe('cast');
    game.act('RestrictSpell', 'vex', { spell: 'sleep' });
    expect(game.cast('vex', 'sleep').outcome).toBe('cast');
  });

  it.each([
    ['banish-demon', { choices: { opposingSpirit: -3 } }],
    ['create-mist', { choices: { wind: 'still' } }],
    ['ignite', { choices: { flammable: true } }],
    ['enlarge', { choices: { accustomed: true } }],
    ['summon-meteor', { choices: { outer: [] } }],
    ['dominate-mind', { choices: { saveBonus: -9 } }],
    ['polymorph', { choices: { toughness: 99 } }],
    ['sleep', { restrictionMet: true }],
  ])('of %s takes %j from the Judge alone', (spell, facts) => {
    const game = new Game().with(SORCERER);
    expect(game.refused('CastSpell', 'vex', { spell, ...facts }, player('vex'))).toBe('forbidden');
    expect(game.cast('vex', spell, facts).outcome).toBe('cast');
  });

  it('whose throw has failed waits for the next round in a clocked world', () => {
    const game = new Game({ pacing: 'clocked' }).with({ ...MYSTIC, toughness: 99 });
    game.cast('oona', 'banish-demon', { rolls: { resist: [20], banish: [1] } });
    expect(game.refused('CastSpell', 'oona', { spell: 'banish-demon' }, player('oona'))).toBe(
      'already-tried',
    );
    game.advance({ rounds: 1 });
    expect(game.cast('oona', 'banish-demon').outcome).toBe('cast');
  });

  it('takes only the targets and choices that its spell has', () => {
    const game = new Game().with(SORCERER, SOLDIER);
    expect(game.refused('CastSpell', 'vex', { spell: 'flight', targets: ['vex', 'bran'] })).toBe(
      'too-many-targets',
    );
    expect(game.refused('CastSpell', 'vex', { spell: 'prophesy', targets: ['bran'] })).toBe(
      'invalid-request',
    );
    expect(game.refused('CastSpell', 'vex', { spell: 'flight', choices: { wind: 'still' } })).toBe(
      'invalid-request',
    );
  });
});

describe('a coven', () => {
  it('pools power, takes its leader’s time, and costs each their own energy', () => {
    const game = new Game().with(SORCERER, MYSTIC);
    expect(game.refused('CastSpell', 'vex', { spell: 'flight', coven: true })).toBe('no-coven');
    game.cast('vex', 'coven-magic', { targets: ['oona'] });
    const result = game.cast('vex', 'flight', { coven: true, rolls: { energy: [6, 4, 4], save: [20, 1] } });
    expect(result).toMatchObject({
      price: 7,
      duration: 2 * HOUR,
      power: 11,
      saveDc: 19,
      fatigue: 6,
      damage: 0,
    });
    expect(game.recorded('EnergyDrawn')).toMatchObject([{ price: 7 }, { price: 9 }]);
    expect(game.sheet('oona')).toMatchObject({ fatigue: 4, damage: 4 });
    expect(game.sheet('vex').effects).toMatchObject([{ spell: 'flight', until: 11 * MINUTE }]);
  });

  it('keeps a member’s power from the leader’s odds, and reaches only as many as it truly can', () => {
    const targets = ['vex', 'oona', 'bran'];
    const body = { character: 'vex', spell: 'lucky-charm', coven: true, targets };
    const [weak, strong] = [0, 4].map((spirit) => {
      const spells = ['coven-magic', 'lucky-charm'];
      const game = new Game().with(
        { ...SORCERER, level: 1, modifiers: { mind: 0 }, spells },
        { ...MYSTIC, level: 1, modifiers: { spirit }, spells },
        SOLDIER,
      );
      for (const id of ['oona', 'bran']) game.act('GiveConsent', id, { to: 'vex' });
      game.cast('vex', 'coven-magic', { targets: ['oona'] });
      return game;
    });
    const odds = (game: Game) => game.odds('CastSpell', body, player('vex'));
    expect(odds(strong)).toEqual(odds(weak));
    expect([odds(strong).power, strong.odds('CastSpell', body).power]).toEqual([2, 6]);
    weak.send('CastSpell', body, player('vex'));
    expect(weak.recorded('SpellCast').at(-1)).toMatchObject({ power: 2, targets: ['vex', 'oona'] });
  });

  it('takes time under a mystic too, and is ruined when any member is hurt', () => {
    const game = new Game({ pacing: 'clocked' }).with(SORCERER, MYSTIC);
    game.cast('oona', 'coven-magic', { targets: ['vex'] });
    expect(game.cast('oona', 'flight', { coven: true }).completesAt).toBe(6 * HOUR);
    game.act('HarmCharacter', 'vex', { wounds: 1 });
    expect(game.sheet('oona')).toMatchObject({ activity: null, effects: [] });
    expect(game.recorded('CastingRuined')).toHaveLength(1);
  });

  it('has room for as many allies as the leader’s power', () => {
    const allies = range(1, 14).map((number) => `ally-${number}`);
    const game = new Game().with({ ...SORCERER, level: 12 }, ...allies.map((name) => ({ ...MYSTIC, name })));
    game.cast('vex', 'coven-magic', { targets: allies });
    expect(game.cast('vex', 'flight', { coven: true }).power).toBe(14 + 14 * 4);
  });

  it('needs all to know the spell, and no more allies than the leader’s power', () => {
    const game = new Game().with(
      { ...SORCERER, level: 1, modifiers: { mind: 0 } },
      { ...MYSTIC, spells: ['sleep'] },
      SOLDIER,
    );
    expect(game.refused('CastSpell', 'vex', { spell: 'coven-magic', targets: ['oona', 'bran'] })).toBe(
      'too-many-targets',
    );
    game.cast('vex', 'coven-magic', { targets: ['oona'] });
    expect(game.refused('CastSpell', 'vex', { spell: 'flight', coven: true })).toBe('not-in-repertoire');
    game.act('GiveConsent', 'oona', { to: 'vex' });
    const refusal = game.refusal(
      'CastSpell',
      { character: 'vex', spell: 'flight', coven: true },
      player('vex'),
    );
    expect(refusal).toMatchObject({
      code: 'cannot-take-part',
      detail: expect.not.stringContaining('Flight'),
    });
  });
});
