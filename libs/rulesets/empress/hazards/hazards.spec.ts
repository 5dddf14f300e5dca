import { describe, expect, it } from '@jest/globals';
import { HOUR } from '@leyline/kernel';
import { checkForecasts } from '@leyline/kernel/testing';
import { Game, SOLDIER, SORCERER } from '../tabletop.fixture.js';

function running(spell: string, soldier: object = {}) {
  const game = new Game().with(SORCERER, { ...SOLDIER, ...soldier });
  game.cast('vex', spell);
  const face = (rolls: object, more: object = {}) =>
    game.act('ResolveHazard', 'vex', { spell, target: 'bran', rolls, ...more });
  return { game, face };
}

describe('a hazard', () => {
  it('that holds a victim is followed, with its caster, by a forecast of the victim', async () => {
    const { game, face } = running('earthquake');
    face({ resist: [1], effect: [1] });
    expect((await checkForecasts(game, { by: { hours: 1 }, runs: 3 })).get('character/bran')).toBe(2);
  });

  it('of Evil eye wounds only while the spell runs', () => {
    const { game, face } = running('evil-eye');
    face({ effect: [4] });
    expect(game.sheet('bran').wounds).toBe(4);
    game.advance({ rounds: 7 });
    expect(game.refused('ResolveHazard', 'vex', { spell: 'evil-eye' })).toBe('no-such-effect');
  });

  it('of Entangle area sticks after three failures running, until the spell ends', () => {
    const { game, face } = running('entangle-area');
    const outcomes = [16, 16, 17, 16, 16, 16, 20].map((roll) => face({ resist: [roll] }).outcome);
    expect(outcomes).toEqual(['suffered', 'suffered', 'avoided', 'suffered', 'suffered', 'stuck', 'stuck']);
    game.act('EndEffect', 'vex', { spell: 'entangle-area' });
    expect(game.under('bran')).toEqual([]);
  });

  it('of Control weather has its own DC, and takes a bonus', () => {
    const { game, face } = running('control-weather');
    expect(face({ resist: [13], effect: [3] })).toMatchObject({
      damage: 3,
      save: { ability: 'dexterity', dc: 14 },
    });
    expect(face({ resist: [10] }, { hazard: 'exposure', bonus: 10 })).toMatchObject({
      outcome: 'avoided',
      save: { dc: 20 },
    });
    const outsider = { character: 'vex', spell: 'control-weather', hazard: 'exposure', bonus: 5 };
    expect(game.odds('ResolveHazard', outsider).avoided).toBe(0.3);
    expect(game.mean('ResolveHazard', outsider, ({ outcome }) => outcome === 'avoided')).toBeCloseTo(0.3, 1);
  });

  it.each([
    [20, false],
    [0, true],
  ])('of Earthquake traps on a 1, and then Luck %i decides', (luck, swallowed) => {
    const { game, face } = running('earthquake', { luck, modifiers: { dexterity: 2 } });
    expect(face({ resist: [17] })).toMatchObject({ outcome: 'avoided', save: { ability: 'dexterity' } });
    expect(face({ resist: [1], effect: [5] })).toMatchObject({ outcome: 'trapped', damage: 5 });
    game.advance({ minutes: 7 });
    const [end] = game.recorded('QuakeEnded');
    expect([end.swallowed, end.duration]).toEqual([
      swallowed,
      swallowed ? undefined : end.dice[0].face * 10 * HOUR,
    ]);
  });

  it('of Earthquake kills the swallowed, and holds the others until they are dug out', () => {
    const [lost, found] = [1, 20].map((luck) => {
      const { game, face } = running('earthquake');
      face({ resist: [1] });
      game.act('EndEffect', 'vex', { spell: 'earthquake', rolls: { luck: [luck], digging: [3] } });
      return game.sheet('bran');
    });
    expect(lost).toMatchObject({ dead: true, effects: [] });
    expect(found).toMatchObject({ dead: false, effects: [{ condition: 'buried', until: 30 * HOUR }] });
  });

  it('of Charm animals passes a person by', () => {
    const outcomes = ['beast', 'person'].map(
      (nature) => running('charm-animals', { nature }).face({ resist: [1] }).outcome,
    );
    expect(outcomes).toEqual(['suffered', 'avoided']);
  });

  it('that is the bearer’s own act waits while the bearer sleeps', () => {
    const { game } = running('evil-eye');
    game.update('vex', { hitPoints: 1 }).cast('vex', 'sleep', { targets: ['vex'] });
    expect(game.refused('ResolveHazard', 'vex', { spell: 'evil-eye', target: 'bran' })).toBe('helpless');
  });

  it('of Earthquake spares one who is pulled out in time', () => {
    const { game, face } = running('earthquake');
    face({ resist: [1] });
    game.act('EndEffect', 'bran', { spell: 'earthquake' });
    game.advance({ minutes: 7 });
    expect(game.recorded('QuakeEnded')).toEqual([]);
  });

  it('of Earthquake still buries the trapped if the spell is cut short', () => {
    const { game, face } = running('earthquake');
    face({ resist: [1] });
    game.act('EndEffect', 'vex', { spell: 'earthquake', rolls: { luck: [11], digging: [3] } });
    expect(game.recorded('QuakeEnded')).toMatchObject([{ swallowed: false, duration: 30 * HOUR }]);
  });

  it('of Phantasmal castle only stuns those it kills', () => {
    const { game, face } = running('phantasmal-castle');
    expect(face({ effect: [3, 3, 3, 3] }).outcome).toBe('unconscious');
    game.advance({ hours: 7 });
    expect(game.sheet('bran').present.hitPoints).toBe(10);
  });

  it.each([
    [5, 'suffered'],
    [6, 'avoided'],
  ])('of Ward evil, met at level %i, is %s', (level, outcome) => {
    expect(running('ward-evil', { level }).face({ resist: [1] }).outcome).toBe(outcome);
  });

  it('of Implant suggestion ends the spell on a save', () => {
    const game = new Game().with(SORCERER, SOLDIER);
    game.cast('vex', 'implant-suggestion', { targets: ['bran'], rolls: { resist: [15] } });
    const left = [15, 16].map((roll) => {
      game.act('ResolveHazard', 'bran', { spell: 'implant-suggestion', rolls: { resist: [roll] } });
      return game.under('bran').length;
    });
    expect(left).toEqual([1, 0]);
  });

  it('of Raise zombie army tests the caster’s Luck', () => {
    const { game } = running('raise-zombie-army');
    expect(game.odds('ResolveHazard', { character: 'vex', spell: 'raise-zombie-army' }).avoided).toBe(0.5);
  });
});

