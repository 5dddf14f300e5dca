import { describe, expect, it } from '@jest/globals';
import { range } from '@leyline/kernel';
import { arcanist, CLOCKED, Game, SMITH } from '../tabletop.fixture.js';

const CANTRIPS = ['daze', 'light', 'flare', 'mending', 'message', 'resistance'];
const FIRST = ['magic missile', 'charm person', 'sleep'];
const SECOND = ['web', 'blur', 'knock', 'scare', 'shatter', 'darkness'];

const learn = (game: Game, spell: string) => game.act('LearnSpell', 'ione', { spell });
const cast = (game: Game, spell: string) => game.act('CastSpell', 'ione', { spell });
const charisma = (game: Game, change: number, duration?: number) =>
  game.act('ApplyAbilityEffect', 'ione', { name: 'Magic', ability: 'cha', change, duration });

describe('spells known', () => {
  it('begin as six of level 0 and three of level 1, on nine pages', () => {
    const game = new Game().with(arcanist(1, 18));
    for (const spell of FIRST) learn(game, spell);
    expect(game.refused('LearnSpell', 'ione', { spell: 'shield' })).toBe('too-many-spells');
    expect(CANTRIPS.map((spell) => learn(game, spell).spellLevels)).toEqual([2.5, 2, 1.5, 1, 0.5, 0]);
    expect(game.sheet('ione').arcanist.pages).toBe(9);
  });

  it('grow with Charisma 15 by nothing at level 2, 5 spell levels at 3, and 6 at 4', () => {
    const game = new Game().with(arcanist(1, 15));
    const gains = [{}, {}, { abilityIncrease: 'str' }].map(
      (more) => game.train('ione', 'arcanist', more).spellLevelsGained,
    );
    expect(gains).toEqual([0, 5, 6]);
    expect(game.sheet('ione').spellLevels).toBe(new Game().with(arcanist(4, 15)).sheet('ione').spellLevels);
  });

  it('do not grow with a level in another class', () => {
    expect(new Game().with(arcanist(4, 15)).train('ione', 'rogue').spellLevelsGained).toBe(0);
  });

  it.each([
    ['web', 4],
    ['fireball', 6],
    ['wish', 18],
  ])('include %s from level %i', (spell, level) => {
    const game = new Game().with(arcanist(level - 1, 19));
    expect(game.refused('LearnSpell', 'ione', { spell })).toBe('spell-too-high');
    learn(game.update('ione', { level }), spell);
    expect(game.sheet('ione').spells).toEqual([spell]);
  });

  it.each([
    ['sleep', 'already-known'],
    ['entangle', 'not-on-list'],
    ['web', 'too-few-spell-levels'],
  ])('refuse %s as %s', (spell, code) => {
    const game = new Game().with({ ...arcanist(4, 15, FIRST), spellLevels: 1.5 });
    expect(game.refused('LearnSpell', 'ione', { spell })).toBe(code);
  });

  it('need a Charisma of 10 and the spell’s level', () => {
    const game = new Game().with(arcanist(4, 11));
    expect(game.refused('LearnSpell', 'ione', { spell: 'web' })).toBe('charisma-too-low');
    learn(game.update('ione', { abilities: { cha: 12 } }), 'web');
    expect(game.sheet('ione').spells).toEqual(['web']);
  });

  it('follow the Judge’s changes of level both ways, even if the old balance is sent back', () => {
    const game = new Game().with({ ...arcanist(4, 15), spellLevels: 1 });
    const balances = [6, 4, 5, 2].map((level) => {
      const { spellLevels } = game.sheet('ione');
      return game.update('ione', { level, spellLevels }).sheet('ione').spellLevels;
    });
    expect(balances).toEqual([1 + 7 + 8, 1, 1 + 7, 0]);
  });

  it('are an arcanist’s alone', () => {
    expect(new Game().with(SMITH).refused('LearnSpell', 'smith', { spell: 'sleep' })).toBe('not-an-arcanist');
  });
});

