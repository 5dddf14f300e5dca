import { describe, expect, it } from '@jest/globals';
import { HOUR } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { addsTo, bars, grants, hours, immuneTo, minutes, perLevel, rounds, shifts } from '@leyline/mechanics';
import { REASON } from '../../game.fixture.js';
import { Spell } from '../spells/spell.js';
import { Game } from '../tabletop.fixture.js';

const FIREBALL = {
  save: 'reflex',
  effects: [
    { kind: 'harm', amount: { count: perLevel(1, { upTo: 3 }), sides: 6 }, by: ['fire'], halvedBySave: true },
  ],
  leftToJudge: 'What catches fire.',
};

/** Mira knows whatever is defined, and Tam has 30 hit points. */
class Table extends Game {
  private readonly known: string[] = [];

  constructor(choices: object = {}) {
    super({ alchemy: 20, spellcraft: 20 }, choices);
    this.update({ character: 'tam', hitPoints: 30 });
  }

  define(id: string, terms: object): this {
    this.send('DefineSpell', { id, name: id, level: 1, ...terms });
    this.known.push(id);
    this.update({ spells: this.known });
    return this;
  }

  on(subject: string, spell: string, rolls: object = {}): any {
    return this.act('CastSpell', { spell, subjects: [subject], rolls: { spellcraft: [10], ...rolls } })
      .subjects?.[0];
  }

  /** Casts a new spell with these deeds on Tam. */
  does(...effects: object[]): any {
    const id = `own-${this.known.length + 1}`;
    return this.define(id, { effects }).on('tam', id);
  }

  get tam(): any {
    return this.sheet('tam');
  }
}

describe('a spell that harms', () => {
  it.each([
    [10, false, 19],
    [11, true, 25],
  ])('against a Reflex save of %i, at DC 10 and its level', (reflex, saved, hitPoints) => {
    const game = new Table().define('fireball', FIREBALL);
    expect(game.on('tam', 'fireball', { reflex: [reflex], effect: [6, 4, 1] })).toEqual({
      character: 'tam',
      reached: true,
      saved,
      affected: true,
    });
    expect(game.tam.hitPoints).toBe(hitPoints);
  });

  it('does nothing to one who is immune, or if its check fails', () => {
    const game = new Table().define('fireball', FIREBALL);
    expect(game.on('tam', 'fireball', { spellcraft: [1], fortitude: [20] })).toBeUndefined();
    game.advance({ hours: 4 });
    game.does({ kind: 'lay', hooks: [immuneTo('fire')] });
    expect(game.on('tam', 'fireball').affected).toBe(false);
    expect(game.tam.hitPoints).toBe(30);
  });

  it('kills at -10 hit points, which ends the spells that were borne', () => {
    const game = new Table();
    game.does({ kind: 'lay', condition: 'cursed' }, { kind: 'harm', amount: 39 });
    expect(game.conditions('tam')).toEqual({ cursed: null });
    game.does({ kind: 'harm', amount: 1 }, { kind: 'lay', condition: 'cursed' });
    expect([game.conditions('tam'), game.tam.effects]).toEqual([{ dead: null }, []]);
    expect(game.does({ kind: 'heal', amount: 20 }).reached).toBe(false);
  });
});

it('a spell heals no further than the most hit points', () => {
  const game = new Table();
  game.update({ character: 'tam', hitPoints: 0 });
  const heal = () => [game.does({ kind: 'heal', amount: perLevel(2) }).affected, game.tam.hitPoints];
  expect([heal(), heal(), heal()]).toEqual([
    [true, 18],
    [true, 30],
    [false, 30],
  ]);
  game.update({ character: 'tam', maxHitPoints: 12 });
  expect(game.tam.hitPoints).toBe(12);
  expect(game.refused('UpdateCharacter', { reason: REASON, hitPoints: 9, maxHitPoints: 8 })).toBe(
    'invalid-request',
  );
});

it('a spell cures a poison that a spell laid, and a caster whom a failure struck down', () => {
  const game = new Table();
  const course = [{ after: minutes(1), repeats: true, does: [{ kind: 'harm', amount: 2 }] }];
  game.does({ kind: 'lay', condition: 'poisoned', course });
  game.advance({ minutes: 3 });
  game.update({ character: 'tam', spellcraft: -20, spells: ['spell-0'] });
  game.cast(0, 2, { will: [1], intLossChance: [100] }, { character: 'tam' });

  const cure = { kind: 'cure', conditions: ['poisoned', 'needs-treatment'] };
  expect([game.does(cure).affected, game.does(cure).affected]).toEqual([true, false]);
  game.advance({ hours: 1 });
  expect(game.tam).toMatchObject({ hitPoints: 22, health: 5, conditions: [] });
});

