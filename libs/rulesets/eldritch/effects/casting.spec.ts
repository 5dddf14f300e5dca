import { describe, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { SAVED, Trial } from '../spells/descriptions/book/trial.fixture.js';
import { Spell } from '../spells/spell.js';

const CEREMONIAL = { traditions: ['chthonic'], implements: { chthonic: 6 } };

describe('grey magic', () => {
  it.each([
    ['burning sparks', { alignment: 'lawful' }, {}, 1],
    ['burning sparks', { alignment: 'lawful', race: 'animal' }, {}, 1],
    ['burning sparks', {}, { rolls: SAVED }, 1],
    ['burning sparks', { hitPoints: 1 }, {}, 1],
    ['burning sparks', { race: 'animal' }, {}, 0],
    ['burning sparks', { alignment: 'chaotic' }, {}, 0],
    ['burning sparks', { alignment: 'chaotic' }, { corruptPurpose: true }, 1],
    ['burning sparks', {}, { subjects: ['caster'] }, 0],
    ['burning sparks', {}, { interrupted: true }, 0],
    ['transform other', {}, { willing: true }, 0],
    ['hold person', {}, {}, 1],
    ['invisibility', {}, {}, 0],
  ])('such as %s, on %j and with %j, corrupts by %i', (spell, subject, more, points) => {
    const game = new Trial({ subject }, { repertoire: [spell] });
    game.cast('caster', spell, { subjects: ['subject'], ...more });
    expect(game.sheet('caster').corruption).toBe(points);
  });

  it('corrupts the lead of a ceremony that fails, and no assistant', () => {
    const game = new Trial(
      { subject: {}, helper: CEREMONIAL },
      { ...CEREMONIAL, level: 3, repertoire: ['slumber'] },
    );
    game.perform('caster', 'slumber', { ceremony: [2] }, { subjects: ['subject'], assistants: ['helper'] });
    expect([game.sheet('caster').corruption, game.sheet('helper').corruption]).toEqual([1, 0]);
  });

  it('tells a player nothing of another’s alignment in the odds', () => {
    const [lawful, chaotic] = ['lawful', 'chaotic'].map((alignment) => {
      const game = new Trial({ subject: { alignment } }, { repertoire: ['slumber'], corruption: 19 });
      game.act('GiveConsent', 'subject', { to: 'caster' });
      return game.odds(
        'CastSpell',
        { character: 'caster', spell: 'slumber', subjects: ['subject'] },
        player('caster'),
      );
    });
    expect(lawful).toEqual(chaotic);
  });
});

describe('a spell on a place', () => {
  function atAltar(alignment: string, spell: string): Trial {
    const game = new Trial(undefined, { ...CEREMONIAL, repertoire: [spell] }).withPlace('hill');
    game.reside('caster', 'hill');
    game.send('ErectAltar', { place: 'hill', alignment, value: 2500 });
    return game;
  }

  it.each([
    ['CastSpell', { spell: 'bless' }],
    ['PerformCeremony', { spell: 'bless', rolls: { ceremony: [20] } }],
    ['ApplySpell', { spell: 'bless', level: 3 }],
    ['BlessPlace', {}],
  ])('blesses a sinkhole for an hour by %s', (command, body) => {
    const game = atAltar('chaotic', 'bless');
    game.act(command, 'caster', body);
    expect(game.place('hill').kind).toBeNull();
    game.advance({ hours: 1 });
    expect(game.place('hill').kind).toBe('shadowed');
  });

  it('leaves no mark where there is nothing to bless', () => {
    const game = atAltar('lawful', 'bless');
    game.cast('caster', 'bless');
    expect(game.recorded('PlaceAbated')).toEqual([]);
  });

  it.each([
    ['chaotic', 'DispelPlace', {}, null, 0],
    ['chaotic', 'CastSpell', { spell: 'dispel evil' }, null, 0],
    ['chaotic', 'CastSpell', { spell: 'dispel evil', subjects: ['subject'] }, 'shadowed', 0],
    ['lawful', 'DispelPlace', {}, null, 1],
    ['lawful', 'CastSpell', { spell: 'dispel evil', reversed: true }, null, 1],
    ['lawful', 'CastSpell', { spell: 'dispel evil' }, 'illuminated', 0],
  ])('with a %s altar, by %s %j, leaves it %s and corrupts by %i', (alignment, command, body, ...left) => {
    const game = atAltar(alignment, 'dispel evil');
    game.act(command, 'caster', body);
    expect([game.place('hill').kind, game.sheet('caster').corruption]).toEqual(left);
  });
});

describe('a limit for each element', () => {
  it('allows one of each a day, and takes the next for a casting that names none', () => {
    const game = new Trial({}, { repertoire: ['conjure elemental'] });
    const conjure = (option?: string) => game.cast('caster', 'conjure elemental', { option }).effect.option;
    expect([conjure('Earth'), conjure(), conjure()]).toEqual(['earth', 'air', 'fire']);
    game.rest('caster');
    expect(game.refused('CastSpell', 'caster', { spell: 'conjure elemental', option: 'earth' })).toBe(
      'limit-reached',
    );
    game.advance(DAY);
    expect(conjure('earth')).toBe('earth');
  });
});

describe('who works a spell', () => {
  it('may have only a proficiency, and then sings at level 1', () => {
    const bard = { kind: 'none', proficiencies: { 'Magical Music': 1 }, repertoire: ['counterspell'] };
    const game = new Trial({}, bard);
    expect(game.sing('caster', 'counterspell')).toMatchObject({ effectLevel: 1, pointsLeft: 1 });
  });

  it('assists with the modifier of their own zone', () => {
    const sheet = { ...CEREMONIAL, level: 9, repertoire: ['animate dead'] };
    const game = new Trial({ helper: sheet }, sheet).withPlace('barrow');
    game.send('InterDead', { place: 'barrow', count: 2500 });
    game.advance({ years: 1 });
    game.send('ErectAltar', { place: 'barrow', alignment: 'chaotic', value: 500 });
    game.reside('caster', 'barrow');
    game.reside('helper', 'barrow', 'fringe');
    const { needed } = game.perform(
      'caster',
      'animate dead',
      { assist: [6], ceremony: [20] },
      { assistants: ['helper'] },
    );
    expect([needed, game.recorded('CeremonyAssisted')[0].needed]).toEqual([6, 7]);
  });
});

describe('consent', () => {
  it('is given and taken back as in any ruleset, and with it any willingness', () => {
    const game = new Trial(undefined, { repertoire: ['cure light wounds'] });
    const cure = { spell: 'cure light wounds', subjects: ['subject'] };
    game.act('AllowSpells', 'subject', { caster: 'caster', willing: true });
    game.act('WithdrawConsent', 'subject', { to: 'caster' }, player('subject'));
    expect(game.refused('CastSpell', 'caster', cure, player('caster'))).toBe('forbidden');
    game.act('GiveConsent', 'subject', { to: 'caster' }, player('subject'));
    expect(game.act('CastSpell', 'caster', cure, player('caster')).outcome).toBe('success');
    expect(game.sheet('subject').consents).toEqual([{ caster: 'caster', willing: false }]);
  });
});

describe('a world’s own spell', () => {
  const HEX = { name: 'Hex', level: 1, shade: 'white' };
  const withHex = (effects?: object[], subjects?: Record<string, object>) => {
    const game = new Trial(subjects);
    game.send('DefineSpell', { ...HEX, effects });
    return game.update('caster', { repertoire: ['hex', 'counterspell'] });
  };
  const correct = (game: Trial, changes: object) =>
    game.send('UpdateSpell', { spell: 'hex', reason: 'A slip', ...changes });

  it('does what its effects say, and what they are corrected to say', () => {
    const game = withHex([{ kind: 'harm', amount: 3, by: ['Cold'] }]);
    game.work('hex');
    correct(game, { effects: [{ kind: 'heal', amount: 1 }], leftToJudge: 'It itches.' });
    game.work('hex');
    expect(game.hitPoints()).toBe(40);
    expect(game.view(Spell, 'hex')).toMatchObject({ effects: [{ kind: 'heal' }], leftToJudge: 'It itches.' });
  });

  it('affects no one if it says nothing', () => {
    expect(withHex().affectedBy('hex')).toEqual([]);
  });

  it('has the limit, the reverse and the casters that its terms state', () => {
    const game = withHex([
      { kind: 'terms', limit: { uses: 1, per: 'week' } },
      { kind: 'terms', reversed: true, casters: { only: ['chaotic'] } },
    ]);
    expect(game.view(Spell, 'hex')).toMatchObject({ reversible: true, limit: { per: 'week' } });
    game.cast('caster', 'hex');
    expect(game.refused('CastSpell', 'caster', { spell: 'hex' })).toBe('limit-reached');
    expect(game.refused('CastSpell', 'caster', { spell: 'hex', reversed: true })).toBe('cannot-cast');
  });

  it('takes a corrected level into each repertoire', () => {
    const game = withHex();
    correct(game, { level: 4 });
    expect(game.sheet('caster').stigmaThreshold).toBe(4);
  });

  it('cures as Wish does if it is so named', () => {
    const game = new Trial().kill();
    game.send('DefineSpell', { name: 'Wish', level: 9, shade: 'white' });
    expect([game.affectedBy('wish'), game.conditions()]).toEqual([['subject'], []]);
  });

  it.each([
    ['DefineSpell', { effects: [{ kind: 'explode' }] }, 'effects.0.kind'],
    ['DefineSpell', { effects: [{ kind: 'harm', amount: 1, by: ['gout'] }] }, 'effects.0.by.0'],
    ['DefineSpell', { effects: [{ kind: 'harm', amount: 1, options: ['big'] }] }, 'effects.0.options'],
    [
      'DefineSpell',
      { effects: [{ kind: 'terms', choice: { of: 'Size', usual: 'big', options: ['small'] } }] },
      'effects.0.choice.usual',
    ],
    ['UpdateSpell', { level: 7 }, 'level'],
  ])('is refused by %s with %j', (command, more, path) => {
    const body = command === 'DefineSpell' ? { ...HEX, name: 'Jinx' } : { spell: 'hex', reason: 'A slip' };
    expect(withHex().refusal(command, { ...body, ...more }).detail).toContain(path);
  });

  describe('that is sustained', () => {
    const GRIP = [{ kind: 'lay', condition: 'stunned', sustained: true }];

    it.each<[string, (game: Trial) => unknown]>([
      ['is hurt', (game) => game.hurt(1, [], 'caster')],
      ['casts another', (game) => game.cast('caster', 'counterspell')],
      ['cannot act', (game) => game.rule('ImposeCondition', 'caster', { kind: 'asleep' })],
      ['lets it go', (game) => game.act('EndEffect', 'caster', { spell: 'hex' }, player('caster'))],
    ])('ends when its caster %s', (_, lapse) => {
      const game = withHex(GRIP);
      game.work('hex');
      expect([game.conditions(), game.conditions('caster')]).toEqual([['stunned'], ['concentrating']]);
      lapse(game);
      expect(game.conditions()).toEqual([]);
    });

    it('frees its caster once its last subject is free, and names no caster to a subject', () => {
      const game = withHex(GRIP, { one: {}, other: {} });
      game.work('hex');
      expect(JSON.stringify(game.sheet('one', player('one')))).not.toContain('"caster"');
      const left = ['one', 'other'].map((id) => {
        game.act('EndEffect', id, { spell: 'hex' });
        return game.conditions('caster');
      });
      expect(left).toEqual([['concentrating'], []]);
    });
  });
});