describe('Charisma', () => {
  it('damaged from 14 to 11 at level 5 silences 10 spell levels, until it heals', () => {
    const game = new Game().with(arcanist(5, 14, [...FIRST, ...SECOND]));
    game.act('StudySpellbook', 'ione', { mood: 'placid' });
    charisma(game, -3, 600);
    expect(game.sheet('ione').arcanist).toMatchObject({ lostSpellLevels: 10, silentSpells: SECOND.slice(1) });
    expect(game.refused('CastSpell', 'ione', { spell: 'blur' })).toBe('page-silent');
    expect(game.refused('CastSpell', 'ione', { spell: 'web' })).toBe('charisma-too-low');
    game.advance(600);
    expect(cast(game, 'blur').slot).toBe(2);
  });

  it('raised from 13 to 16 at level 4 brings 8 more pages, but only with the next level', () => {
    const game = new Game()
      .with({ ...arcanist(4, 13), spellLevels: 0 })
      .update('ione', { abilities: { cha: 16 } });
    expect(game.sheet('ione').spellLevels).toBe(0);
    expect(game.train('ione', 'arcanist').spellLevelsGained).toBe(8 + (5 + 3));
    expect(game.train('ione', 'arcanist').spellLevelsGained).toBe(6 + 3);
  });

  it('brings nothing if the bonus ends before the training does', () => {
    const game = new Game(CLOCKED).with({ ...arcanist(4, 13), spellLevels: 0 });
    charisma(game, 3, 3600);
    game.train('ione', 'arcanist');
    game.advance({ days: 2 });
    expect(game.sheet('ione').spellLevels).toBe(5 + 1);
  });

  it('that was borrowed takes its spells with it, and later ones still work', () => {
    const game = new Game().with({ ...arcanist(4, 13, FIRST), spellLevels: 0 });
    charisma(game, 3);
    game.train('ione', 'arcanist');
    for (const spell of [...SECOND, 'levitate', 'invisibility']) learn(game, spell);
    game.act('EndAbilityEffect', 'ione', { name: 'magic' });
    expect(game.train('ione', 'arcanist').spellLevelsGained).toBe(6 + 1);
    learn(game, 'fireball');
    expect(game.sheet('ione').arcanist).toMatchObject({
      lostSpellLevels: 10,
      silentSpells: [...SECOND.slice(3), 'levitate', 'invisibility'],
    });
  });

  describe('that was borrowed, for 10 of 16 new spell levels,', () => {
    function cloaked(): Game {
      const game = new Game().with({ ...arcanist(4, 13, [...FIRST, 'web']), spellLevels: 0 });
      charisma(game, 3);
      game.train('ione', 'arcanist');
      return game;
    }
    const uncloak = (game: Game) => {
      game.act('EndAbilityEffect', 'ione', { name: 'magic' });
      return game.sheet('ione');
    };

    it('takes those that are unspent, silences no older spell, and brings them back with it', () => {
      const game = cloaked();
      expect(uncloak(game)).toMatchObject({
        spellLevels: 6,
        arcanist: { withheldLevels: 10, silentSpells: [] },
      });
      charisma(game, 3);
      expect(game.sheet('ione')).toMatchObject({ spellLevels: 16, arcanist: { withheldLevels: 0 } });
    });

    it('silences the newest spells for the rest', () => {
      const game = cloaked();
      for (const spell of SECOND.slice(1)) learn(game, spell);
      expect(uncloak(game)).toMatchObject({
        spellLevels: 0,
        arcanist: { silentSpells: ['shatter', 'darkness'] },
      });
    });

    it('takes reserved levels too', () => {
      const game = cloaked();
      for (let times = 0; times < 4; times++) game.act('ReserveSpellLevels', 'ione', { spellLevel: 2 });
      expect(uncloak(game)).toMatchObject({ spellLevels: 0, reservedLevels: 6 });
    });

    it('goes the same way if the Judge wrote it on the sheet', () => {
      const game = new Game().with({ ...arcanist(4, 13, FIRST), spellLevels: 0 });
      game.update('ione', { abilities: { cha: 16 } }).train('ione', 'arcanist');
      expect(game.update('ione', { abilities: { cha: 13 } }).sheet('ione').spellLevels).toBe(6);
    });
  });

  it('that was borrowed for level 2, which brings no spells, takes no more than it gave', () => {
    const game = new Game().with(arcanist(1, 12, [...CANTRIPS, ...FIRST]));
    charisma(game, 4, 60);
    game.train('ione', 'arcanist');
    game.advance(60);
    expect(game.sheet('ione')).toMatchObject({ spellLevels: 0, arcanist: { silentSpells: [] } });
  });
});

