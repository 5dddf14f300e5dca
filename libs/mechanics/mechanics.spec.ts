import { describe, expect, it } from '@jest/globals';
import { player, Tabletop } from '@leyline/kernel/testing';
import { hedge, Witch } from './hedge.fixture.js';
import { addsTo, bars, countAt, immuneTo, perLevel, rollAmount, rounds, shifts, stepped } from './index.js';

class Game extends Tabletop {
  private spells = 0;

  constructor() {
    super(hedge, { pacing: 'clocked' });
    for (const name of ['ann', 'bo', 'cy']) this.send('Create', { name });
  }

  /** Ann casts a new spell at Bo, who fails the save, unless the body says otherwise. */
  cast(effects: object[], { rolls, ...body }: any = {}): any[] {
    const spell = `spell-${++this.spells}`;
    this.send('Define', { id: spell, effects });
    const chant = {
      character: 'ann',
      spell,
      subjects: ['bo'],
      rolls: { save: [1, 1, 1], ...rolls },
      ...body,
    };
    return this.send('Chant', chant).result.fates as any[];
  }

  lay(effect: object, body?: object): this {
    this.cast([{ kind: 'lay', ...effect }], body);
    return this;
  }

  sheet(id = 'bo'): any {
    return this.view(Witch, id);
  }

  get notes(): unknown[] {
    return this.log.flatMap(({ type, data }) => (type === 'Noted' ? data.what : []));
  }
}

const fire = (amount: unknown, rest = {}) => ({ kind: 'harm', amount, by: ['fire'], ...rest });

describe('an amount', () => {
  it.each([
    [perLevel(2, { base: 6 }), 16],
    [perLevel(1, { every: 2, above: 2 }), 1],
    [perLevel(-3, { base: 10 }), 0],
    [stepped(1, [3, 5, 7]), 3],
    [{ each: 2, of: 'power' as const }, 16],
  ])('%j is %i at level 5 and power 8', (count, expected) => {
    expect(countAt(count, { level: 5, power: 8 })).toBe(expected);
  });

  it.each([
    ['2d6+1', 13],
    ['1d4-1', 3],
    [7, 7],
    [{ count: perLevel(1), sides: 4, plus: 1, times: 10 }, 210],
  ])('%j is at most %i at level 5', (amount, expected) => {
    expect(rollAmount(amount, { level: 5 }, (sides) => sides)).toBe(expected);
  });
});

describe('damage', () => {
  it('of one kind passes an immunity to another', () => {
    const game = new Game().lay({ hooks: [immuneTo('fire')] });
    expect(game.cast([fire(5)])).toMatchObject([{ reached: true, affected: false }]);
    expect(game.cast([fire(5, { by: ['acid'] })])).toMatchObject([{ affected: true }]);
    expect(game.sheet().hitPoints).toBe(15);
  });

  it('is lessened by the die, to no less than 1, before a save halves it', () => {
    const game = new Game().lay({
      hooks: [{ kind: 'damage', against: ['fire'], perDie: -1 }, addsTo(['save'], 2, { against: ['fire'] })],
    });
    game.cast([fire('3d6', { halvedBySave: true })], { rolls: { save: [9], amount: [1, 4, 6] } });
    expect(game.sheet().hitPoints).toBe(20 - Math.floor((1 + 3 + 5) / 2));
  });

  it('spends no more of a pool than it must, and breaks nothing if none gets through', () => {
    const game = new Game()
      .lay({ pool: 3, hooks: [{ kind: 'absorb', each: '1d4' }] })
      .lay({ condition: 'asleep' });
    game.cast([fire(5)], { rolls: { absorb: [2, 4] } });
    expect(game.sheet()).toMatchObject({ hitPoints: 20, effects: [{ pool: 1 }, { condition: 'asleep' }] });
    game.cast([fire(5)], { rolls: { absorb: [3] } });
    expect(game.sheet()).toMatchObject({ hitPoints: 18, effects: [] });
  });
});

