import { describe, expect, it } from '@jest/globals';
import { HOUR, TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { BALBUS, Game, RA_RAMSES } from '../tabletop.fixture.js';

const clocked = () => new Game({ pacing: 'clocked' });
const pair = () => clocked().with(RA_RAMSES, { ...RA_RAMSES, name: 'Ashanti' });
const animate = (game: Game, rolls = {}, more = {}) =>
  game.perform('ra-ramses', 'animate-dead', rolls, { assistants: ['ashanti'], ...more });
const retire = (game: Game, character: string) =>
  game.send('RetireCharacter', { character, reason: 'Slain' });

describe('in a clocked world', () => {
  it('a ceremony keeps everyone in it busy, and resolves when the clock arrives', () => {
    const game = pair();
    const { activityId, ...pending } = animate(game, { assist: [20], ceremony: [2] });
    expect(pending).toEqual({ outcome: 'pending', completesAt: TURN });
    expect(game.sheet('ashanti').activity).toMatchObject({
      activityId,
      lead: 'ra-ramses',
      completesAt: TURN,
    });
    expect(game.refusal('PurifyStigma', { character: 'ashanti' }).code).toBe('busy');

    game.advance(TURN - 1);
    expect(game.recorded('CeremonyPerformed')).toEqual([]);
    expect(game.advance(1).result.digest).toMatchObject({
      changes: { characters: { 'ra-ramses': { ceremonies: { failure: 1 } } } },
      totals: { stigmaGained: 2, corruptionGained: 2 },
    });
    expect(game.recorded('CeremonyPerformed')).toMatchObject([{ activityId, roll: 2, effectLevel: 10 }]);
    expect(game.sheet('ashanti')).toMatchObject({ activity: null, stigma: 1 });
  });

  it('five who purify together take nine hours', () => {
    const game = clocked();
    const five = ['a', 'b', 'c', 'd', 'e'];
    for (const id of five) game.with({ ...BALBUS, id, stigma: 2 }).send('PurifyStigma', { character: id });
    game.advance(9 * HOUR - 1);
    expect(five.map((id) => game.sheet(id).stigma)).toEqual([2, 2, 2, 2, 2]);
    game.advance(1);
    expect(five.map((id) => game.sheet(id).stigma)).toEqual([0, 0, 0, 0, 0]);
  });

  it('InterruptActivity botches a ceremony', () => {
    const game = pair();
    animate(game);
    game.send('InterruptActivity', { character: 'ashanti', rolls: { mishap: [3], mishapTable: [3] } });
    game.advance(HOUR);
    expect(game.recorded('CeremonyPerformed')).toMatchObject([
      { outcome: 'botch', interrupted: true, roll: null, mishap: { degree: 'major', roll: 3 } },
    ]);
    expect(game.sheet('ra-ramses')).toMatchObject({ activity: null, stigma: 1, corruption: 0 });
  });

  it('InterruptActivity only wastes a purification', () => {
    const game = clocked().with({ ...BALBUS, stigma: 1 });
    game.send('PurifyStigma', { character: 'balbus' });
    game.send('InterruptActivity', { character: 'balbus' });
    game.advance({ days: 1 });
    expect(game.sheet('balbus')).toMatchObject({ activity: null, stigma: 1 });
  });

  it('a ceremony sent as interrupted resolves at once', () => {
    expect(animate(pair(), {}, { interrupted: true }).outcome).toBe('botch');
  });

  it('a ceremony ends with its lead’s retirement, at no cost', () => {
    const game = pair();
    animate(game);
    retire(game, 'ra-ramses');
    expect(game.advance(HOUR).result.eventCount).toBe(1);
    expect(game.sheet('ashanti')).toMatchObject({ activity: null, stigma: 0 });
  });

  it('a ceremony goes on without a retired assistant', () => {
    const game = pair();
    animate(game);
    retire(game, 'ashanti');
    game.advance(HOUR);
    expect(game.recorded('CeremonyPerformed')).toMatchObject([{ assistants: [] }]);
    expect(game.sheet('ashanti').corruption).toBe(0);
  });

  it('a ceremony resolves by the sheet as it ends, whatever the Judge has done to it', () => {
    const game = pair();
    animate(game, { assist: [2], ceremony: [1], mishap: [1] });
    game.update('ra-ramses', { kind: 'none', level: 1, traditions: [], implements: {}, repertoire: [] });
    game.advance(HOUR);
    expect(game.recorded('CeremonyPerformed')).toMatchObject([{ outcome: 'botch', target: 16 }]);
  });

  it('a busy assistant can withdraw an offer', () => {
    const game = pair();
    const offer = { character: 'ashanti', lead: 'ra-ramses' };
    game.send('OfferAssistance', offer);
    animate(game);
    expect(game.send('WithdrawAssistance', offer, player('ashanti')).result).toEqual({ offers: [] });
  });

  describe('a ceremony that ends in the second of a point', () => {
    const weekLong = (source: string, sheet: object) => {
      const game = clocked().withPlace('place', source, 'supreme');
      game.with({ ...RA_RAMSES, implements: { chthonic: 6 }, repertoire: ['corrupting dream'], ...sheet });
      game.reside('ra-ramses', 'place');
      game.perform('ra-ramses', 'corrupting dream', {}, { pace: 'methodical' });
      game.advance({ weeks: 1 });
      return game;
    };

    it('does not put the point off', () => {
      expect(weekLong('chaos', {}).sheet('ra-ramses').corruption).toBe(2);
    });

    it('may stop the pinnacle by making its lead Chaotic, until they are so no longer', () => {
      const game = weekLong('law', { alignment: 'neutral', corruption: 31 });
      expect(game.sheet('ra-ramses')).toMatchObject({ alignment: 'chaotic', corruption: 32 });
      game.update('ra-ramses', { alignment: 'neutral' });
      game.advance(1);
      expect(game.sheet('ra-ramses').corruption).toBe(31);
    });
  });
});