describe('study and casting', () => {
  function studied(choices = {}, study = {}): Game {
    const game = new Game(choices).with(arcanist(1, 11, [...CANTRIPS, ...FIRST]));
    game.act('StudySpellbook', 'ione', { mood: 'Placid', ...study });
    return game;
  }

  it('takes 30 minutes, once after each rest', () => {
    const game = studied(CLOCKED);
    game.advance(1799);
    expect(game.refused('CastSpell', 'ione', { spell: 'sleep' })).toBe('busy');
    game.advance(1);
    expect(cast(game, 'sleep')).toMatchObject({ casterLevel: 1, saveDc: 11 });
    expect(game.refused('StudySpellbook', 'ione', { mood: 'angry' })).toBe('not-rested');
  });

  it('needs an angry mood for magic missile and a happy one for charm person, and wastes no slot', () => {
    const moods = [
      { spell: 'Magic Missile', mood: 'angry' },
      { spell: 'charm person', mood: 'happy' },
    ];
    const game = studied({}, { moods });
    expect(game.refused('CastSpell', 'ione', { spell: 'magic missile' })).toBe('wrong-mood');
    game.act('SetMood', 'ione', { mood: 'Angry' });
    for (const spell of ['charm person', 'sleep'])
      expect(game.refused('CastSpell', 'ione', { spell })).toBe('wrong-mood');
    expect(cast(game, 'magic missile').slotsLeft[1]).toBe(2);
  });

  it('spends a sorcerer’s slots, a higher one at need, and has them back by rest and study', () => {
    const game = studied();
    expect(range(1, 8).map(() => cast(game, 'daze').slot)).toEqual([0, 0, 0, 0, 0, 1, 1, 1]);
    game.advance({ days: 1 });
    expect(game.refused('CastSpell', 'ione', { spell: 'daze' })).toBe('no-slots-left');
    game.act('Rest', 'ione');
    expect(game.refused('CastSpell', 'ione', { spell: 'daze' })).toBe('not-studied');
    expect(game.act('StudySpellbook', 'ione', { mood: 'sad' }).slotsLeft.slice(0, 3)).toEqual([5, 3, 0]);
  });

  it('gives no slot back to a second rest within one clocked day', () => {
    const game = studied(CLOCKED);
    game.advance(1800);
    cast(game, 'sleep');
    game.act('Rest', 'ione');
    game.advance({ hours: 8 });
    game.act('StudySpellbook', 'ione', { mood: 'placid' });
    game.advance(1800);
    expect(game.sheet('ione').arcanist.slotsLeft[1]).toBe(2);
  });

  it.each([
    [6, 10, [6, 6, 5, 3, 0, 0, 0, 0, 0, 0]],
    [6, 20, [6, 8, 6, 4, 0, 0, 0, 0, 0, 0]],
    [25, 28, [6, 9, 8, 8, 8, 8, 7, 7, 7, 7]],
  ])('at level %i with Charisma %i has %j a day', (level, cha, slots) => {
    expect(new Game().with(arcanist(level, cha)).sheet('ione').arcanist.spellsPerDay).toEqual(slots);
  });

  it('is cut short by the loss of the spellbook', () => {
    const game = studied(CLOCKED).update('ione', { hasSpellbook: false });
    game.advance(1800);
    expect(game.sheet('ione')).toMatchObject({ activity: null, arcanist: { study: null } });
  });

  it('needs the spellbook', () => {
    const game = studied().update('ione', { hasSpellbook: false });
    expect(game.refused('CastSpell', 'ione', { spell: 'sleep' })).toBe('no-spellbook');
    expect(game.refused('StudySpellbook', 'ione', { mood: 'placid' })).toBe('no-spellbook');
  });
});

it('researches with reserved levels, which only success uses', () => {
  const game = new Game(CLOCKED).with({ ...arcanist(4, 15), spellLevels: 6 });
  const spell = 'Candle Ward';
  game.send('DefineSpell', { name: spell, level: 2, needsResearch: true });
  expect(game.refused('LearnSpell', 'ione', { spell })).toBe('needs-research');
  expect(game.refused('ResearchSpell', 'ione', { spell })).toBe('levels-not-reserved');
  expect(game.act('ReserveSpellLevels', 'ione', { spellLevel: 2 })).toEqual({
    spellLevels: 4,
    reservedLevels: 2,
  });
  expect(game.act('ResearchSpell', 'ione', { spell, succeeds: false }).outcome).toBe('failure');
  game.act('ResearchSpell', 'ione', { spell, duration: { weeks: 2 } });
  expect(game.sheet('ione')).toMatchObject({ spells: [], reservedLevels: 2 });
  game.advance({ weeks: 2 });
  expect(game.sheet('ione')).toMatchObject({ spells: ['candle-ward'], spellLevels: 4, reservedLevels: 0 });
});
