import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR } from '@leyline/kernel';
import { checkForecasts, player } from '@leyline/kernel/testing';
import { CLOCKED, FERDINAND, Game, vaudin } from '../tabletop.fixture.js';

const BARKSKIN = { spell: 'barkskin' };

describe('a potion', () => {
  const coven = (choices = {}) => new Game(choices).with(vaudin('Maman', 7), vaudin('Papa', 1), FERDINAND);

  it.each([
    [BARKSKIN, 14],
    [{ spell: 'cure serious wounds' }, 28],
    [{ ...BARKSKIN, helpers: ['papa'] }, 7],
    [{ ...BARKSKIN, casterLevel: 3 }, 6],
  ])('of %j takes a level 7 vaudin %i hours', (body, hours) => {
    expect(coven().act('BrewPotion', 'maman', body).duration).toBe(hours * HOUR);
  });

  it.each([
    [{ spell: 'fireball' }, 'not-on-list'],
    [{ spell: 'stoneskin' }, 'spell-too-high'],
    [{ ...BARKSKIN, helpers: ['ferdinand'] }, 'not-a-vaudin'],
    [{ ...BARKSKIN, helpers: ['papa', 'papa'] }, 'invalid-request'],
    [{ ...BARKSKIN, casterLevel: 2 }, 'invalid-request'],
  ])('of %j is refused as %s', (body, code) => {
    expect(coven().refused('BrewPotion', 'maman', body)).toBe(code);
  });

  it('is told to a helper’s player', () => {
    const game = coven();
    game.act('BrewPotion', 'maman', { ...BARKSKIN, helpers: ['papa'] });
    expect(game.story(player('papa')).at(-1)).toBe('Papa joined Maman in brewing a potion of Barkskin.');
  });

  it('needs the consent of another’s helper or drinker', () => {
    const game = coven();
    const body = { ...BARKSKIN, helpers: ['papa'], drinker: 'ferdinand' };
    for (const id of ['papa', 'ferdinand']) {
      expect(game.refused('BrewPotion', 'maman', body, player('maman'))).toBe('no-consent');
      game.act('GiveConsent', id, { to: 'maman' }, player(id));
    }
    expect(game.act('BrewPotion', 'maman', body, player('maman')).drinker).toBe('ferdinand');
  });

  it('works once, at its maximum, and only for its drinker', () => {
    const game = coven();
    const drink = { ...BARKSKIN, brewer: 'maman' };
    game.act('BrewPotion', 'maman', { ...BARKSKIN, drinker: 'ferdinand', essence: 'hair' });
    expect(game.refused('DrinkPotion', 'maman', drink)).toBe('not-the-drinker');
    expect(game.refused('DrinkPotion', 'papa', drink, player('papa'))).toBe('no-potion');
    expect(game.act('DrinkPotion', 'ferdinand', drink, player('ferdinand'))).toMatchObject({
      ...BARKSKIN,
      casterLevel: 7,
      maximized: true,
    });
    expect(game.refused('DrinkPotion', 'ferdinand', drink)).toBe('no-potion');
  });

  it('can be given to the dying, but not to the dead', () => {
    const game = coven();
    for (let potion = 0; potion < 2; potion++) game.act('BrewPotion', 'maman', BARKSKIN);
    game.hurt('maman', 39);
    expect(game.act('DrinkPotion', 'maman', BARKSKIN).maximized).toBe(true);
    game.hurt('maman', 1);
    expect(game.refused('DrinkPotion', 'maman', BARKSKIN)).toBe('helpless');
  });

  it('heals for the most that its dice could show, and so stops the dying', () => {
    const game = coven();
    game.act('BrewPotion', 'maman', { spell: 'cure moderate wounds' });
    game.hurt('maman', 35);
    game.act('DrinkPotion', 'maman', { spell: 'cure moderate wounds' });
    expect(game.sheet('maman').hitPoints).toBe(-5 + 2 * 8 + 7);
  });

  it('is for things with souls, unless the Judge says otherwise', () => {
    const game = coven().update('papa', { hasSoul: false });
    for (const body of [{ spell: 'call lightning' }, { ...BARKSKIN, drinker: 'papa' }]) {
      expect(game.refused('BrewPotion', 'maman', body, player('maman', 'papa'))).toBe('unsuited');
      expect(game.act('BrewPotion', 'maman', body).outcome).toBe('success');
    }
  });

  it('is not finished in the shorter time once a helper is lost', () => {
    const game = coven(CLOCKED);
    game.act('BrewPotion', 'maman', { ...BARKSKIN, helpers: ['papa'] });
    game.hurt('papa', 31);
    game.advance({ hours: 7 });
    expect(game.sheet('maman')).toMatchObject({ activity: null, vaudin: { potions: [] } });
  });

  it('spoils when the three-day phase ends', () => {
    const game = coven();
    game.advance({ days: 4 });
    expect(game.act('BrewPotion', 'maman', BARKSKIN).spoilsAt).toBe(6 * DAY);
    game.advance(2 * DAY - 1);
    expect(game.sheet('maman').vaudin.potions).toHaveLength(1);
    game.advance(1);
    expect(game.refused('DrinkPotion', 'maman', BARKSKIN)).toBe('no-potion');
  });

  it('keeps its brewers busy in a clocked world, and belongs to the phase that it is finished in', () => {
    const game = coven(CLOCKED);
    game.advance(3 * DAY - HOUR);
    game.act('BrewPotion', 'maman', { ...BARKSKIN, helpers: ['papa'] });
    expect(game.refused('Rest', 'papa')).toBe('busy');
    game.advance({ hours: 7 });
    expect(game.sheet('maman').vaudin.potions).toMatchObject([{ spoilsAt: 6 * DAY }]);
  });
});

