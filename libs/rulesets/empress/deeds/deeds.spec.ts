import { describe, expect, it } from '@jest/globals';
import { HOUR, MINUTE } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Game, MYSTIC, SOLDIER, SORCERER } from '../tabletop.fixture.js';
import { NATURES } from '../words.js';

const party = (soldier: object = {}) => new Game().with(SORCERER, MYSTIC, { ...SOLDIER, ...soldier });
const onBran = (rolls: object = {}, more: object = {}) => ({ targets: ['bran'], rolls, ...more });

describe('spells that mend', () => {
  it('Dispel fatigue restores one who stands, and not one who is down', () => {
    const game = party({ wounds: 9, fatigue: 5, damage: 2 });
    game.cast('vex', 'dispel-fatigue', onBran());
    expect(game.sheet('bran')).toMatchObject({ wounds: 0, fatigue: 0, damage: 2 });
    game.update('bran', { wounds: 10, fatigue: 5 });
    game.cast('vex', 'dispel-fatigue', onBran());
    expect(game.sheet('bran')).toMatchObject({ wounds: 10, fatigue: 5 });
  });

  it('a mystic pays for her own Dispel fatigue after it has worked', () => {
    const game = new Game().with({ ...MYSTIC, fatigue: 9 });
    game.cast('oona', 'dispel-fatigue', { rolls: { energy: [2], save: [20] } });
    expect(game.sheet('oona').fatigue).toBe(2);
  });

  it('Heal wound gives the caster’s level, only to one who is down', () => {
    const game = party({ wounds: 11 });
    for (let casts = 0; casts < 2; casts++) game.cast('vex', 'heal-wound', onBran());
    expect(game.sheet('bran').present.hitPoints).toBe(4);
  });

  it('Cure disease takes the mildest first, and never one at which it has failed', () => {
    const game = party();
    game.act('InflictAilment', 'bran', { ailment: 'Plague', kind: 'disease', severity: 5 });
    game.act('InflictAilment', 'bran', { ailment: 'Cough', kind: 'disease' });
    game.act('InflictAilment', 'bran', { ailment: 'Lost eye', kind: 'injury' });
    const { targets } = game.odds('CastSpell', {
      character: 'vex',
      spell: 'cure-disease',
      targets: ['bran'],
    });
    expect(targets).toEqual([{ character: 'bran', resisted: 0, cured: 0.2 }]);
    for (const face of [16, 17, 20]) game.cast('vex', 'cure-disease', onBran({ cure: [face] }));
    expect(game.sheet('bran').ailments).toMatchObject([
      { name: 'Cough', incurable: true },
      { name: 'Lost eye' },
    ]);
    game.cast('vex', 'miraculous-healing', onBran({ cure: [18] }, { choices: { ailment: 'lost eye' } }));
    expect(game.act('RemoveAilment', 'bran', { ailment: 'cough' }).ailments).toEqual([]);
  });
});

describe('a failed cure', () => {
  it('yields only to a spell of a higher level', () => {
    const game = party();
    game.act('InflictAilment', 'bran', { ailment: 'Plague', kind: 'disease' });
    const tries = [
      ['miraculous-healing', 20],
      ['cure-disease', 1],
      ['cure-disease', 20],
      ['miraculous-healing', 20],
    ] as const;
    const fates = tries.map(
      ([spell, face]) => game.cast('vex', spell, onBran({ cure: [face] })).fates[0].fate,
    );
    expect(fates).toEqual(['unaffected', 'unaffected', 'unaffected', 'affected']);
    expect(game.sheet('bran').ailments).toEqual([]);
  });
});

describe('spells that protect', () => {
  it.each([
    ['protection-from-fire', 'fire', 'missile'],
    ['deflect-arrows', 'missile', 'fall'],
    ['deflect-arrows', 'vermin', 'metal'],
    ['springheel', 'fall', 'fire'],
  ])('%s stops all harm by %s, and none by %s', (spell, stopped, other) => {
    const game = party();
    game.cast('vex', spell, onBran());
    for (const by of [stopped, other]) game.act('HarmCharacter', 'bran', { wounds: 3, damage: 2, by: [by] });
    expect(game.sheet('bran')).toMatchObject({ wounds: 3, damage: 2 });
  });

  it('Invisibility is beyond wounds and a gaze, until its bearer aims magic at another', () => {
    const game = party();
    game.cast('oona', 'invisibility');
    const fates = ['evil-eye', 'ignite', 'dominate-mind', 'edit-memories'].map(
      (spell) => game.cast('vex', spell, { targets: ['oona'], rolls: { resist: [1] } }).fates[0].fate,
    );
    expect(fates).toEqual(Array(4).fill('unaffected'));
    expect(game.act('HarmCharacter', 'oona', { wounds: 4 }).wounds).toBe(0);
    game.cast('oona', 'strength');
    expect(game.under('oona')).toEqual(['invisibility', 'strength']);
    game.cast('oona', 'strength', onBran());
    expect(game.under('oona')).toEqual(['strength']);
  });
});