describe('a lasting effect', () => {
  const WITS = { kind: 'lay', lasts: hours(perLevel(1)), hooks: [shifts('int', 4), addsTo(['will'], 2)] };

  it('changes scores and throws, and gives back just what it changed', () => {
    const game = new Table();
    const before = game.tam;
    game.does(WITS);
    expect(game.tam).toMatchObject({
      abilities: { int: 14 },
      effects: [{ spell: 'own-1', caster: 'mira', until: 9 * HOUR }],
    });
    game.define('charm', { save: 'will', leftToJudge: 'A friend.' });
    expect(game.on('tam', 'charm', { will: [9] })).toMatchObject({ saved: true, affected: false });
    game.advance({ hours: 9 });
    expect(game.tam).toEqual(before);
  });

  it('lies over a score that the Judge rewrites', () => {
    const game = new Table();
    game.does(WITS);
    game.update({ character: 'tam', abilities: { int: 16 } });
    game.act('EndEffect', { character: 'tam', spell: 'own-1' });
    expect(game.tam.abilities.int).toBe(12);
  });

  it('is renewed by a second casting, and not doubled', () => {
    const game = new Table();
    game.does(WITS);
    game.advance({ hours: 1 });
    game.on('tam', 'own-1');
    expect(game.tam).toMatchObject({ abilities: { int: 14 }, effects: [{ until: 10 * HOUR }] });
  });

  it.each([
    [{ condition: 'asleep' }, 'unconscious'],
    [{ condition: 'held' }, 'helpless'],
    [{ condition: 'stunned' }, 'stunned'],
    [{ hooks: [bars(['casting'], 'cannot-cast')] }, 'cannot-cast'],
  ])('of %j bars casting, and interrupts one under way', (lay, code) => {
    const game = new Table({ pacing: 'clocked' }).define('bane', {
      effects: [{ kind: 'lay', lasts: rounds(2), ...lay }],
    });
    game.update({ character: 'tam', spellcraft: 20, castingLevel: 3, spells: ['spell-3'] });
    const casting = { character: 'tam', spell: 'spell-3' };
    game.act('MemorizeSpell', casting);
    game.on('tam', 'bane');
    game.advance(10);
    expect([game.tam.activity, game.refused('CastSpell', casting)]).toEqual([null, code]);
    game.advance(20);
    expect(game.act('CastSpell', casting).outcome).toBe('pending');
  });

  it('of sleep puts memorized spells at risk, and ends with a wound', () => {
    const game = new Table().define('sleep', { effects: [{ kind: 'lay', condition: 'asleep' }] });
    game.act('MemorizeSpell', { spell: 'sleep', rolls: { spellcraft: [10] } });
    game.on('mira', 'sleep', { retain: [10] });
    expect(game.sheet()).toMatchObject({ unconscious: true, memorized: [] });
    game.update({ hitPoints: 19 });
    expect(game.sheet().unconscious).toBe(false);
  });

  it('that a wound ends does not outlast the hit points lost to a drain', () => {
    const game = new Table().define('calm', { effects: [{ kind: 'lay', endsWhen: ['harmed'] }] });
    game.on('mira', 'calm');
    game.update({ health: 1 });
    game.on('tam', 'calm');
    expect(game.sheet()).toMatchObject({ health: -5, hitPoints: 19, effects: [] });
  });

  it('grants traits that the rules heed', () => {
    const game = new Table();
    game.update({ character: 'tam', sentient: false });
    game.does({ kind: 'lay', hooks: ['mage', 'corrupted', 'sentient'].map((trait) => grants(trait)) });
    expect(game.tam).toMatchObject({ mage: true, corrupted: true });

    game.act('BuyConverter', { capacity: 10 });
    game.act('Sacrifice', { donor: 'tam', health: 2, unwilling: true, rolls: { will: [1] } });
    game.define('craving', { effects: [{ kind: 'lay', hooks: [grants('obsessed')] }] });
    const cast = { spell: 'craving', subjects: ['mira'], ownEnergy: true };
    game.act('CastSpell', { ...cast, rolls: { spellcraft: [10], urge: [14] } });
    expect(game.sheet()).toMatchObject({ corruption: 1, energy: { sacrificed: 0 } });
  });

  it('is its bearer’s player’s to end only if it is dismissible', () => {
    const game = new Table();
    game.does(WITS);
    game.does({ ...WITS, dismissible: true });
    expect(game.refused('EndEffect', { character: 'tam', spell: 'own-1' }, player('tam'))).toBe('forbidden');
    game.act('EndEffect', { character: 'tam', spell: 'own-2' }, player('tam'));
    expect(game.tam.effects).toMatchObject([{ spell: 'own-1' }]);
  });
});