describe('a task spirit', () => {
  function served(choices = {}): Game {
    const game = new Game(choices).with(vaudin('Maman', 3, { diplomacy: 2, abilities: { cha: 12 } }));
    game.act('BindTaskSpirit', 'maman', { spirit: 'Ti-Jean' });
    return game;
  }
  const asking = (spell: string) => ({ spirit: 'ti jean', spell });
  const ask = (game: Game, spell: string, roll: number) =>
    game.act('TaskSpirit', 'maman', { ...asking(spell), rolls: { diplomacy: [roll] } });

  it('comes one for each spell level, with the Hit Dice that the vaudin had then', () => {
    const game = served();
    expect(game.act('BindTaskSpirit', 'maman', { spirit: 'Bossou' }).spellLevel).toBe(1);
    expect(game.refused('BindTaskSpirit', 'maman', { spirit: 'Simbi' })).toBe('no-room-for-spirit');
    game.update('maman', { level: 5 });
    expect(game.act('BindTaskSpirit', 'maman', { spirit: 'Simbi' })).toMatchObject({
      spellLevel: 3,
      hitDice: 5,
    });
    expect(game.refused('TaskSpirit', 'maman', asking('call lightning'))).toBe('spell-too-high');
    expect(ask(game, 'entangle', 10)).toMatchObject({ dc: 4, casterLevel: 5 });
  });

  it('asks a DC that rises with each casting, and not with a refusal', () => {
    const game = served();
    expect([2, 2, 3, 20].map((roll) => ask(game, 'warp wood', roll))).toMatchObject([
      { dc: 5, total: 5, outcome: 'success' },
      { dc: 6, outcome: 'failure' },
      { dc: 6, outcome: 'success' },
      { dc: 7, outcome: 'success' },
    ]);
  });

  it('that refuses cannot be asked again in the same clocked round, though another can', () => {
    const game = served(CLOCKED);
    game.act('BindTaskSpirit', 'maman', { spirit: 'Bossou' });
    ask(game, 'warp wood', 1);
    expect(game.refused('TaskSpirit', 'maman', asking('warp wood'))).toBe('already-tried');
    expect(game.act('TaskSpirit', 'maman', { spirit: 'Bossou', spell: 'entangle' }).dc).toBe(4);
    game.advance({ rounds: 1 });
    expect(ask(game, 'warp wood', 20).outcome).toBe('success');
  });

  it('rolls a spell’s dice, for animals and plants but not for people', () => {
    const game = served().with({ name: 'Hound', level: 2, maxHitPoints: 13, damage: 12, hasSoul: false });
    const cure = asking('cure light wounds');
    for (const body of [{ ...cure, targets: ['maman'] }, asking('longstrider')])
      expect(game.refused('TaskSpirit', 'maman', body, player('maman'))).toBe('unsuited');
    game.act('TaskSpirit', 'maman', { ...cure, targets: ['hound'], rolls: { diplomacy: [20], amount: [2] } });
    expect(game.sheet('hound').damage).toBe(12 - 2 - 3);
  });

  describe('that holds a spell', () => {
    function holding(): Game {
      const game = served().update('maman', { level: 4 }).with({ name: 'Hound', level: 2, hasSoul: false });
      game.act('ChooseAspect', 'maman', { creature: 'giant ant' });
      const body = {
        ...asking('bull’s strength'),
        targets: ['hound'],
        hold: true,
        rolls: { diplomacy: [20] },
      };
      for (let times = 0; times < 2; times++) game.act('TaskSpirit', 'maman', body);
      game.advance({ hours: 5 });
      return game;
    }

    it('is followed, with its vaudin, by a forecast of the target', async () => {
      expect((await checkForecasts(holding(), { by: { days: 2 }, runs: 1 })).get('character/hound')).toBe(2);
    });

    it('keeps it past its time, and holds only the one', () => {
      const game = holding();
      expect(game.sheet('hound')).toMatchObject({ abilities: { str: 14 }, effects: [{ until: null }] });
      expect(game.sheet('maman').effects).toMatchObject([
        { hold: { spirit: 'Ti-Jean', targets: ['hound'] } },
      ]);
    });

    it.each([
      ['EndEffect', { spell: 'bull’s strength' }],
      ['Rest', {}],
      ['AdjustDamage', { points: 31, reason: 'A fall' }],
      ['AssumeAspect', { creature: 'giant ant', power: 'movement' }],
      ['ReleaseTaskSpirit', { spirit: 'Ti-Jean' }],
      ['RetireCharacter', { reason: 'She went into the swamp' }],
    ])('lets it go on her %s', (name, body) => {
      const game = holding();
      game.act(name, 'maman', body);
      expect([game.sheet('hound').abilities.str, game.sheet('maman').effects]).toEqual([10, []]);
    });

    it('cannot hold one that is over at once', () => {
      const body = { ...asking('cure light wounds'), hold: true };
      expect(served().refused('TaskSpirit', 'maman', body)).toBe('nothing-to-hold');
    });
  });

  it('casts one spell a day', () => {
    const game = served();
    ask(game, 'warp wood', 1);
    game.advance(DAY - 1);
    expect(game.refused('TaskSpirit', 'maman', asking('entangle'))).toBe('spirit-tasked');
    game.advance(1);
    expect(ask(game, 'entangle', 10).dc).toBe(4);
  });

  it.each([
    ['instant', null],
    ['clocked', { spell: 'entangle', casts: 1 }],
  ])('after a rest in a world that is %s has the task %j', (pacing, task) => {
    const game = served({ pacing });
    ask(game, 'entangle', 10);
    game.act('Rest', 'maman');
    game.advance({ hours: 8 });
    expect(game.sheet('maman').vaudin.spirits[0].task).toEqual(task);
  });

  it('has odds that the dice bear out', () => {
    const game = served().update('maman', { diplomacy: -5 });
    const body = { character: 'maman', ...asking('warp wood') };
    expect(game.odds('TaskSpirit', body)).toMatchObject({ needed: 9, success: 0.6, failure: 0.4 });
    const successes = game.trials('TaskSpirit', body, 1000).filter(({ outcome }) => outcome === 'success');
    expect(successes.length / 1000).toBeCloseTo(0.6, 1);
  });
});