describe('a score', () => {
  it('is its base and its effects, whichever ends first', () => {
    const game = new Game().lay({ hooks: [{ kind: 'score', score: 'wits', percent: 50 }], lasts: rounds(1) });
    expect(game.lay({ hooks: [shifts('wits', 3)] }).sheet().wits).toBe(7);
    game.advance(10);
    expect(game.sheet().wits).toBe(12);
    game.advance(590);
    expect(game.sheet()).toMatchObject({ wits: 9, effects: [] });
  });

  it('rounds a share down, unless its hook says otherwise', () => {
    const halved = (rest: object) =>
      new Game().lay({ hooks: [{ kind: 'score', score: 'wits', percent: 50, ...rest }] }).sheet().wits;
    expect([halved({}), halved({ roundsUp: true })]).toEqual([4, 5]);
  });

  it('keeps what only the earlier of two such conditions says', () => {
    const game = new Game()
      .lay({ condition: 'blessed', hooks: [immuneTo('fire')] })
      .lay({ condition: 'blessed' });
    game.cast([fire(5)]);
    expect(game.sheet()).toMatchObject({ hitPoints: 20, wits: 10 });
  });

  it('counts a condition once if twice is no worse', () => {
    expect(new Game().lay({ condition: 'blessed' }).lay({ condition: 'blessed' }).sheet().wits).toBe(10);
  });
});

describe('an effect', () => {
  const busy = {
    lasts: rounds(3),
    onBegin: [fire(1)],
    course: [{ after: rounds(1), repeats: true, does: [fire(2)] }],
    onExpiry: [fire(8)],
    onEnd: [{ kind: 'heal', amount: 4 }],
  };

  it('acts as it begins, at each step before its end, and as it runs out', () => {
    const game = new Game().lay(busy);
    game.advance({ days: 1 });
    const hurts = game.log.filter(({ type }) => type === 'Hurt').map(({ time, data }) => [time, data.points]);
    expect(hurts).toEqual([
      [0, 1],
      [10, 2],
      [20, 2],
      [30, -4],
      [30, 8],
    ]);
  });

  it('that is cut short ends, and never runs out', () => {
    const game = new Game().lay(busy);
    game.send('EndEffect', { character: 'bo', spell: 'spell-1' });
    game.advance({ days: 1 });
    expect(game.sheet().hitPoints).toBe(23);
  });

  it('can end itself by a step', () => {
    const course = [{ after: rounds(2), repeats: true, does: [{ kind: 'cure', conditions: ['asleep'] }] }];
    const game = new Game().lay({ condition: 'asleep', lasts: 'until-ended', course });
    game.advance({ years: 1 });
    expect(game.log.at(-2)).toMatchObject({ type: 'Ended', time: 20 });
  });

  it('is ended by its bearer’s player only if the rules allow', () => {
    const game = new Game().lay({ condition: 'blessed' }).lay({ condition: 'asleep' });
    const ending = (spell: string) => game.attempt('EndEffect', { character: 'bo', spell }, player('bo'));
    expect(ending('spell-2')).toMatchObject({ code: 'forbidden' });
    expect(ending('spell-1')).toMatchObject({ result: { spell: 'spell-1' } });
    expect(ending('spell-1')).toMatchObject({ code: 'no-such-effect' });
  });
});

describe('the gate', () => {
  const chant = { character: 'bo', spell: 'spell-1' };

  it('keeps a player from ending an effect, and never the Judge', () => {
    const game = new Game().lay({ condition: 'blessed', hooks: [bars(['speech'], 'mute')] });
    expect(game.refusal('EndEffect', chant, player('bo')).code).toBe('mute');
    expect(game.send('EndEffect', chant).result.spell).toBe('spell-1');
  });

  it('gives the gravest bar', () => {
    const game = new Game().lay({ hooks: [bars(['speech'], 'mute')] });
    expect(game.refusal('Chant', chant).code).toBe('mute');
    expect(game.lay({ condition: 'asleep' }).refusal('Chant', chant)).toMatchObject({
      code: 'helpless',
      detail: 'bo is asleep for another 10 minutes. Let time pass.',
    });
  });

  it('lets the Judge command one whose player may not', () => {
    const game = new Game().lay({ hooks: [bars(['action'], 'forbidden', { unlessJudge: true })] });
    expect(game.refusal('Chant', chant, player('bo')).code).toBe('forbidden');
    expect(game.send('Chant', { ...chant, duration: 60 }).result.outcome).toBe('pending');
    expect(game.sheet().busy).toBe(true);
  });

  it('bars a helper too', () => {
    const game = new Game().lay({ condition: 'asleep' });
    expect(game.refusal('Chant', { ...chant, character: 'cy', helpers: ['bo'] }).code).toBe('helpless');
  });

  it('interrupts a lead whom a timer lays low', () => {
    const game = new Game().lay({ lasts: rounds(1), onExpiry: [fire(20)] });
    game.send('Chant', { ...chant, duration: 60 });
    game.advance(10);
    expect([game.sheet().busy, game.notes.at(-1)]).toEqual([false, 'interrupted']);
  });

  it('lets a lead go on without a helper who falls asleep', () => {
    const game = new Game().lay({});
    game.send('Chant', { ...chant, character: 'cy', helpers: ['bo'], duration: 60 });
    game.lay({ condition: 'asleep' });
    expect([game.sheet('cy').busy, game.sheet('bo').busy]).toEqual([true, false]);
  });
});