describe('who a spell can touch', () => {
  it.each([
    ['enslave-beast', ['unstated', 'beast']],
    ['dominate-mind', ['unstated', 'person', 'beast', 'otherworldly']],
    ['banish-demon', ['unstated', 'undead', 'otherworldly']],
  ])('%s takes %j', (spell, natures) => {
    const touched = NATURES.filter(
      (nature) =>
        party({ nature }).cast('vex', spell, onBran({ resist: [1], banish: [20] })).fates[0].fate ===
        'affected',
    );
    expect(touched).toEqual(natures);
  });

  it('only Raise zombie army touches the dead, and for three days a power', () => {
    const game = party({ dead: true, wounds: 10 });
    expect(game.cast('vex', 'heal-wound', onBran()).fates[0].fate).toBe('unaffected');
    const raise = () =>
      game.cast('vex', 'raise-zombie-army', { targets: ['bran', 'oona'] }).fates.map(({ fate }: any) => fate);
    expect([raise(), raise()]).toEqual([
      ['affected', 'unaffected'],
      ['unaffected', 'unaffected'],
    ]);
    game.advance({ days: 21 });
    expect(game.sheet('bran')).toMatchObject({ dead: true, effects: [] });
  });

  it('zombies fall when their maker lets the spell go', () => {
    const game = party({ dead: true });
    game.cast('vex', 'raise-zombie-army', onBran());
    game.act('EndEffect', 'vex', { spell: 'raise-zombie-army' }, player('vex'));
    expect(game.under('bran')).toEqual([]);
  });

  it('nothing reaches one imprisoned beyond', () => {
    const game = party().update('vex', { cantrips: 0 });
    game.cast('vex', 'imprison-beyond', onBran({ resist: [1] }));
    game.cast('vex', 'strength', onBran());
    game.cast('vex', 'counterspell', onBran());
    game.act('HarmCharacter', 'bran', { wounds: 3 });
    const cantrip = game.act('CastCantrip', 'vex', { target: 'bran', luck: 1, dc: 1, situation: 'At dice' });
    expect([cantrip.outcome, game.under('bran'), game.sheet('bran').wounds]).toEqual([
      'wasted',
      ['imprison-beyond'],
      0,
    ]);
  });

  it('an oath does not bind the unwilling', () => {
    expect(party().cast('vex', 'binding-oath', onBran({}, { unwilling: true })).fates[0].fate).toBe(
      'unaffected',
    );
  });
});