describe('Aspect of Loa', () => {
  function chosen(level: number, creature: string): Game {
    const game = new Game().with(vaudin('Maman', level), FERDINAND);
    game.act('ChooseAspect', 'maman', { creature });
    return game;
  }
  const ANT = { creature: 'Giant Ant', power: 'movement' };

  it.each([
    [3, 0],
    [4, 1],
    [7, 1],
    [8, 2],
    [12, 3],
    [16, 4],
    [20, 5],
    [24, 5],
  ])('at level %i comes %i times a day', (level, times) => {
    expect(new Game().with(vaudin('Maman', level)).sheet('maman').vaudin.aspectsPerDay).toBe(times);
  });

  it('is used up until the next day', () => {
    const game = chosen(4, 'giant ant');
    expect(game.act('AssumeAspect', 'maman', { ...ANT, duration: 60 }).usesLeft).toBe(0);
    game.advance(60);
    expect(game.refused('AssumeAspect', 'maman', ANT)).toBe('no-uses-left');
    game.advance({ days: 1 });
    expect(game.sheet('maman')).toMatchObject({ aspect: null, vaudin: { aspectsLeft: 1 } });
  });

  it('gives one choice every four levels: a new creature, or an old one advanced to the level less 2', () => {
    const game = chosen(4, 'stirge');
    for (const creature of ['giant ant', 'treant', 'stirges']) {
      expect(game.refused('ChooseAspect', 'maman', { creature })).toBe('no-aspect-choice');
    }
    expect(game.refused('AssumeAspect', 'maman', ANT)).toBe('aspect-not-chosen');
    game.update('maman', { level: 8 });
    expect(game.act('ChooseAspect', 'maman', { creature: 'stirges' })).toMatchObject({
      tiers: [4, 8],
      cr: 6,
    });
    expect(game.act('AssumeAspect', 'maman', { creature: 'stirges', power: 'attacks' }).fullAttacks).toBe(2);
  });

  it('shuts off potions and task spirits while it lasts', () => {
    const game = chosen(4, 'giant ant');
    const drink = { ...BARKSKIN, brewer: 'maman' };
    game.act('BindTaskSpirit', 'maman', { spirit: 'Ti-Jean' });
    game.act('BrewPotion', 'maman', { ...BARKSKIN, drinker: 'ferdinand' });
    game.act('AssumeAspect', 'maman', ANT);
    expect(game.refused('DrinkPotion', 'ferdinand', drink)).toBe('ridden');
    expect(game.refused('BrewPotion', 'maman', BARKSKIN)).toBe('ridden');
    expect(game.refused('TaskSpirit', 'maman', { spirit: 'Ti-Jean', spell: 'entangle' })).toBe('ridden');
    game.act('EndAspect', 'maman');
    expect(game.act('DrinkPotion', 'ferdinand', drink).maximized).toBe(true);
  });

  it.each([
    [10, 20],
    [40, 10],
    [59, 1],
    [63, -3],
  ])('lends a body of 60 hp, where %i damage leaves %i of her own 30', (points, hitPoints) => {
    const game = chosen(8, 'shambling mound');
    const creature = 'shambling mound';
    game.act('DescribeAspect', 'maman', { creature, str: 21, dex: 10, con: 17, hitPoints: 60 });
    expect(game.act('AssumeAspect', 'maman', { creature, power: 'body' }).abilities).toEqual({ con: 17 });
    expect(game.hurt('maman', points).hitPoints).toBe(60 - points);
    expect(game.act('EndAspect', 'maman').hitPoints).toBe(hitPoints);
  });

  it('lends a vassal a body too, if the Judge gives its figures', () => {
    const game = chosen(20, 'formians');
    const statistics = { str: 17, dex: 16, con: 14, hitPoints: 28 };
    const vassals = [{ character: 'ferdinand', cr: 3, power: 'body', statistics }];
    const hive = { creature: 'formians', power: 'movement', duration: 60, vassals };
    expect(game.refused('AssumeAspect', 'maman', hive, player('maman', 'ferdinand'))).toBe('forbidden');
    game.act('AssumeAspect', 'maman', hive);
    expect(game.hurt('ferdinand', 20).hitPoints).toBe(8);
    game.advance(60);
    expect(game.sheet('ferdinand')).toMatchObject({ aspect: null, hitPoints: (7 * 8) / 28 });
  });

  it('shares the formians’ CR 18 with willing vassals, who lose it with her', async () => {
    const game = chosen(20, 'formians');
    const hive = (cr: number) => ({
      creature: 'formians',
      power: 'quality',
      quality: 'Fast healing',
      vassals: [{ character: 'ferdinand', cr, power: 'attacks' }],
    });
    expect(game.refused('AssumeAspect', 'maman', hive(7), player('maman'))).toBe('no-consent');
    expect(game.refused('AssumeAspect', 'maman', hive(9))).toBe('hive-too-strong');
    expect(game.act('AssumeAspect', 'maman', hive(7))).toMatchObject({ cr: 11, hiveMind: true });
    expect(game.sheet('ferdinand').aspect).toMatchObject({ cr: 7, hiveMind: true, lentBy: 'maman' });
    expect((await checkForecasts(game, { by: { days: 1 }, runs: 1 })).get('character/ferdinand')).toBe(2);
    game.act('RetireCharacter', 'maman', { reason: 'She went into the swamp' });
    expect(game.sheet('ferdinand').aspect).toBeNull();
  });
});