describe('a casting', () => {
  it('takes its steps in order', () => {
    expect(new Game().lay({}).notes).toEqual(['pay', 'throw', 'save', 'toll']);
  });

  it('spends its quota on the weakest of those whom it can touch', () => {
    const game = new Game();
    game.send('Create', { name: 'di', hitPoints: 6 });
    game.send('Create', { name: 'ghoul', hitPoints: 1, undead: true });
    const fates = game.cast([{ kind: 'lay', condition: 'asleep', except: ['undead'] }], {
      subjects: ['bo', 'ghoul', 'di'],
      quota: 25,
    });
    expect(fates.map(({ affected }) => affected)).toEqual([false, false, true]);
  });

  it.each([
    [1, true],
    [2, false],
  ])('of level 2, against a ward up to level %i: reached is %s', (upToLevel, reached) => {
    const game = new Game().lay({ hooks: [{ kind: 'ward', against: ['fire'], upToLevel }] });
    expect(game.cast([fire(1)])).toMatchObject([{ reached }]);
  });

  it('gives its caster nothing of a subject who saves', () => {
    const game = new Game();
    const drain = [fire(3), { kind: 'heal', amount: 3, on: 'caster' }];
    game.cast(drain, { rolls: { save: [20] } });
    game.cast(drain);
    expect([game.sheet('ann').hitPoints, game.sheet().hitPoints]).toEqual([23, 17]);
  });

  it('does for its caster what follows either save, though it reached no one', () => {
    const game = new Game();
    game.cast([fire(3), { kind: 'heal', amount: 3, on: 'caster', save: 'either' }], { subjects: [] });
    expect(game.sheet('ann').hitPoints).toBe(23);
  });

  it('affects a subject without an event only where it leaves all to the Judge', () => {
    const game = new Game();
    expect(game.cast([])).toMatchObject([{ affected: true }]);
    expect(game.cast([{ kind: 'cure', conditions: ['asleep'] }])).toMatchObject([{ affected: false }]);
  });
});

describe('deeds given as data', () => {
  it.each([
    [{ kind: 'smite' }, 'effects.0.kind', 'must be one of harm, heal, cure, lay'],
    [{ kind: 'heal' }, 'effects.0.amount', 'is required'],
    [fire(1, { by: ['fier'] }), 'effects.0.by.0', 'must be one of fire, acid, spell'],
    [fire({ count: 1000, sides: 6 }), 'effects.0.amount.count', expect.stringContaining('100')],
    [fire('two dice'), 'effects.0.amount', expect.stringContaining('2d6+1')],
    [
      { kind: 'lay', hooks: [{ kind: 'grant', trait: 'undead', rank: 1 }] },
      'effects.0.hooks.0.rank',
      'is not a known field (use kind, trait, ranks)',
    ],
  ])('refuse %j by its path', (deed, path, message) => {
    expect(new Game().refusal('Define', { id: 'x', effects: [deed] }).extras.errors).toEqual([
      { path, message },
    ]);
  });

  it('may be spelt in any case, with null for what is absent', () => {
    const { events } = new Game().send('Define', {
      id: 'x',
      effects: [{ kind: 'Harm', amount: 1, by: ['FIRE'], on: null }],
    });
    expect(events[0].data.effects).toEqual([fire(1)]);
  });
});

it('stops a count that grows with level at `upTo`', () => {
  expect([9, 10, 11].map((level) => countAt(perLevel(1, { upTo: 10 }), { level }))).toEqual([9, 10, 10]);
});