describe('spells that last', () => {
  it('Polymorph gives the body the new form’s scores until it is dispelled', () => {
    const game = party({ modifiers: { mind: 1 } });
    game.cast('vex', 'polymorph', onBran({}, { choices: { toughness: 2, dexterity: 15 } }));
    expect(game.sheet('bran').present).toMatchObject({ toughness: 2, dexterity: 15, mind: 1 });
    game.cast('vex', 'dispel-curse', onBran());
    expect(game.sheet('bran').present).toMatchObject({ toughness: 14, dexterity: 10 });
  });

  it('one caster’s oaths stop at 20, push nothing out, and crowd out no one else’s', () => {
    const game = party();
    for (let oaths = 0; oaths < 20; oaths++) game.cast('vex', 'binding-oath', onBran());
    expect(game.refused('CastSpell', 'vex', { spell: 'binding-oath', ...onBran() })).toBe('limit-reached');
    game.act('GiveConsent', 'bran', { to: 'vex' });
    game.cast('vex', 'binding-oath', { targets: ['bran'] }, player('vex'));
    game.cast('oona', 'binding-oath', onBran());
    expect(game.under('bran')).toHaveLength(21);
  });

  it('a domination that is renewed is not yet remembered', () => {
    const game = party();
    for (let casts = 0; casts < 2; casts++) game.cast('vex', 'dominate-mind', onBran({ resist: [1] }));
    expect([game.under('bran'), game.recorded('DominationEnded')]).toEqual([['dominate-mind'], []]);
  });

  it('Strength gives 6 Toughness, once whoever casts it, for three rounds a power', () => {
    const game = party();
    for (const caster of ['oona', 'vex']) game.cast(caster, 'strength', onBran());
    game.advance(209);
    expect(game.sheet('bran').present.toughness).toBe(20);
    game.advance(1);
    expect(game.sheet('bran')).toMatchObject({ effects: [], present: { toughness: 14 } });
  });

  it.each([
    ['bran', {}, { toughness: 22, dexterity: 2 }],
    ['bran', { choices: { accustomed: true } }, { toughness: 22, dexterity: 6 }],
    ['vex', {}, { toughness: 18, dexterity: 6 }],
    ['bran', { unwilling: true, rolls: { resist: [17] } }, { toughness: 14, dexterity: 10 }],
  ])('Enlarge on %s with %j', (target, more, present) => {
    const game = party();
    game.cast('vex', 'enlarge', { targets: [target], ...more });
    expect(game.sheet(target).present).toMatchObject(present);
  });

  it('Ancient wisdom lends a point of skill', () => {
    const game = party();
    game.cast('vex', 'ancient-wisdom', { choices: { skill: 'Cantrips', adept: 'Old Meg' } });
    expect(game.sheet('vex').present.cantrips).toBe(1);
    game.advance({ minutes: 210 });
    expect(game.sheet('vex').present.cantrips).toBeNull();
  });

  it('Hidden pocket holds an object for each level', () => {
    const game = new Game().with({ ...SORCERER, level: 2 });
    for (const object of ['A key', 'A knife']) game.cast('vex', 'hidden-pocket', { choices: { object } });
    expect(game.refused('CastSpell', 'vex', { spell: 'hidden-pocket' })).toBe('pockets-full');
    const { number } = game.sheet('vex').effects[1];
    expect(game.act('EndEffect', 'vex', { spell: 'hidden-pocket', number }, player('vex')).note).toBe(
      'A knife',
    );
    expect(game.cast('vex', 'hidden-pocket').outcome).toBe('cast');
  });

  it.each([
    ['average', 15 * MINUTE],
    ['still', 30 * MINUTE],
    ['strong', 30],
  ])('Create mist lingers in %s wind for %i s', (wind, until) => {
    const game = party();
    game.cast('vex', 'create-mist', { choices: { wind } });
    expect(game.sheet('vex').effects).toMatchObject([{ until }]);
  });

  it.each(['binding-oath', 'implant-suggestion'])('%s is not shed by casting it on oneself', (spell) => {
    const game = party();
    game.cast('vex', spell, { targets: ['oona'], rolls: { resist: [1] } });
    game.cast('oona', spell, { targets: ['oona'] }, player('oona'));
    expect(game.sheet('oona').effects).toMatchObject([{ caster: 'vex' }, { caster: 'oona' }]);
  });

  it('Stop time holds the caster and an ally', () => {
    const game = party();
    game.cast('vex', 'stop-time', onBran());
    expect([game.under('vex'), game.under('bran')]).toEqual([['stop-time'], ['stop-time']]);
  });

  it('a player ends Invisibility, but not a domination or a Dimensional gate', () => {
    const game = party();
    game.cast('vex', 'invisibility', onBran());
    game.act('EndEffect', 'bran', { spell: 'invisibility' }, player('bran'));
    game.cast('vex', 'dominate-mind', onBran({ resist: [16] }));
    game.cast('vex', 'dimensional-gate');
    expect(game.refused('EndEffect', 'bran', { spell: 'dominate-mind' }, player('bran'))).toBe('forbidden');
    expect(game.refused('EndEffect', 'vex', { spell: 'dimensional-gate' }, player('vex'))).toBe('forbidden');
    game.advance(7 * HOUR);
    expect(game.recorded('ThrowMade').at(-1)).toMatchObject({ ability: 'mind', dc: 17 });
    expect(game.recorded('DominationEnded')).toHaveLength(1);
  });
});