describe('a hazard that recurs', () => {
  function borne(spell: string, more: object, soldier: object = {}) {
    const game = new Game().with(SORCERER, { ...SOLDIER, hitPoints: 99, ...soldier });
    game.cast('vex', spell, { targets: ['bran'], ...more });
    return game;
  }
  const alight = () =>
    borne('ignite', { choices: { flammable: true }, rolls: { effect: [1, 1, 1, 1, 1, 3] } });

  it('burns for 1d4 in each of its rounds', () => {
    const game = alight();
    game.advance({ minutes: 5 });
    const flames = game.recorded('HazardFaced');
    expect(flames.map(({ dice }) => dice[0].sides)).toEqual([4, 4, 4]);
    expect(game.sheet('bran').wounds).toBe(flames.reduce((sum, { damage }) => sum + damage, 5));
  });

  it('does not come again in a round that the Judge has resolved', () => {
    const game = alight();
    for (let round = 0; round < 3; round++) {
      game.act('ResolveHazard', 'bran', { spell: 'ignite', rolls: { effect: [2] } });
      game.advance({ rounds: 1 });
    }
    expect(game.sheet('bran')).toMatchObject({ wounds: 11, effects: [] });
  });

  it('gives the victim of a suggestion a Mind save each round, until one passes', () => {
    const game = borne('implant-suggestion', { rolls: { resist: [1] } });
    game.advance({ days: 1 });
    const [, ...saves] = game.log.filter(({ type }) => type === 'ThrowMade');
    expect(saves.map(({ time, data }) => [time, data.ability, data.passed])).toEqual(
      saves.map((_, round) => [10 * round + 9, 'mind', round === saves.length - 1]),
    );
    expect(game.under('bran')).toEqual([]);
  });

  it('lies in wait on a condition, until the Judge resolves it once', () => {
    const game = borne('implant-suggestion', {
      choices: { condition: 'At the bell' },
      rolls: { resist: [1] },
    });
    expect(game.advance({ years: 1 }).events).toHaveLength(1);
    game.act('ResolveHazard', 'bran', { spell: 'implant-suggestion', rolls: { resist: [1] } });
    game.advance({ days: 1 });
    expect(game.under('bran')).toEqual([]);
  });

  it('is looked at only daily while no roll could pass', () => {
    const game = borne('implant-suggestion', {}, { modifiers: { mind: -5 } });
    expect(game.advance({ days: 10 }).events).toHaveLength(11);
    game.update('bran', { modifiers: { mind: 0 } }).advance({ days: 2 });
    expect(game.under('bran')).toEqual([]);
  });
});
