import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { CLOCKED, FERDINAND, Game, vaudin } from '../tabletop.fixture.js';

describe('stabilizing', () => {
  const dying = (damage: number, fortitude = 4) =>
    new Game().with({ name: 'Bram', level: 3, maxHitPoints: 20, damage, fortitude, abilities: { con: 14 } });
  const save = (game: Game, roll: number) => game.act('Stabilize', 'bram', { rolls: { save: [roll] } });

  it('is a DC 19 Fortitude save, and a failure costs a hit point', () => {
    const game = dying(21);
    expect(save(game, 12)).toMatchObject({ total: 18, hitPoints: -2, condition: 'dying' });
    expect(save(game, 13)).toMatchObject({ total: 19, hitPoints: -2, condition: 'stable' });
    expect(game.refused('Stabilize', 'bram')).toBe('not-dying');
    expect(game.hurt('bram', 2).condition).toBe('dying');
    expect(game.hurt('bram', -1).condition).toBe('stable');
  });

  it('comes once a round in a clocked world', () => {
    const game = new Game(CLOCKED).with({ name: 'Bram', level: 3, damage: 4 });
    save(game, 2);
    expect(game.refused('Stabilize', 'bram')).toBe('already-tried');
    game.advance({ rounds: 1 });
    expect(save(game, 19).condition).toBe('stable');
  });

  it('ends in death at -10', () => {
    expect(save(dying(29), 2).condition).toBe('dead');
  });

  it('always fails on a 1 and succeeds on a 20', () => {
    expect([save(dying(21, 30), 1).outcome, save(dying(21, -10), 20).outcome]).toEqual([
      'failure',
      'success',
    ]);
  });

  it('has odds that the dice bear out', () => {
    const game = dying(28);
    expect(game.odds('Stabilize', { character: 'bram' })).toMatchObject({
      needed: 13,
      success: 0.4,
      death: 0.36,
    });
    const saved = game
      .trials('Stabilize', { character: 'bram' }, 1000)
      .filter(({ outcome }) => outcome === 'success');
    expect(saved.length / 1000).toBeCloseTo(0.4, 1);
  });
});

describe('training', () => {
  const sheet = (name: string, classes: Record<string, number>) => ({
    name,
    classes,
    level: Object.values(classes).reduce((sum, level) => sum + level),
  });
  const FIGHTER = { class: 'fighter', buddy: 'bo' };

  it.each([
    [{ fighter: 4 }, { rogue: 9 }, 2],
    [{ fighter: 4 }, { fighter: 5 }, 2],
    [{ fighter: 4 }, { fighter: 6 }, 1],
    [{ fighter: 3, rogue: 5 }, { rogue: 1 }, 2],
    [{ fighter: 5, rogue: 1 }, { rogue: 1 }, 2],
    [{ fighter: 3, rogue: 6 }, { rogue: 1 }, 4],
    [{ fighter: 3, rogue: 6 }, { fighter: 9 }, 4],
  ])('as a fighter takes %j, helped by %j, %i days', (classes, buddy, days) => {
    const game = new Game().with(sheet('Al', classes), sheet('Bo', buddy));
    expect(game.act('TrainLevel', 'al', FIGHTER).duration).toBe(days * DAY);
  });

  it('lets two buddies gain their levels together', () => {
    const game = new Game(CLOCKED).with(sheet('Al', { fighter: 1 }), sheet('Bo', { rogue: 1 }));
    game.act('TrainLevel', 'al', FIGHTER);
    game.act('TrainLevel', 'bo', { class: 'rogue', buddy: 'al' });
    game.advance({ days: 3 });
    const gains = game.log.filter(({ type }) => type === 'LevelGained');
    expect(gains.map(({ time, data }) => [time, data.level])).toEqual([
      [2 * DAY, 2],
      [2 * DAY, 2],
    ]);
  });

  it('needs a level earned, a town and a willing buddy', () => {
    const game = new Game().with(
      { ...sheet('Al', { fighter: 1 }), inTown: false },
      sheet('Bo', { rogue: 1 }),
    );
    const refused = (body: object = FIGHTER) => game.refused('TrainLevel', 'al', body, player('al'));
    expect(refused()).toBe('level-not-earned');
    game.update('al', { levelsEarned: 1 });
    expect(refused()).toBe('not-in-town');
    game.update('al', { inTown: true });
    expect(refused({ class: 'fighter' })).toBe('no-buddy');
    expect(refused({ class: 'fighter', npcHelp: 'mentor' })).toBe('forbidden');
    expect(refused()).toBe('no-consent');
    game.act('GiveConsent', 'bo', { to: 'al' }, player('bo'));
    game.update('bo', { inTown: false });
    expect(refused()).toBe('no-buddy');
    game.update('bo', { inTown: true });
    expect(game.act('TrainLevel', 'al', FIGHTER, player('al')).level).toBe(2);
    expect(refused()).toBe('level-not-earned');
  });

  it('comes to nothing for one who leaves town', () => {
    const game = new Game(CLOCKED).with(sheet('Al', { fighter: 1 }));
    game.train('al', 'fighter');
    game.update('al', { inTown: false }).advance({ days: 2 });
    expect(game.sheet('al')).toMatchObject({ level: 1, activity: null });
  });

  it('gives a vaudin a druid’s hit die and saves', () => {
    const game = new Game().with({
      ...sheet('Al', { fighter: 4 }),
      maxHitPoints: 30,
      abilities: { con: 14 },
    });
    const advances = [5, 1, 8].map((hitDie) => {
      game.train('al', 'vaudin', { rolls: { hitDie: [hitDie] } });
      const { maxHitPoints, fortitude, reflex, will } = game.sheet('al');
      return [maxHitPoints, fortitude, reflex, will];
    });
    expect(advances).toEqual([
      [37, 2, 0, 2],
      [40, 3, 0, 3],
      [50, 3, 1, 3],
    ]);
  });

  it('gives a frail vaudin a hit point at least, and leaves another class’s to the Judge', () => {
    const game = new Game().with(vaudin('Maman', 1, { abilities: { con: 4 } }));
    game.train('maman', 'vaudin', { rolls: { hitDie: [1] } });
    game.train('maman', 'rogue');
    expect(game.sheet('maman').maxHitPoints).toBe(31);
  });

  it('asks for the ability increase of a fourth level', () => {
    const body = { class: 'berserker', npcHelp: 'buddy' };
    expect(new Game().with(FERDINAND).refused('TrainLevel', 'ferdinand', body)).toBe('invalid-request');
  });
});