describe('Lucky charm', () => {
  it.each([
    ['low', 1],
    ['medium', 2],
    ['high', 3],
  ])('of %s specificity shifts one roll by %i, once for all', (specificity, most) => {
    const game = party();
    game.cast('vex', 'lucky-charm', { targets: ['oona', 'bran'], choices: { specificity } });
    expect(game.refused('InvokeLuckyCharm', 'bran', { modifier: most + 1 })).toBe('invalid-request');
    expect(game.act('InvokeLuckyCharm', 'bran', { modifier: -most }, player('bran')).modifier).toBe(-most);
    expect(game.under('oona')).toEqual([]);
  });

  it('cancels an earlier one, and can be readied for a single throw', () => {
    const game = party();
    game.cast('vex', 'lucky-charm', { targets: ['oona', 'bran'], choices: { specificity: 'high' } });
    game.cast('vex', 'lucky-charm', { targets: ['oona'], choices: { specificity: 'medium' } });
    game.act('InvokeLuckyCharm', 'oona', { ready: true });
    const totals = [1, 2].map(() => game.cast('oona', 'sleep', { rolls: { save: [10] } }).save.total);
    expect([totals, game.under('bran')]).toEqual([[13, 11], ['lucky-charm']]);
  });
});

describe('spells that harm', () => {
  it('Sleep takes the weakest first, while its hit points last', () => {
    const game = party().with(
      { ...SOLDIER, name: 'Rat', hitPoints: 3 },
      { ...SOLDIER, name: 'Dog', hitPoints: 7 },
    );
    game.cast('vex', 'sleep', {
      targets: ['bran', 'dog', 'rat', 'oona'],
      rolls: { effect: Array(10).fill(1) },
    });
    expect(['rat', 'dog', 'bran', 'oona'].map((id) => game.under(id).length)).toEqual([1, 1, 0, 0]);
  });

  it('Ignite burns on in clothes, but not through Protection from fire', () => {
    const game = party();
    game.cast('vex', 'ignite', onBran({ effect: [1, 1, 1, 1, 1, 3] }, { choices: { flammable: true } }));
    game.act('ResolveHazard', 'bran', { spell: 'ignite', rolls: { effect: [2] } });
    expect(game.sheet('bran')).toMatchObject({ wounds: 7, effects: [{ until: 30 }] });
    game.cast('vex', 'protection-from-fire', onBran());
    game.cast('vex', 'ignite', onBran());
    game.act('ResolveHazard', 'bran', { spell: 'ignite' });
    expect(game.sheet('bran').wounds).toBe(7);
  });

  it('Summon meteor deals each ring its own dice', () => {
    const game = party();
    game.cast('vex', 'summon-meteor', {
      targets: ['oona', 'bran'],
      choices: { outer: ['bran'] },
      rolls: { effect: Array(18).fill(2) },
    });
    expect([game.sheet('oona').wounds, game.sheet('bran').wounds]).toEqual([24, 12]);
  });

  it('a foe saves as often as the odds say', () => {
    const game = party({ modifiers: { spirit: 4 } });
    const body = { character: 'vex', spell: 'dominate-mind', targets: ['bran'] };
    expect(game.odds('CastSpell', body).targets).toEqual([{ character: 'bran', resisted: 0.4 }]);
    expect(game.mean('CastSpell', body, ({ fates }) => fates[0].fate === 'resisted')).toBeCloseTo(0.4, 1);
  });

  it('a mind that is somewhat alien has the Judge’s bonus', () => {
    const body = onBran({ resist: [14] }, { choices: { saveBonus: 3 } });
    expect(party().cast('vex', 'dominate-mind', body).fates[0].fate).toBe('resisted');
  });

  it('Banish demon is opposed by the Spirit on a visitor’s sheet, and expels it', () => {
    const game = party({ nature: 'otherworldly', modifiers: { spirit: 3 } });
    const { success, targets }: any = game.odds('CastSpell', {
      character: 'vex',
      spell: 'banish-demon',
      targets: ['bran'],
    });
    expect([success, targets[0].resisted]).toEqual([153 / 400, 1 - 153 / 400]);
    const fates = [12, 13].map(
      (face) => game.cast('vex', 'banish-demon', onBran({ resist: [10], banish: [face] })).fates[0].fate,
    );
    expect(fates).toEqual(['resisted', 'affected']);
    expect(game.cast('vex', 'dispel-curse', onBran()).fates[0].fate).toBe('unaffected');
    expect(game.sheet('bran').effects).toMatchObject([{ condition: 'banished', until: null }]);
  });

  it('Banish demon wins a tie', () => {
    const game = party();
    const body = { character: 'vex', spell: 'banish-demon', choices: { opposingSpirit: 3 } };
    expect(
      [13, 12].map(
        (face) => game.act('CastSpell', 'vex', { ...body, rolls: { resist: [10], banish: [face] } }).banished,
      ),
    ).toEqual([true, false]);
    expect(game.odds('CastSpell', body).success).toBe(153 / 400);
    expect(game.mean('CastSpell', body, ({ banished }) => banished)).toBeCloseTo(153 / 400, 1);
  });
});

