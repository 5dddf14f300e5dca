import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR } from '@leyline/kernel';
import { RA_RAMSES } from '../../../sheets.fixture.js';
import { SAVED, savesOn, Trial } from './trial.fixture.js';

const DUST = [{ kind: 'dead', remains: 'none' }];
const undead = (level: number, more: object = {}) => ({ race: 'undead', level, hitPoints: 500, ...more });
const traits = (game: Trial, id = 'subject'): string[] => game.sheet(id).traits;

describe('the necromancy', () => {
  describe('Angelic Aura', () => {
    it('deals 5d8 to one undead a level, from the fewest Hit Dice', () => {
      const game = new Trial({ big: undead(9), man: { level: 1 }, small: undead(2), middling: undead(5) });
      game.work('angelic aura', { level: 2, rolls: { damage: [8, 8, 8, 8, 8] } });
      expect(['big', 'man', 'small', 'middling'].map((id) => game.hitPoints(id))).toEqual([
        500, 42, 460, 460,
      ]);
    });

    it('strikes in each of its rounds, and a save spares only that one', () => {
      const game = new Trial({ subject: undead(3, savesOn(0)) });
      game.work('angelic aura', { level: 5, rolls: SAVED });
      game.advance({ rounds: 1 });
      expect(game.hitPoints()).toBe(500);
      game.hurt(1, [], 'caster');
      game.update('subject', savesOn(30)).advance({ rounds: 10 });
      const blows = game.recorded('HitPointsChanged').filter(({ spell }: any) => spell === 'angelic-aura');
      expect(blows.map(({ dice }: any) => dice.length)).toEqual([5, 5, 5]);
    });

    it('ends for all when it is dispelled on its caster', () => {
      const game = new Trial({ subject: undead(3) });
      game.work('angelic aura');
      game.work('dispel magic', { subjects: ['caster'] });
      expect(game.conditions()).toEqual([]);
    });
  });

  describe('Body Swap', () => {
    const MAN = { abilities: { str: 8, int: 16 }, hitPoints: 9 };
    const BEAR = { race: 'animal', abilities: { str: 18, int: 3 } };

    it('trades bodies and races, but not minds or hit points', () => {
      const game = new Trial({ man: MAN, bear: BEAR });
      game.work('body swap');
      expect(game.sheet('man')).toMatchObject({ abilities: { str: 18, int: 16 }, hitPoints: 9 });
      expect(traits(game, 'man').toSorted()).toEqual(['animal', 'living', 'neutral', 'sapient']);
      expect(traits(game, 'bear').toSorted()).toEqual(['human', 'humanoid', 'living', 'neutral']);
    });

    it('leaves the new body for good to a survivor who saves', () => {
      const game = new Trial({ man: MAN, bear: BEAR });
      game.work('body swap');
      game.kill('bear').work('dispel magic', { subjects: ['man'], rolls: SAVED });
      expect(game.affectedBy('dispel magic')).toEqual([]);
      expect([game.sheet('man').abilities.str, traits(game, 'man').includes('animal')]).toEqual([18, true]);
    });

    it.each([
      [{ level: 10 }, {}],
      [{ race: 'zombie' }, {}],
      [{ race: 'construct' }, {}],
      [{}, { save: [1, 20] }],
    ])('fails with %j, on rolls of %j', (other, rolls) => {
      expect(new Trial({ man: MAN, other }).affectedBy('body swap', { rolls })).toEqual([]);
    });
  });

  it.each(['skeleton', 'zombie'])('Deathless Minion raises a %s for an hour, and leaves dust', (option) => {
    const game = new Trial();
    expect(game.affectedBy('deathless minion', { option })).toEqual([]);
    game.kill().work('deathless minion', { option, level: 1 });
    game.advance(HOUR - 1);
    expect(traits(game)).toEqual(expect.arrayContaining([option, 'undead']));
    expect(game.affectedBy('restore semblance of life')).toEqual([]);
    game.advance(1);
    expect(game.sheet('subject').conditions).toMatchObject(DUST);
    expect(game.affectedBy('deathless minion', { option })).toEqual([]);
  });

  it.each([
    ['skeleton', { race: 'monster', level: 8 }, true],
    ['zombie', { race: 'monster', level: 8 }, false],
    ['zombie', { race: 'elf', level: 12 }, true],
  ])('the %s of %j has few enough Hit Dice for Destroy Dead: %s', (option, subject, isDestroyed) => {
    const game = new Trial({ subject }).kill();
    game.work('deathless minion', { option });
    game.work('destroy dead');
    expect(game.conditions().includes('risen')).toBe(!isDestroyed);
  });

  it.each([
    [{ race: 'skeleton', level: 8 }, {}, DUST],
    [{ race: 'zombie' }, {}, DUST],
    [{ race: 'zombie' }, SAVED, []],
    [{ race: 'zombie', level: 9 }, {}, []],
    [{ race: 'spectre' }, {}, []],
    [{}, {}, []],
  ])('Destroy Dead on %j (case %#)', (subject, rolls, conditions) => {
    const game = new Trial({ subject });
    game.work('destroy dead', { rolls });
    expect(game.sheet('subject').conditions).toMatchObject(conditions);
  });

  it('Destroy Dead allows a plain corpse no save', () => {
    const game = new Trial().kill();
    game.work('destroy dead', { rolls: SAVED });
    expect(game.sheet('subject').conditions).toMatchObject(DUST);
  });

  it('Fillet and Serve kills, and the skeleton walks for a day before its bones fall', () => {
    const game = new Trial();
    game.work('fillet and serve');
    game.advance(DAY - 1);
    expect([game.conditions(), traits(game).includes('skeleton')]).toEqual([['dead', 'risen'], true]);
    game.advance(1);
    expect(game.affectedBy('restore semblance of life')).toEqual(['subject']);
  });

  it.each(['zombie', 'construct', 'ooze'])('Fillet and Serve does nothing to the %s', (race) => {
    expect(new Trial({ subject: { race } }).affectedBy('fillet and serve')).toEqual([]);
  });

  it('Flay the Slain takes one small humanoid corpse a level, once, for a day', () => {
    const small = { level: 1 };
    const dead = { big: { level: 2 }, dog: { ...small, race: 'animal' }, a: small, b: small, c: small };
    const game = new Trial({ alive: small, ...dead });
    for (const id of Object.keys(dead)) game.kill(id);
    expect(game.affectedBy('flay the slain', { level: 2 })).toEqual(['a', 'b']);
    game.advance(DAY);
    expect([game.conditions('a'), game.affectedBy('flay the slain')]).toEqual([['dead', 'flayed'], ['c']]);
  });

  it('Gentle Repose adds a day a level to the two weeks in which a corpse can be flayed', () => {
    const game = new Trial({ kept: { level: 1 }, left: { level: 1 } }).kill('kept').kill('left');
    game.work('gentle repose', { level: 3, subjects: ['kept'] });
    game.advance({ days: 17 });
    expect(game.affectedBy('flay the slain')).toEqual(['kept']);
  });

  describe('Necromantic Invulnerability', () => {
    function proof(caster: object = {}): Trial {
      const game = new Trial({}, { level: 3, ...caster });
      game.work('necromantic invulnerability', { level: 11 });
      return game;
    }

    it('adds Constitution and the level to the wound, for an hour a level', () => {
      const game = proof({ abilities: { con: 16 } });
      game.rule('AdjustHitPoints', 'caster', { points: -41, rolls: { mortalWound: [2, 5] } });
      expect([game.hitPoints('caster'), game.recorded('DeathDefied')]).toMatchObject([
        1,
        [{ rolls: [15, 5] }],
      ]);
      game.advance({ hours: 11 });
      game.hurt(3, [], 'caster');
      expect(game.hitPoints('caster')).toBe(-2);
    });

    it.each([
      [0, 5],
      [-9, 0],
      [-10, -2],
      [-19, -2],
      [-20, -5],
    ])('at %i of 40 hit points, adds %i to the wound', (left, modifier) => {
      const game = proof();
      game.rule('AdjustHitPoints', 'caster', { points: left - 40, rolls: { mortalWound: [2, 5] } });
      expect(game.recorded('DeathDefied')).toMatchObject([{ rolls: [2 + 11 + modifier, 5] }]);
    });

    it.each([
      ['cloud of poison', false],
      ['soul eating', true],
      ['fillet and serve', true],
      ['flesh to ashes', true],
    ])('lets %s kill: %s', (spell, dies) => {
      const game = proof();
      game.work(spell, { subjects: ['caster'] });
      expect(game.conditions('caster').includes('dead')).toBe(dies);
    });
  });

  it('Reflesh of the Bones leaves a body with scores of 3 for a mind, and the soul untouched', () => {
    const game = new Trial({ subject: { corruption: 9, abilities: { str: 17 } }, wight: undead(3) });
    expect(game.affectedBy('reflesh of the bones')).toEqual([]);
    expect(game.kill('wight').kill().affectedBy('reflesh of the bones')).toEqual(['subject']);
    expect(game.affectedBy('dispel magic')).toEqual([]);
    expect(game.sheet('subject')).toMatchObject({
      abilities: { str: 17, int: 3, wis: 3, cha: 3 },
      corruptionStage: 0,
    });
    game.work('miracle');
    expect(game.sheet('subject')).toMatchObject({
      abilities: { wis: 10 },
      corruptionStage: 0,
      conditions: [],
    });
  });

  it('Restore Semblance of Life raises Athelstan after two weeks, as the text’s example does', () => {
    const game = new Trial().kill();
    game.advance({ weeks: 2 });
    game.work('restore semblance of life', { level: 14, rolls: { effect: [1, 2, 3] } });
    expect(game.sheet('subject').abilities).toMatchObject({ str: 10, con: 7, wis: 7 });
    expect(game.sheet('subject').conditions).toMatchObject([
      { meaning: expect.stringContaining('1d4 Constitution and Wisdom') },
      { meaning: expect.stringContaining('mumbling') },
      { note: 'sterile' },
    ]);
    expect(game.barred()).toBeNull();
    game.work('miracle');
    expect(game.sheet('subject').abilities).toMatchObject({ con: 10, wis: 10 });
  });

  it('tampering costs the same scores when a chthonic mishap brings it', () => {
    const game = new Trial({}).with({ ...RA_RAMSES, implements: { chthonic: 6 }, repertoire: ['inferno'] });
    game.perform('ra-ramses', 'inferno', {
      ceremony: [1],
      mishap: [1],
      mishapTable: [6],
      mishapEffect: [1, 4],
    });
    expect(game.sheet('ra-ramses').abilities).toMatchObject({ con: 6, wis: 12 });
  });

  describe('Shrieking Skull', () => {
    it('bites for 1d6, and frightens one who fails to save', () => {
      const game = new Trial();
      game.work('shrieking skull', { rolls: { damage: [4], ...SAVED } });
      expect([game.hitPoints(), game.conditions()]).toEqual([38, []]);
      game.work('shrieking skull', { rolls: { damage: [6] } });
      expect([game.hitPoints(), game.conditions()]).toEqual([32, ['frightened']]);
      game.work('remove fear');
      expect(game.conditions()).toEqual([]);
    });

    it('bites the fearless all the same', () => {
      const game = new Trial();
      game.rule('ImposeCondition', 'subject', { kind: 'infuriated' });
      game.work('shrieking skull', { rolls: { damage: [4] } });
      expect([game.hitPoints(), game.conditions()]).toEqual([38, ['infuriated']]);
    });

    it('crumbles with a shriek that frightens all who live', () => {
      const game = new Trial({ a: {}, b: {}, wight: undead(3) }, { repertoire: ['shrieking skull'] });
      game.cast('caster', 'shrieking skull');
      expect(game.conditions('caster')).toEqual(['enchanted']);
      expect(game.affectedBy('shrieking skull', { option: 'shriek' })).toEqual(['a', 'b']);
      expect(game.conditions('caster')).toEqual([]);
    });
  });

  describe('Strengthen the Unliving', () => {
    it('lends 1d10 and the level to as many Hit Dice of undead, to be lost first and not regained', () => {
      const game = new Trial({ man: {}, subject: undead(5), big: undead(5), small: undead(4) });
      expect(game.affectedBy('strengthen the unliving', { rolls: { healing: [3] } })).toEqual([
        'subject',
        'small',
      ]);
      game.hurt(10);
      game.work('cause light wounds', { subjects: ['subject'] });
      expect(game.sheet('subject')).toMatchObject({
        hitPoints: 500,
        conditions: [{ temporaryHitPoints: 2 }],
      });
      game.advance({ turns: 1 });
      expect(game.conditions()).toEqual([]);
    });

    it.each(['dispel evil', 'dispel magic'])('is stripped by %s, unless its bearer saves', (spell) => {
      const game = new Trial({ subject: undead(5) });
      game.work('strengthen the unliving');
      expect([SAVED, {}].map((rolls) => game.affectedBy(spell, { rolls }))).toEqual([[], ['subject']]);
    });
  });

  it('Unliving Puppet moves a corpse of under 8 Hit Dice while its caster concentrates, and leaves dust', () => {
    const game = new Trial({ big: { level: 8 }, subject: { level: 7 } }).kill('big').kill();
    expect(game.affectedBy('unliving puppet')).toEqual(['subject']);
    game.advance({ days: 2 });
    expect(traits(game)).toContain('zombie');
    game.act('EndEffect', 'caster', { spell: 'unliving puppet' });
    expect(game.sheet('subject').conditions).toMatchObject(DUST);
  });

  it('Turn to Dust destroys the undead, and nothing else', () => {
    const game = new Trial({ man: {}, golem: { race: 'construct' }, wight: { race: 'undead' } });
    expect(game.affectedBy('turn to dust')).toEqual(['wight']);
    expect(game.sheet('wight').conditions).toMatchObject([{ kind: 'dead', remains: 'none' }]);
  });

  it('Turn to Dust destroys a corpse that has risen', () => {
    const game = new Trial().kill().withPlace('pit', 'chaos', 'supreme');
    game.send('LeaveCorpse', { place: 'pit', character: 'subject', rolls: { rising: [1], risingTime: [1] } });
    game.advance({ rounds: 1 });
    expect(game.affectedBy('turn to dust')).toEqual(['subject']);
    expect(game.sheet('subject').conditions).toMatchObject([{ kind: 'dead', remains: 'none' }]);
  });
});