describe('every method', () => {
  const spell = 'blight';
  const stored = { spell, rolls: { spellcraft: [10] } };
  const planned = (game: Table) => game.act('PlanRitual', { spell });
  const fetish = { fetish: 'fetish-1' };
  const METHODS: [string, (game: Table) => unknown, object][] = [
    ['CastSpell', () => undefined, { spell }],
    ['PerformRitual', planned, { spell }],
    ['UseFetish', (game) => game.act('HangSpell', { spell }), fetish],
    [
      'UseFetish',
      (game) => [
        game.act('MakeFetish', { spells: [spell] }),
        planned(game),
        game.act('PerformRitual', { spell, ...fetish }),
      ],
      fetish,
    ],
    ['CastMemorizedSpell', (game) => game.act('MemorizeSpell', stored), { spell }],
    [
      'UsePotion',
      (game) => [
        game.act('PreparePotion', { levels: 1 }),
        game.act('ChargePotion', { ...stored, potion: 'potion-1' }),
      ],
      { potion: 'potion-1' },
    ],
  ];
  const terms = {
    save: 'fortitude',
    saveDc: perLevel(1, { base: 5 }),
    mostSubjects: 1,
    effects: [
      { kind: 'harm', amount: perLevel(1) },
      { kind: 'lay', condition: 'diseased', lasts: hours('1d4') },
      { kind: 'heal', amount: 3, on: 'caster' },
    ],
  };

  it.each(METHODS)('%s gives the same effect, and none before', (name, prepare, body) => {
    const game = new Table().define(spell, terms);
    game.update({ hitPoints: 10 });
    prepare(game);
    expect(game.sheet().hitPoints).toBe(10);
    expect(game.refused(name, { ...body, subjects: ['tam', 'mira'] })).toBe('too-many-subjects');
    game.act('GiveConsent', { character: 'tam', to: 'mira' });
    expect(game.refused(name, { ...body, subjects: ['tam'] }, player('mira'))).toBe('forbidden');

    const rolls = { fortitude: [13], effect: [2], ...(name === 'CastSpell' && stored.rolls) };
    expect(game.act(name, { ...body, subjects: ['tam'], rolls }).subjects).toMatchObject([
      { affected: true },
    ]);
    expect([game.tam.hitPoints, game.conditions('tam'), game.sheet().hitPoints]).toEqual([
      21,
      { diseased: 2 * HOUR },
      13,
    ]);
  });
});

it('a potion works on whoever drinks it, at the level at which it was charged', () => {
  const game = new Table().define('balm', { effects: [{ kind: 'heal', amount: perLevel(1) }] });
  game.act('PreparePotion', { levels: 1 });
  game.act('ChargePotion', { spell: 'balm', potion: 'potion-1', rolls: { spellcraft: [10] } });
  game.act('GiveVessel', { vessel: 'potion-1', to: 'tam' });
  game.update({ character: 'tam', hitPoints: 1 });
  game.act('UsePotion', { character: 'tam', potion: 'potion-1' }, player('tam'));
  expect(game.tam.hitPoints).toBe(10);
});

it('a player needs consent to cast on another’s character, and learns only whether it was affected', () => {
  const game = new Table().define('balm', { effects: [{ kind: 'lay', hooks: [shifts('wis', 1)] }] });
  game.act('HangSpell', { spell: 'balm' });
  const use = { fetish: 'fetish-1', subjects: ['tam'] };
  expect(game.refused('UseFetish', use, player('mira'))).toBe('no-consent');
  expect(game.refused('UseFetish', { ...use, subjects: ['tam', 'tam'] })).toBe('invalid-request');
  game.act('GiveConsent', { character: 'tam', to: 'mira' });
  expect(game.act('UseFetish', use, player('mira')).subjects).toEqual([{ character: 'tam', affected: true }]);
});

describe('a spell’s terms', () => {
  it('are taken in the form that its view gives', () => {
    const game = new Table().define('fireball', { ...FIREBALL, saveDc: perLevel(2), summoning: true });
    const { id, name, energy, dc, ...terms } = game.view(Spell, 'fireball')!;
    expect(game.define('copy', terms).view(Spell, 'copy')).toEqual({
      ...terms,
      id: 'copy',
      name: 'copy',
      energy,
      dc,
    });
  });

  it('are corrected from now on, and what was laid stays', () => {
    const game = new Table().define('wits', {
      save: 'will',
      effects: [{ kind: 'lay', hooks: [shifts('int', 4)] }],
    });
    game.on('tam', 'wits', { will: [1] });
    const effects = [{ kind: 'lay', hooks: [shifts('int', 1)] }];
    game.send('UpdateSpell', {
      spell: 'wits',
      reason: REASON,
      name: 'Cunning',
      level: 2,
      save: null,
      effects,
    });
    expect(game.tam.abilities.int).toBe(14);
    expect(game.on('tam', 'Cunning').saved).toBeNull();
    expect([game.tam.abilities.int, game.view(Spell, 'wits')?.dc]).toEqual([11, 14]);
    expect(game.refusal('UpdateSpell', { spell: 'wits', reason: REASON, name: 'Spell 3' }).code).toBe(
      'already-exists',
    );
  });

  it.each([
    [{ kind: 'lay', condition: 'dead' }, 'effects.0.condition'],
    [{ kind: 'lay', onEnd: [{ kind: 'heal', amount: 1, on: 'caster' }] }, 'effects.0.onEnd.0.on'],
  ])('may not hold %j', (deed, path) => {
    expect(
      new Table().refusal('DefineSpell', { name: 'Odd', level: 1, effects: [deed] }).extras.errors,
    ).toMatchObject([{ path }]);
  });
});