describe('spells that undo', () => {
  it('Counterspell ends passing magic, and for a round what its target casts', () => {
    const game = party();
    game.cast('oona', 'strength');
    game.cast('vex', 'polymorph', { targets: ['oona'] });
    game.cast('vex', 'counterspell', { targets: ['oona'] });
    expect(game.cast('oona', 'flight', { rolls: { energy: [1, 1] } })).toMatchObject({
      outcome: 'countered',
      energy: 2,
    });
    game.advance({ rounds: 1 });
    expect(game.under('oona')).toEqual(['polymorph']);
  });

  it('Dispel curse restores edited memories and lifts a curse, but not the fifth level', () => {
    const game = party();
    game.update('vex', { cantrips: 0 });
    game.act('CastCantrip', 'vex', { target: 'bran', luck: 1, dc: 1, situation: 'At dice', curse: true });
    for (const spell of ['edit-memories', 'imprison-beyond'])
      game.cast('vex', spell, onBran({ resist: [1] }));
    game.advance({ days: 1 });
    const fates = [1, 2, 3].map(() => game.cast('vex', 'dispel-curse', onBran()).fates[0].fate);
    expect(fates).toEqual(['affected', 'affected', 'unaffected']);
    expect(game.sheet('bran')).toMatchObject({ effects: [{ spell: 'imprison-beyond' }], hexes: [] });
  });
});

describe('Seance', () => {
  it('rolls one more than its sitters for the lie, which only the Judge learns', () => {
    const game = party();
    expect(
      [1, 2, 3].map((face) => game.cast('vex', 'seance', onBran({ seance: [face] })).falseAnswer),
    ).toEqual([1, 2, 0]);
    expect(game.story()).toContain('At a seance of 2 held by Vex, no answer was false.');
    expect(game.refused('CastSpell', 'vex', { spell: 'seance', ...onBran({ seance: [4] }) })).toBe(
      'invalid-request',
    );
    expect(game.refused('CastSpell', 'vex', { spell: 'seance', choices: { participants: 9 } })).toBe(
      'too-many-targets',
    );
    const told = [game.cast('vex', 'seance', {}, player('vex')), game.history(player('vex', 'bran'))];
    expect(JSON.stringify(told)).not.toMatch(/falseAnswer|"dice"/);
  });
});

describe('Teleportation gate', () => {
  const gate = (rolls: object) => ({ choices: { destination: 'The Tower' }, rolls });

  it.each([
    [1, 'a spot near the goal: 3 miles off'],
    [2, 'another planet'],
    [3, 'the goal, 200 years hence'],
    [4, 'the goal, 10 million years ago'],
    [5, 'danger: the lower mantle'],
    [6, 'the same spot in another timeline'],
  ])('strays on a failed save, with a %i to %s', (face, place) => {
    expect(
      party().cast('vex', 'teleportation-gate', gate({ gate: [12], astray: [face], astrayDetail: [3] }))
        .astray,
    ).toBe(place);
  });

  it('opens true on a Mind save of 15, or after a reading of ten minutes', () => {
    const game = party();
    expect(game.cast('vex', 'teleportation-gate', gate({ gate: [13] })).astray).toBeUndefined();
    expect(
      game.odds('CastSpell', { character: 'vex', spell: 'teleportation-gate', ...gate({}) }).success,
    ).toBe(0.4);
    expect(game.act('TakeReading', 'vex', { place: 'the tower' }).duration).toBe(10 * MINUTE);
    expect(game.cast('vex', 'teleportation-gate', gate({ gate: [1] })).astray).toBeUndefined();
  });
});