it.each([
  [[], ['sword'], false, 1],
  [[], ['sword'], true, 0],
  [['sword'], [], false, 1],
  [['sword'], ['Sword', 'shield'], true, 0],
  [['bow'], ['sword'], false, 1],
  [['bow'], ['sword', 'shield'], false, 2],
  [['bow'], ['sword', 'shield'], true, 1],
  [['dagger'], ['dagger', 'dagger'], false, 1],
  [['sword', 'shield'], ['shield', 'sword'], false, 0],
])('going from %j to %j, moving: %p, takes %i move actions', (before, inHand, moving, moveActions) => {
  const game = new Game().with({ name: 'Al', level: 1 });
  game.act('ReadyGear', 'al', { inHand: before });
  expect(game.act('ReadyGear', 'al', { inHand, moving }).moveActions).toBe(moveActions);
});

describe('the world of Gabbent', () => {
  it.each([
    [{ race: 'Gnome' }, 'race-barred'],
    [{ race: 'Lightfoot Halfling', npc: true }, 'race-barred'],
    [{ classes: { Sorceror: 1 }, npc: true }, 'class-barred'],
    [{ classes: { wizard: 1 } }, 'class-barred'],
    [{ classes: { Illusionist: 1 } }, 'class-barred'],
  ])('has no %j', (details, code) => {
    const game = new Game().with({ name: 'Al', level: 1, race: 'half-elf' });
    expect(game.refusal('CreateCharacter', { name: 'Bo', level: 1, ...details }).code).toBe(code);
    expect(game.refused('UpdateCharacter', 'al', { reason: 'A whim', ...details })).toBe(code);
  });

  it('leaves a character what an amendment has barred since, but for more levels of a class', () => {
    const game = new Game().with({
      name: 'Al',
      level: 1,
      race: 'elf',
      classes: { bard: 1 },
      loa: 'brother-jallum',
    });
    const tables = {
      'barred-races-and-classes': [
        { kind: 'race', name: 'elf', npcOnly: false },
        { kind: 'class', name: 'bard', npcOnly: false },
      ],
      'loa-aspects': [{ loa: 'mother-moth', level: 4, creature: 'moths', cr: 1, count: 1, hiveMind: false }],
    };
    game.send('AmendRules', { tables, reason: 'A purge' });
    game.send('UpdateCharacter', { character: 'al', name: 'Alun', reason: 'In hiding' });
    expect(game.refused('TrainLevel', 'al', { class: 'bard', npcHelp: 'buddy' })).toBe('class-barred');
    expect(game.train('al', 'fighter').level).toBe(2);
    expect(game.refusal('CreateCharacter', { name: 'Bo', level: 1, race: 'elf' }).code).toBe('race-barred');
  });

  it('lets only an NPC train as a wizard', () => {
    const game = new Game().with({ name: 'Al', level: 1 }, { name: 'Sage', level: 1, npc: true });
    expect(game.refused('TrainLevel', 'al', { class: 'wizard', npcHelp: 'buddy' })).toBe('class-barred');
    expect(game.train('sage', 'wizard').level).toBe(2);
  });
});
