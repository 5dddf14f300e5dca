import { describe, expect, it } from '@jest/globals';
import { HOUR, ROUND, TURN } from '@leyline/kernel';
import { BALBUS, Game, RA_RAMSES } from '../tabletop.fixture.js';

describe('Ra-Ramses animates the dead', () => {
  const animate = (game: Game, rolls: object, more = {}) =>
    game.perform('ra-ramses', 'Animate Dead', rolls, more);

  it('needs a 6, fails on a 2, and gains a point of stigma', () => {
    const game = new Game().with(RA_RAMSES);
    expect(animate(game, { ceremony: [2] })).toMatchObject({
      outcome: 'failure',
      target: 8,
      modifiers: [{ source: 'wisdom', value: 2 }],
      needed: 6,
      roll: 2,
      duration: TURN,
      mishap: null,
    });
    expect(game.sheet('ra-ramses')).toMatchObject({ stigma: 1, implements: { chthonic: 4 } });
  });

  it('would have succeeded on a 6, at 9th level', () => {
    const game = new Game().with(RA_RAMSES);
    expect(animate(game, { ceremony: [6] })).toMatchObject({ outcome: 'success', effectLevel: 9 });
    expect(game.sheet('ra-ramses').stigma).toBe(0);
  });

  it('botches on a 1, damages his implements, and goes insane for a week per level', () => {
    const game = new Game().with(RA_RAMSES);
    expect(animate(game, { ceremony: [1], mishap: [3], mishapTable: [3] })).toMatchObject({
      outcome: 'botch',
      mishap: {
        degree: 'major',
        roll: 3,
        effect: { kind: 'insanity', duration: { dice: '1', unit: 'weeks', perSpellLevel: true } },
      },
    });
    expect(game.sheet('ra-ramses')).toMatchObject({ stigma: 1, implements: { chthonic: 3 } });
    expect(game.recorded('CeremonyPerformed')[0].dice).toEqual([
      { purpose: 'ceremony', sides: 20, face: 1, given: true },
      { purpose: 'mishap', sides: 20, face: 3, given: true },
      { purpose: 'mishapTable', sides: 10, face: 3, given: true },
    ]);
  });

  it('needs only a 2 after six methodical hours', () => {
    expect(animate(new Game().with(RA_RAMSES), { ceremony: [3] }, { pace: 'methodical' })).toMatchObject({
      outcome: 'success',
      target: 8,
      needed: 2,
      duration: 6 * HOUR,
    });
  });

  it.each([
    ['regular', [1, 2, 3, 4, 5], 'major'],
    ['methodical', [1], 'minor'],
  ])('after a %s botch, suffers a mishap on %j, and it is %s', (pace, faces, degree) => {
    const mishaps = Array.from({ length: 20 }, (_, index) =>
      animate(new Game().with(RA_RAMSES), { ceremony: [1], mishap: [index + 1] }, { pace }),
    ).filter(({ mishap }) => mishap);
    expect(mishaps.map(({ mishapThrow, mishap }) => [mishapThrow, mishap.degree])).toEqual(
      faces.map((face) => [face, degree]),
    );
  });

  describe('with help', () => {
    const colleague = { kind: 'ceremonialist', alignment: 'neutral' };
    const circle = () =>
      new Game().with(
        RA_RAMSES,
        { ...colleague, name: 'Ashanti', level: 9, traditions: ['chthonic'] },
        {
          ...colleague,
          name: 'Thoth-Horus',
          level: 7,
          abilities: { wis: 18 },
          traditions: ['theurgical'],
          repertoire: ['animate dead'],
        },
        { ...colleague, name: 'Bolgor', level: 5, traditions: ['runic'] },
      );

    it('cannot use Bolgor, who has neither the ceremony nor the tradition', () => {
      const body = { character: 'ra-ramses', spell: 'animate-dead', assistants: ['bolgor'] };
      expect(circle().refusal('PerformCeremony', body).code).toBe('cannot-assist');
    });

    it('works at 10th level when Ashanti fails and Thoth-Horus succeeds', () => {
      const game = circle();
      expect(
        animate(game, { assist: [5, 11], ceremony: [12] }, { assistants: ['ashanti', 'thoth-horus'] }),
      ).toMatchObject({ outcome: 'success', target: 7, needed: 5, effectLevel: 10 });
      expect(game.recorded('CeremonyAssisted')).toMatchObject([
        { target: 8, needed: 8, roll: 5, levels: 0 },
        { target: 10, needed: 7, roll: 11, levels: 1 },
      ]);
    });
  });
});

describe('Ra-Ramses chokes a merchant in haste', () => {
  it.each([
    [5, 'success'],
    [4, 'success'],
    [3, 'botch'],
    [2, 'botch'],
  ])('needs a 4, so a %i is a %s', (roll, outcome) => {
    expect(
      new Game()
        .with(RA_RAMSES)
        .perform('ra-ramses', 'choking grip', { ceremony: [roll] }, { pace: 'hasty' }),
    ).toMatchObject({ outcome, target: 2, needed: 4, duration: ROUND });
  });
});

describe('Ra-Ramses reads enslave from a codex', () => {
  const enslave = (rolls: object, pace?: string) =>
    new Game()
      .with({ ...RA_RAMSES, implements: { chthonic: 6 } })
      .perform('ra-ramses', 'enslave', rolls, { codex: true, pace });

  it('needs a 14, and an 11 warps him with no throw against it', () => {
    expect(enslave({ ceremony: [11], mishap: [20], mishapTable: [5] })).toMatchObject({
      outcome: 'botch',
      target: 12,
      needed: 14,
      mishapThrow: null,
      mishap: { degree: 'catastrophic', roll: 5, effect: { kind: 'mutation', dice: '1d10+10' } },
    });
  });

  it('would have succeeded had he been methodical', () => {
    expect(enslave({ ceremony: [11] }, 'methodical')).toMatchObject({ outcome: 'success', needed: 10 });
  });
});

it('follows Balbus through a day of ceremonies, to his threshold and back', () => {
  const game = new Game().with(BALBUS);
  const perform = (spell: string, roll: number, pace?: string) => {
    const { target, needed, outcome } = game.perform('balbus', spell, { ceremony: [roll] }, { pace });
    return [target, needed, outcome, game.sheet('balbus').stigma];
  };
  expect(game.sheet('balbus').stigmaThreshold).toBe(2);
  expect(perform('counterspell', 5, 'hasty')).toEqual([8, 9, 'failure', 1]);
  expect(perform('cure light wounds', 17)).toEqual([8, 5, 'success', 1]);
  expect(perform('cure moderate wounds', 18)).toEqual([10, 7, 'success', 1]);
  expect(perform('cure moderate wounds', 7)).toEqual([10, 7, 'success', 1]);
  expect(perform('counterspell', 4)).toEqual([8, 5, 'failure', 2]);
  expect(game.refusal('PerformCeremony', { character: 'balbus', spell: 'counterspell' }).code).toBe(
    'stigmatized',
  );

  expect(game.send('PurifyStigma', { character: 'balbus' }).result).toMatchObject({ duration: 9 * HOUR });
  expect(game.recorded('StigmaPurified')).toEqual([{ change: -2, total: 0, cause: 'purification' }]);
  expect(perform('counterspell', 5)).toEqual([8, 5, 'success', 0]);
});
