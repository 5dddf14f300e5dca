import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR } from '@leyline/kernel';
import { Trial } from './trial.fixture.js';

const HURT = { hitPoints: 5, maxHitPoints: 42 };
const twos = Array<number>(30).fill(2);
const rolls = { healing: twos, damage: twos };

describe('the healing', () => {
  describe('Atonement', () => {
    const force = (game: Trial, alignment: string) =>
      game.update('subject', { alignment, alignmentForced: true });

    it('undoes a forced alignment at once, as often as need be, and leaves corruption alone', () => {
      const game = new Trial({ subject: { alignment: 'lawful', corruption: 4 } });
      for (let times = 0; times < 2; times++) {
        force(force(game, 'neutral'), 'chaotic').work('atonement');
        expect(game.sheet('subject')).toMatchObject({ alignment: 'lawful', corruption: 4, conditions: [] });
      }
    });

    it('leaves an alignment that the Judge has since made the character’s own', () => {
      const game = force(new Trial(), 'chaotic').update('subject', { alignment: 'lawful' });
      game.work('atonement');
      expect(game.sheet('subject').alignment).toBe('lawful');
    });

    it('comes to nothing after a Chaotic deed', () => {
      const game = new Trial({ subject: { corruption: 4 } });
      game.work('atonement');
      game.act('EndEffect', 'subject', { spell: 'atonement' });
      game.advance({ weeks: 4 });
      expect(game.sheet('subject').corruption).toBe(4);
    });

    it('needs an alignment to have been forced', () => {
      const body = { character: 'subject', reason: 'A helm', alignmentForced: true };
      expect(new Trial().refusal('UpdateCharacter', body).code).toBe('invalid-request');
    });
  });

  it.each([
    ['light', 1],
    ['moderate', 2],
    ['major', 3],
    ['serious', 4],
    ['critical', 5],
  ])('%s wounds are worth %i days of rest, the other way about for the undead', (wounds, days) => {
    const changes = ['cure', 'cause'].flatMap((verb) =>
      ['human', 'zombie'].map((race) => {
        const game = new Trial({ subject: { ...HURT, race } });
        game.work(`${verb} ${wounds} wounds`, { rolls });
        return (game.hitPoints() - 5) / 4;
      }),
    );
    expect(changes).toEqual([days, -days, -days, days]);
  });

  it.each([
    ['critical', 7 * DAY],
    ['grievous', DAY],
    ['mortal', HOUR],
  ])('Delay Death gives a %s wound %i seconds', (option, seconds) => {
    const game = new Trial({ subject: { ...HURT, hitPoints: 0 } });
    game.work('delay death', { option });
    game.advance(seconds - 1);
    expect(game.conditions()).toEqual(['dying']);
    game.advance(1);
    expect(game.conditions()).toEqual(['dead']);
  });

  it('Delay Death does nothing for the healthy, or for the dead', () => {
    const game = new Trial({ subject: { ...HURT, hitPoints: 1 } });
    expect([game.affectedBy('delay death'), game.kill().affectedBy('delay death')]).toEqual([[], []]);
  });

  it.each([
    [5, 1],
    [6, 3],
    [11, 5],
  ])('Healing Circle at level %i gives a day’s rest to %i', (level, healed) => {
    const ids = [...'abcdef'];
    const game = new Trial(Object.fromEntries(ids.map((id) => [id, HURT])));
    game.work('healing circle', { level, rolls });
    expect(ids.map((id) => game.hitPoints(id))).toEqual(ids.map((_, index) => (index < healed ? 9 : 5)));
  });

  it('Healing Circle frees some of the paralyzed, and heals those that it is told to', () => {
    const game = new Trial({ freed: HURT, healed: HURT });
    for (const id of ['freed', 'healed']) game.rule('ImposeCondition', id, { kind: 'paralyzed' });
    const body = { endsParalysis: true, healInstead: ['healed'], rolls };
    game.work('healing circle', body);
    expect([game.conditions('freed'), game.hitPoints('freed')]).toEqual([[], 5]);
    expect([game.conditions('healed'), game.hitPoints('healed')]).toEqual([['paralyzed'], 9]);
    expect(() => game.work('healing circle', { ...body, subjects: ['freed'] })).toThrow(
      'must name only subjects',
    );
  });

  it('Healing Circle frees the paralyzed in place of healing them, and heals the rest', () => {
    const game = new Trial({ held: HURT, free: HURT });
    game.rule('ImposeCondition', 'held', { kind: 'paralyzed' });
    game.work('healing circle', { endsParalysis: true, rolls });
    expect([game.conditions('held'), game.hitPoints('held'), game.hitPoints('free')]).toEqual([[], 5, 9]);
  });
});
