import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { SAVED, savesOn, Trial } from './trial.fixture.js';

const DOOMED = { subject: { hitPoints: 200, ...savesOn(30) } };

/** The sides of the dice of damage that the subject has rolled in later rounds. */
function laterDice(game: Trial): number[] {
  return game
    .recorded('HitPointsChanged')
    .flatMap(({ dice = [] }: any) => dice.map(({ sides }: any) => sides));
}

describe('the afflictions', () => {
  it('Blindness gives -2 to surprise and -4 to attacks, until magic heals it', () => {
    const game = new Trial();
    game.work('blindness');
    game.advance({ years: 1 });
    expect(game.affectedBy('dispel magic')).toEqual([]);
    expect(game.sheet('subject').penalties).toEqual({ surprise: -2, attacks: -4 });
    game.work('cure blindness');
    expect(game.conditions()).toEqual([]);
  });

  it('Deafness gives -2 to surprise and -4 to ceremonies and songs, until magic heals it', () => {
    const game = new Trial();
    game.work('deafness');
    expect(game.affectedBy('dispel magic')).toEqual([]);
    expect(game.sheet('subject').penalties).toEqual({ surprise: -2, ceremony: -4, spellsinging: -4 });
    game.work('healing circle');
    expect(game.conditions()).toEqual([]);
  });

  describe.each([
    ['bloody flux', 12, false, false],
    ['choking grip', 6, false, true],
    ['circle of agony', 4, true, false],
    ['iron maiden', 12, true, true],
  ])('%s', (spell, sides, isHelpless, needsConcentration) => {
    const breaksOut = spell === 'iron maiden' ? [6] : [];

    it(`deals a d${sides} a round to one who cannot act, until a save`, () => {
      const game = new Trial(DOOMED);
      game.work(spell, { rolls: { damage: [sides] } });
      expect([game.hitPoints(), game.barred()]).toEqual([200 - sides, expect.any(String)]);
      expect(game.sheet('subject').traits.includes('helpless')).toBe(isHelpless);
      game.advance({ rounds: 2 });
      game.update('subject', savesOn(0));
      game.advance({ rounds: 5 });
      expect(laterDice(game)).toEqual([sides, sides, ...breaksOut]);
      expect([game.barred(), game.conditions('caster')]).toEqual([null, []]);
    });

    it('does not hold one who saves', () => {
      const game = new Trial();
      game.work(spell, { rolls: { ...SAVED, damage: [1, 5] } });
      expect([game.hitPoints(), game.conditions()]).toEqual([breaksOut.length > 0 ? 37 : 42, []]);
    });

    it(`${needsConcentration ? 'ends' : 'goes on'} when its caster is hurt`, () => {
      const game = new Trial();
      game.work(spell);
      game.hurt(1, [], 'caster');
      expect(game.barred() === null).toBe(needsConcentration);
    });

    it('ends with a dispelling, or with death', () => {
      const [dispelled, dead] = [new Trial(), new Trial()];
      for (const game of [dispelled, dead]) game.work(spell);
      dispelled.work('dispel magic');
      expect([dispelled.conditions(), dead.kill().conditions()]).toEqual([[], ['dead']]);
    });
  });

  it('Circle of Agony takes one creature a level', () => {
    expect(new Trial({ a: {}, b: {}, c: {} }).affectedBy('circle of agony', { level: 2 })).toEqual([
      'a',
      'b',
    ]);
  });

  it('Dark Whisper heaps up curses that no dispelling lifts', () => {
    const game = new Trial();
    for (const option of ['voices', 'muttering', 'craving']) game.work('dark whisper', { option });
    expect(game.affectedBy('dispel magic', { level: 14 })).toEqual([]);
    expect(game.sheet('subject').penalties).toEqual({ hearNoise: -2, surprise: -2, spellInitiative: -1 });
    game.advance({ hours: 3 });
    game.work('blindness', { rolls: SAVED });
    expect(game.recorded('SaveThrown').at(-1)).toMatchObject({
      modifiers: [{ source: 'craving', value: -3 }],
    });
    game.work('remove curse');
    expect(game.conditions()).toEqual([]);
  });

  it.each([
    ['drain life', 4, 2],
    ['drain life ii', 8, 4],
    ['drain life iii', 12, 6],
  ])('%s takes %i from an ogre who rolls fours, or %i after a save, and heals double', (spell, ...lost) => {
    const after = [{}, SAVED].map((rolls) => {
      const game = new Trial({ subject: { hitPoints: 21 } }, { hitPoints: 1, maxHitPoints: 40 });
      game.work(spell, { rolls: { damage: [4, 4, 4], ...rolls } });
      return [21 - game.hitPoints(), game.hitPoints('caster') - 1];
    });
    expect(after).toEqual(lost.map((points) => [points, 2 * points]));
  });

  it.each([
    [{ level: 7 }, true],
    [{ level: 8 }, false],
    [{ race: 'zombie' }, false],
    [{ race: 'construct' }, false],
    [{ race: 'elemental' }, false],
  ])('Flesh to Ashes destroys %j: %s', (subject, dies) => {
    const game = new Trial({ subject });
    game.work('flesh to ashes');
    expect(game.sheet('subject').conditions).toMatchObject(dies ? [{ kind: 'dead', remains: 'none' }] : []);
  });

  it('Flesh to Ashes destroys what its victim carries', () => {
    const game = new Trial({ subject: { traditions: ['chthonic'], implements: { chthonic: 6 } } });
    game.act('CreateTrinket', 'subject', { spell: 'counterspell', rolls: { ceremony: [20] } });
    expect(game.sheet('subject').trinkets).toHaveLength(1);
    game.work('flesh to ashes');
    const { trinkets, implements: sets } = game.sheet('subject');
    expect([trinkets, sets]).toEqual([[], {}]);
  });

  it('Inflict Lycanthropy turns a human in 2d6 days, kills any other who lives, and spares the rest', () => {
    const races = ['human', 'elf', 'animal', 'zombie', 'construct'];
    const game = new Trial(Object.fromEntries(races.map((race) => [race, { race }])));
    for (const id of races) game.work('inflict lycanthropy', { subjects: [id], rolls: { effect: [1, 2] } });
    game.advance(3 * DAY - 1);
    expect(game.conditions('elf')).toEqual(['diseased']);
    game.advance(1);
    expect(races.map((id) => game.conditions(id))).toEqual([['lycanthropic'], ['dead'], ['dead'], [], []]);
    expect(game.affectedBy('miracle', { subjects: ['human'] })).toEqual(['human']);
  });

  it('Inflict Lycanthropy yields to Cure Disease before the change', () => {
    const game = new Trial({ man: {}, elf: { race: 'elf' } });
    for (const id of ['man', 'elf']) game.work('inflict lycanthropy', { subjects: [id] });
    game.work('cure disease');
    game.advance({ days: 12 });
    expect([game.conditions('man'), game.conditions('elf')]).toEqual([[], []]);
  });

  it('Slicing Blow deals out a d10 for each of its blows in turn', () => {
    const game = new Trial({ one: {}, other: {} });
    game.work('slicing blow', { level: 5, rolls: { damage: [2, 9, 5] } });
    expect([game.hitPoints('one'), game.hitPoints('other')]).toEqual([42 - 7, 42 - 9]);
  });

  it('Slicing Blow falls as its caster’s hits say, up to seven times', () => {
    const game = new Trial({ one: {}, other: {} });
    game.work('slicing blow', { level: 15, hits: [1, 9], rolls: { damage: Array(9).fill(2) } });
    expect([game.hitPoints('one'), game.hitPoints('other')]).toEqual([42 - 2, 42 - 12]);
    const body = { character: 'caster', spell: 'slicing blow', level: 3, subjects: ['one'], hits: [1, 1] };
    expect(game.refusal('ApplySpell', body).code).toBe('invalid-request');
  });

  describe('Soul Eating', () => {
    function fed(proficiency = 'Magical Engineering'): Trial {
      const game = new Trial({ subject: { level: 5, proficiencies: { 'Magical Engineering': 3 } } });
      game.work('soul eating', { proficiency, rolls: { healing: [4] } });
      return game;
    }
    const taken = (game: Trial) =>
      ['evil', 'summoned', 'magical-engineering'].filter((trait) =>
        game.sheet('caster').traits.includes(trait),
      );

    it('makes its caster evil and summoned, and lends hit points and a proficiency, for a day', () => {
      const game = fed();
      game.advance(DAY - 1);
      expect(taken(game)).toHaveLength(3);
      expect(game.sheet('caster').conditions).toMatchObject([{ temporaryHitPoints: 9 }, {}]);
      game.advance(1);
      expect([taken(game), game.conditions('caster')]).toEqual([[], []]);
    });

    it('lends nothing that its victim did not know', () => {
      expect(fed('Alchemy').sheet('caster').traits).not.toContain('alchemy');
    });

    it.each(['dispel evil', 'dispel magic'])('is stripped by %s, unless its caster saves', (spell) => {
      const game = fed();
      game.work(spell, { subjects: ['caster'], rolls: SAVED });
      expect(game.conditions('caster')).toHaveLength(2);
      game.work(spell, { subjects: ['caster'] });
      expect(game.conditions('caster')).toEqual([]);
    });

    it('leaves a victim whom only a wish or a miracle brings back', () => {
      const game = fed();
      const spells = ['restore semblance of life', 'resurrection', 'miracle'];
      expect(spells.map((spell) => game.affectedBy(spell))).toEqual([[], [], ['subject']]);
    });
  });
});
