import { describe, expect, it } from '@jest/globals';
import { DAY, range, TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { immuneTo, perLevel, rounds, shifts } from '@leyline/mechanics';
import { REASON } from '../../game.fixture.js';
import { BATTLE_SPELLS } from '../spells/battle-spells.js';
import { Spell } from '../spells/spell.js';
import { AT_ONCE, Game } from '../tabletop.fixture.js';

const ON_MORGANA = { subjects: ['morgana'] };

class Field extends Game {
  private spells = 0;

  at(spell: string, rolls: object = {}): any {
    return this.cast(spell, { ...AT_ONCE, ...rolls }, ON_MORGANA).subjects?.[0];
  }

  define(effects: object[], terms: object = {}): string {
    return String(
      this.send('DefineSpell', { name: `Own ${++this.spells}`, level: 1, effects, ...terms }).result.id,
    );
  }

  /** Casts a new spell with these deeds on Morgana. */
  does(...effects: object[]): any {
    return this.at(this.define(effects));
  }

  get morgana(): any {
    return this.sheet('morgana');
  }
}

describe.each([
  ['haste', 'hasted', 3, 150],
  ['slowness', 'slowed', 2, 50],
  ['confusion', 'confused', 1, 100],
])('%s', (spell, condition, turns, speedPercent) => {
  it(`leaves a subject ${condition} for ${turns} turns`, () => {
    const game = new Field();
    const before = game.morgana;
    expect(game.at(spell).affected).toBe(true);
    game.advance(turns * TURN - 1);
    expect(game.morgana).toMatchObject({
      speedPercent,
      conditions: [{ condition, until: turns * TURN }],
      effects: [{ spell, caster: 'merlin', phase: 'active' }],
    });
    game.advance(1);
    expect(game.morgana).toEqual(before);
  });

  it('reaches 20 subjects at most', () => {
    const game = new Field();
    const subjects = range(1, 21).map(
      (n) => game.send('CreateCharacter', { name: `Pike ${n}`, level: 1 }).result.id,
    );
    expect(game.refused('CastSpell', { spell, subjects })).toBe('too-many-figures');
  });
});

it('hastes no one twice over', () => {
  const game = new Field();
  game.at('haste');
  game.cast('haste', AT_ONCE, { character: 'morgana', ...ON_MORGANA });
  expect(game.morgana.speedPercent).toBe(150);
});

it('spoils the casting of the confused', () => {
  const game = new Field({}, { pacing: 'clocked' });
  game.at('confusion');
  game.advance({ rounds: 1 });
  game.cast('haste', AT_ONCE, { character: 'morgana' });
  game.advance({ rounds: 5 });
  expect(game.morgana).toMatchObject({ abilities: { con: 14 }, effects: [{ spell: 'confusion' }] });
  expect(game.refused('CastSpell', { character: 'morgana', spell: 'haste' })).toBe('confused');
});

it.each(['DismissSpell', 'EndSpell', 'EndEffect', 'RetireCharacter'])(
  'conceals a subject until its caster’s %s',
  (name) => {
    const game = new Field();
    game.at('concealment');
    game.advance({ years: 1 });
    expect(game.morgana.conditions).toEqual([{ condition: 'concealed', until: null }]);
    game.act(name, name === 'RetireCharacter' ? { reason: REASON } : { spell: 'concealment' });
    expect(game.morgana.effects).toEqual([]);
  },
);

it('lays a delayed spell on its subjects a round late', () => {
  const game = new Field();
  game.at('slowness', { complexity: [2, 2] });
  expect(game.morgana.effects).toEqual([]);
  game.advance({ rounds: 1 });
  expect(game.morgana.effects).toMatchObject([{ until: 10 + 2 * TURN }]);
});

it('times what a spell lays in the world’s own turn', () => {
  const game = new Field({}, { options: { secondsPerTurn: 60 } });
  game.does({ kind: 'lay', condition: 'held', lasts: { amount: 2, unit: 'turn' } });
  expect(game.morgana.conditions).toEqual([{ condition: 'held', until: 120 }]);
});

describe('a killing spell', () => {
  it.each([
    ['eldritch missiles', 'fireball', 'fire', 'living'],
    ['eldritch missiles', 'lightning-bolt', 'fire', 'dead'],
    ['cloudkill', 'fireball', 'fire', 'dead'],
    ['cloudkill', 'fireball', 'poison', 'living'],
  ])(
    'such as %s from one who throws a %s leaves one who is immune to %s %s',
    (spell, missile, type, fate) => {
      const game = new Field({ missile });
      game.does({ kind: 'lay', hooks: [immuneTo(type)] });
      expect([game.at(spell).affected, game.morgana.fate]).toEqual([fate === 'dead', fate]);
    },
  );

  it('of poison passes a vampire by, and kills those whom it reaches later', () => {
    const game = new Field();
    game.corrupt('major', 1, { amount: [1, 1] });
    game.advance({ years: 11 });
    const { subjects } = game.act('ApplySpell', { spell: 'cloudkill', subjects: ['merlin', 'morgana'] });
    expect(subjects).toMatchObject([{ affected: false }, { affected: true }]);
    expect([game.sheet().fate, game.sheet().effects, game.morgana.fate]).toEqual(['vampire', [], 'dead']);
  });

  it('that is abroad still kills once its caster is in a shell', () => {
    const game = new Field().castAndRest('cloudkill').castAndRest('anti-magic shell');
    game.act('ApplySpell', { spell: 'cloudkill', ...ON_MORGANA });
    expect(game.morgana.fate).toBe('dead');
  });

  it('is not covered by consent, nor is any that wounds or is resisted', () => {
    const game = new Field();
    game.act('GiveConsent', { character: 'morgana', to: 'merlin' });
    const wounding = game.define([{ kind: 'lay', onEnd: [{ kind: 'harm', amount: 1 }] }]);
    for (const spell of ['eldritch missiles', 'cloudkill', wounding, game.define([], { save: true })])
      expect(game.refused('CastSpell', { spell, ...ON_MORGANA }, player('merlin'))).toBe('forbidden');
    expect(game.act('CastSpell', { spell: 'haste', ...ON_MORGANA }, player('merlin')).spell).toBe('haste');
  });

  it('does not enter an anti-magic shell', () => {
    const game = new Field();
    game.cast('anti-magic shell', AT_ONCE, { character: 'morgana' });
    expect([game.at('eldritch missiles').reached, game.morgana.fate]).toEqual([false, 'living']);
  });
});

it.each([
  [11, 'polymorph', { inUse: true, spells: ['polymorph'] }],
  [10, 'polymorph', { inUse: true, spells: [] }],
  [11, 'moving terrain', { inUse: false, spells: [] }],
])('tells a detector of level %i, after a wizard’s %s, %j', (level, spell, found) => {
  const game = new Field({ level });
  game.cast(spell, AT_ONCE, { character: 'morgana' });
  game.at('detection');
  expect(game.history(player('merlin')).find(({ type }) => type === 'MagicDetected')?.data).toEqual({
    subject: 'morgana',
    ...found,
  });
});

it('needs the consent of another player’s character', () => {
  const game = new Field();
  const haste = { spell: 'haste', ...ON_MORGANA };
  expect(game.refused('CastSpell', haste, player('merlin'))).toBe('no-consent');
  game.act('GiveConsent', { character: 'morgana', to: 'merlin' }, player('morgana'));
  expect(game.act('CastSpell', haste, player('merlin')).spell).toBe('haste');
});

describe('a world’s own spell', () => {
  it.each([
    [9, 11],
    [10, 5],
  ])('harms one who saves with %i for %i, and disturbs her', (save, damage) => {
    const game = new Field();
    game.cast('conjuration of an elemental', AT_ONCE, { character: 'morgana' });
    game.at(game.define([{ kind: 'harm', amount: perLevel(1), halvedBySave: true }], { save: true }), {
      save: [save],
    });
    expect(game.morgana).toMatchObject({ damage, effects: [{ phase: 'hostile' }] });
  });

  it('heals as magic does, and so staves off decay', () => {
    const game = new Field();
    game.corrupt('greater', 2);
    game.act('ReportAttack', { damage: 3 });
    game.cast(game.define([{ kind: 'heal', amount: '1d6+3', on: 'caster' }]));
    expect(game.after({ days: 1 }).damage).toBe(0);
  });

  it('lays a weakness that brings a coma, which another cures', () => {
    const game = new Field();
    game.at(game.define([{ kind: 'lay', lasts: rounds(1), hooks: [shifts('con', -12)] }]), { coma: [1, 2] });
    game.advance({ rounds: 1 });
    expect(game.morgana).toMatchObject({
      abilities: { con: 14 },
      conditions: [{ condition: 'comatose', until: 3 * DAY }],
    });
    expect(game.does({ kind: 'cure', conditions: ['comatose'] }).affected).toBe(true);
    expect(game.morgana.conditions).toEqual([]);
  });

  it('lays a sleep for its turns, in which a cloud drifts and which a wound ends', () => {
    const game = new Field();
    game.cast('cloudkill', AT_ONCE, { character: 'morgana' });
    game.at(game.define([{ kind: 'lay', condition: 'asleep' }], { turns: 4 }));
    expect(game.morgana.effects).toMatchObject([{ phase: 'drifting' }, { until: 4 * TURN }]);
    expect(game.refused('DismissSpell', { character: 'morgana', spell: 'cloudkill' })).toBe('unconscious');
    game.act('ReportAttack', { character: 'morgana', damage: 1 });
    expect(game.morgana.effects).toHaveLength(1);
  });

  it('lays a ward that takes reported damage of its kind', () => {
    const game = new Field();
    game.does({ kind: 'lay', pool: 5, hooks: [{ kind: 'absorb', each: 1, against: ['fire'] }] });
    const attack = (by: string[]) => game.act('ReportAttack', { character: 'morgana', damage: 4, by }).damage;
    expect([attack(['fire']), attack([]), attack(['fire'])]).toEqual([0, 4, 7]);
  });

  it('is corrected by UpdateSpell, as the book’s is not', () => {
    const game = new Field();
    const spell = game.define([], { turns: 2 });
    game.send('UpdateSpell', { spell, reason: REASON, level: 5, battle: true });
    expect(game.view(Spell, spell)).toMatchObject({ complexity: 5, conCost: 3, casterLevel: 3, turns: 2 });
    expect(game.refusal('UpdateSpell', { spell: 'haste', reason: REASON, turns: 9 }).code).toBe('book-spell');
    expect(game.refusal('UpdateSpell', { spell, reason: REASON, turns: null }).extras.errors).toMatchObject([
      { path: 'effects' },
    ]);
  });

  it.each([
    [{ turns: 0, effects: [{ kind: 'sustain' }] }, 'turns'],
    [{ turns: 3, effects: [{ kind: 'sustain', behaves: 'gradual' }] }, 'turns'],
    [{ effects: [{ kind: 'sustain' }, { kind: 'sustain' }] }, 'effects'],
    [{ figures: { mostFigures: 0 } }, 'figures.mostFigures'],
  ])('cannot be %j', (terms, path) => {
    expect(
      new Field().refusal('DefineSpell', { name: 'Odd', level: 1, ...terms }).extras.errors,
    ).toMatchObject([{ path }]);
  });
});

it.each(BATTLE_SPELLS.map(({ id }) => id))('a copy of %s does just what the book’s does', (original) => {
  const [books, copys] = [original, 'copy'].map((spell) => {
    const game = new Field({ missile: 'lightning-bolt' });
    const { id, name, complexity, conCost, ...terms } = game.view(Spell, original)!;
    expect(terms.leftToJudge).toEqual(expect.any(String));
    game.send('DefineSpell', { ...terms, name: 'Copy' });
    game.cast(spell, AT_ONCE, ON_MORGANA);
    game.advance({ rounds: 6 });
    const answers = [
      game.attempt('SteerCloudkill', { character: 'merlin', concentrating: true }),
      game.attempt('CastSpell', { character: 'merlin', spell, rolls: AT_ONCE }),
      game.advance({ turns: 1 }),
      game.attempt('Counterspell', {
        character: 'morgana',
        against: 'merlin',
        spell,
        rolls: { counterspell: [6, 6], save: [20] },
      }),
      game.attempt('ReportAttack', { character: 'merlin' }),
      game.advance({ days: 1 }),
    ];
    const events = game.log.map(({ time, stream, type, data }) => ({ time, stream, type, data }));
    return JSON.stringify([answers.map(({ code }: any) => code), events]).replaceAll(
      `"spell":"${spell}"`,
      '"spell":""',
    );
  });
  expect(copys).toBe(books);
});
