import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Spell } from '../spells/spell.js';
import { ARWEN, BALDUR, Game, PEASANT, RA_RAMSES, typesOf } from '../tabletop.fixture.js';

const MARCUS = { ...PEASANT, name: 'Marcus', level: 5, alignment: 'lawful', hitPoints: 42 };
const FAILS = { save: [1, 1, 1] };

const wizard = (...repertoire: string[]) => ({ ...BALDUR, level: 14, repertoire });
const table = (marcus: object = {}, baldur: object = {}) =>
  new Game().with({ ...BALDUR, ...baldur }, { ...MARCUS, ...marcus });

/** Baldur's spell falls on Marcus, who fails any save. */
function apply(game: Game, spell: string, more: any = {}): any {
  const body = { character: 'baldur', spell, level: 7, subjects: ['marcus'], ...more };
  return game.send('ApplySpell', { ...body, rolls: { ...FAILS, ...more.rolls } }).result;
}

describe('a casting', () => {
  it.each([
    ['Fire', 16],
    ['water', 12],
  ])('of Conjure Elemental for %s is of level %i in a supreme furnace', (option, effectLevel) => {
    const game = table({}, wizard('conjure elemental')).withPlace('crater', 'fire', 'supreme');
    game.reside('baldur', 'crater');
    expect(game.cast('baldur', 'conjure elemental', { option }).effectLevel).toBe(effectLevel);
  });

  it('is described in the spell’s view, and reported in its result and its one event', () => {
    const game = new Game().with({ ...BALDUR, repertoire: ['thunderclap'] });
    expect(game.view(Spell, 'thunderclap')).toMatchObject({
      description: { described: true, damage: '1d6' },
    });
    const cast = game.send('CastSpell', {
      character: 'baldur',
      spell: 'thunderclap',
      rolls: { damage: [5] },
    });
    const effect = { range: { feet: 60 }, damage: { amounts: [{ points: 5, onSave: 2 }] } };
    expect(cast).toMatchObject({ result: { effect }, events: [{ type: 'SpellCast', data: { effect } }] });
  });

  it('is reported for a song, and says when the effect is in another book', () => {
    const game = new Game().with({ ...ARWEN, repertoire: ['bless'] });
    expect(game.sing('arwen', 'bless').effect).toMatchObject({ described: false, range: null });
    expect(game.recorded('SpellSung')).toMatchObject([{ effect: { described: false } }]);
  });

  it.each([
    [{ option: 'gout' }, 'invalid-request'],
    [{ subjects: ['marcus', 'marcus'] }, 'invalid-request'],
    [{ weakness: 'gout' }, 'invalid-request'],
    [{ subjects: ['nobody'] }, 'not-found'],
  ])('is refused with %j', (more, code) => {
    const game = table({}, wizard('cure light wounds'));
    expect(game.refusal('CastSpell', { character: 'baldur', spell: 'cure light wounds', ...more }).code).toBe(
      code,
    );
  });
});

describe('another player’s character', () => {
  const cure = { character: 'baldur', spell: 'cure light wounds', subjects: ['marcus'] };
  const allow = { character: 'marcus', caster: 'baldur' };

  it('is a subject only while its player allows it', () => {
    const game = table({}, wizard('cure light wounds'));
    expect(game.refusal('CastSpell', cure, player('baldur')).code).toBe('forbidden');
    expect(game.refusal('AllowSpells', allow, player('baldur')).code).toBe('forbidden');
    game.send('AllowSpells', allow, player('marcus'));
    game.send('CastSpell', cure, player('baldur'));
    game.send('DisallowSpells', allow, player('marcus'));
    expect(game.refusal('CastSpell', cure, player('baldur')).code).toBe('forbidden');
  });

  it('keeps its hit points and its healing dice to itself', () => {
    const game = table({ hitPoints: 5, maxHitPoints: 42 }, wizard('cure light wounds'));
    game.send('AllowSpells', allow);
    const { result, events }: any = game.send('CastSpell', cure, player('baldur'));
    const healing = game.sheet('marcus').hitPoints - 5;
    expect(result.effect.subjects).toEqual([{ character: 'marcus', affected: true, healing }]);
    expect(typesOf({ events })).toEqual(['SpellCast']);
    expect(events[0].data.dice).toBeUndefined();
  });

  it('forgoes its save only at its own player’s word', () => {
    const game = table({}, wizard('deafness'));
    const cast = () =>
      game.send('CastSpell', { ...cure, spell: 'deafness', willing: true }, player('baldur'));
    game.send('AllowSpells', allow);
    cast();
    game.send('AllowSpells', { ...allow, willing: true });
    cast();
    expect(game.recorded('SaveThrown')).toHaveLength(1);
  });
});

describe('hit points', () => {
  it('restores Marcus with Cure Critical Wounds, as the text’s example does', () => {
    const game = table({ hitPoints: 5, maxHitPoints: 42 }, wizard('cure critical wounds'));
    const rolls = { healing: [4, 4, 4, 4, 4, 4, 4, 4, 3, 3] };
    const { effect } = game.cast('baldur', 'cure critical wounds', { subjects: ['marcus'], rolls });
    expect([effect.subjects[0].healing, game.sheet('marcus').hitPoints]).toEqual([38, 42]);
  });

  it.each([
    ['light', 2],
    ['moderate', 4],
    ['major', 6],
    ['serious', 8],
  ])('cures Marcus’s %s wounds with %id6, as the text’s examples do', (wounds, dice) => {
    const game = table({ hitPoints: 5, maxHitPoints: 42 });
    apply(game, `cure ${wounds} wounds`, { rolls: { healing: Array(dice).fill(3) } });
    expect(game.sheet('marcus').hitPoints).toBe(5 + 3 * dice);
  });

  it('takes 47 from Marcus with Cause Critical Wounds, as the text’s example does', () => {
    const game = table();
    apply(game, 'cause critical wounds', { rolls: { damage: [5, 5, 5, 5, 5, 5, 5, 4, 4, 4] } });
    expect(game.sheet('marcus').hitPoints).toBe(-5);
  });

  it('drains 4 from the ogre and heals its drainer 8, as the text’s example does', () => {
    const game = table({ hitPoints: 21 }, { hitPoints: 9, maxHitPoints: 20 });
    apply(game, 'drain life', { rolls: { damage: [4] } });
    expect([game.sheet('marcus').hitPoints, game.sheet('baldur').hitPoints]).toEqual([17, 17]);
  });

  it('wounds below 0 with the reverse', () => {
    const game = table({ hitPoints: 5, maxHitPoints: 42 });
    apply(game, 'cure light wounds', { reversed: true, rolls: { damage: [6, 2] } });
    expect(game.sheet('marcus').hitPoints).toBe(-3);
  });

  it('ends blindness with any cure, and paralysis only in place of healing', () => {
    const game = table({ hitPoints: 5, maxHitPoints: 42 });
    apply(game, 'blindness');
    apply(game, 'paralyze', { rolls: { effect: [6, 6, 6] } });
    apply(game, 'cure light wounds', { rolls: { healing: [1, 1] } });
    expect(game.conditions('marcus')).toEqual(['paralyzed']);
    apply(game, 'cure light wounds', { endsParalysis: true });
    expect(game.sheet('marcus')).toMatchObject({ hitPoints: 7, conditions: [] });
  });

  it('gives the caster of Drain Life twice what a save leaves', () => {
    const game = table({}, { hitPoints: 1, maxHitPoints: 30 });
    apply(game, 'drain life', { rolls: { save: [20], damage: [6, 3] } });
    expect([game.sheet('marcus').hitPoints, game.sheet('baldur').hitPoints]).toEqual([38, 9]);
  });

  it('gives an eater of a 5th-level soul 1d10 + 5, which are lost first, as the text’s example does', () => {
    const game = table({}, { hitPoints: 20 });
    apply(game, 'soul eating', { rolls: { healing: [4] } });
    expect(game.sheet('marcus').conditions).toMatchObject([
      { kind: 'dead', cure: { spells: ['wish', 'miracle'] } },
    ]);
    game.rule('AdjustHitPoints', 'baldur', { points: -6 });
    expect(game.sheet('baldur')).toMatchObject({
      hitPoints: 20,
      conditions: [{ temporaryHitPoints: 3 }, {}],
    });
    game.rule('AdjustHitPoints', 'baldur', { points: -6 });
    expect(game.sheet('baldur')).toMatchObject({ hitPoints: 17, conditions: [{ kind: 'soul-eater' }] });
  });

  it('gives nothing for a victim who saves, and dies all the same', () => {
    const game = table();
    apply(game, 'soul eating', { rolls: { save: [20] } });
    expect([game.conditions('marcus'), game.conditions('baldur')]).toEqual([['dead'], []]);
  });

  it('doubles a night’s healing under a healer', () => {
    const game = table({ hitPoints: 5, maxHitPoints: 42 }, { proficiencies: { Healing: 1 } });
    expect(game.refusal('Rest', { character: 'marcus', healer: 'marcus' }).code).toBe('cannot-heal');
    expect(game.refusal('Rest', { character: 'marcus', healer: 'baldur' }, player('marcus')).code).toBe(
      'forbidden',
    );
    expect(game.rest('marcus', { healer: 'baldur', rolls: { healing: [1, 2, 3, 4] } }).healed).toBe(10);
  });
});

describe('death', () => {
  it('lets Ra-Ramses rise from a 38-point thunderbolt, as the text’s example does', () => {
    const game = new Game().with({ ...RA_RAMSES, level: 11, hitPoints: 31 });
    game.send('ApplySpell', { character: 'ra-ramses', spell: 'necromantic invulnerability', level: 11 });
    const hurt = game.rule('AdjustHitPoints', 'ra-ramses', { points: -38, rolls: { mortalWound: [2, 5] } });
    expect([hurt.hitPoints, game.sheet('ra-ramses').hitPoints]).toEqual([1, 1]);
    expect(game.recorded('DeathDefied')).toMatchObject([{ rolls: [11, 5] }]);
  });

  it.each([
    [0, ['dead']],
    [4, []],
  ])('is delayed an hour for a mortal wound, and %i points healed leave %j', (points, conditions) => {
    const game = table({ hitPoints: -3, maxHitPoints: 42 });
    apply(game, 'delay death', { option: 'mortal' });
    game.advance(HOUR - 1);
    expect(game.conditions('marcus')).toEqual(['dying']);
    game.rule('AdjustHitPoints', 'marcus', { points });
    game.advance(1);
    expect(game.conditions('marcus')).toEqual(conditions);
  });

  it.each([
    [10, [], true],
    [11, [], false],
    [17, ['gentle repose'], true],
    [18, ['gentle repose'], false],
    [1, ['destroy dead'], false],
    [1, ['reflesh of the bones'], false],
  ])('is undone at the 9th level after %i days and %j: %s', (days, spells, isRaised) => {
    const game = table();
    game.rule('ImposeCondition', 'marcus', { kind: 'dead' });
    for (const spell of spells) apply(game, spell);
    game.advance(days * DAY);
    apply(game, 'restore semblance of life', { level: 9 });
    expect(game.conditions('marcus')[0]).toBe(isRaised ? 'tampered' : 'dead');
  });

  it.each([
    [3, 'lawful', ['dead']],
    [7, 'lawful', ['paralyzed']],
    [11, 'lawful', ['slowed']],
    [12, 'lawful', ['deaf']],
    [3, 'neutral', []],
  ])('comes of Unholy Word by Hit Dice: %i, %s, %j', (level, alignment, conditions) => {
    const game = table({ level, alignment });
    apply(game, 'holy word', { reversed: true });
    expect(game.conditions('marcus')).toEqual(conditions);
  });

  it('takes as many as a symbol’s 80 hit points cover', () => {
    const game = table().with({ ...MARCUS, id: 'twin' }, { ...PEASANT, hitPoints: 38 });
    const { subjects } = apply(game, 'symbol', { option: 'death', subjects: ['marcus', 'twin', 'peasant'] });
    expect(subjects.map(({ affected }: any) => affected)).toEqual([true, false, true]);
  });
});

describe('conditions', () => {
  it('last as long as their spell, and do not add up with themselves', () => {
    const game = table();
    apply(game, 'eldritch protection');
    apply(game, 'eldritch protection');
    expect(game.sheet('marcus').penalties).toEqual({ armorClass: 2, saves: 2 });
    game.advance({ turns: 9 });
    expect(game.conditions('marcus')).toEqual([]);
  });

  it('wake a sleeper who is hurt', () => {
    const game = table({ level: 4 });
    apply(game, 'slumber');
    expect(game.conditions('marcus')).toEqual(['asleep']);
    game.rule('AdjustHitPoints', 'marcus', { points: -1 });
    expect(game.conditions('marcus')).toEqual([]);
  });

  it('end a thunderclap’s deafness at a later save, and stop throwing one that cannot be made', () => {
    const game = table().with({ ...MARCUS, id: 'frail', saves: { blast: 30 } });
    apply(game, 'thunderclap', { subjects: ['marcus', 'frail'] });
    game.advance({ years: 1 });
    expect([game.conditions('marcus'), game.conditions('frail')]).toEqual([[], ['deaf']]);
  });

  it('garble two castings in six of the deaf', () => {
    const game = table();
    apply(game, 'deafness', { subjects: ['baldur'] });
    expect(game.odds('CastSpell', { character: 'baldur', spell: 'burning sparks' }).success).toBeCloseTo(
      2 / 3,
    );
    const outcomes = [2, 3].map(
      (face) => game.cast('baldur', 'burning sparks', { rolls: { garbling: [face] } }).outcome,
    );
    expect(outcomes).toEqual(['failure', 'success']);
  });

  it('spoil a rest in six with nightmares, until an equal lifts the curse', () => {
    const game = table();
    apply(game, 'dark whisper', { option: 'nightmares' });
    expect(game.odds('Rest', { character: 'marcus' }).failure).toBeCloseTo(1 / 6);
    expect([6, 7].map((level) => apply(game, 'remove curse', { level }).subjects[0].affected)).toEqual([
      false,
      true,
    ]);
  });

  it('put lycanthropy past Cure Disease once it takes hold', () => {
    const game = table();
    apply(game, 'inflict lycanthropy', { rolls: { effect: [1, 2] } });
    game.advance({ days: 3 });
    apply(game, 'cure disease');
    expect(game.conditions('marcus')).toEqual(['lycanthropic']);
  });

  it('resist a 10th-level counterspell 20% of the time at the 14th, as the text’s example does', () => {
    const game = table();
    apply(game, 'incite madness', { level: 14 });
    const counter = (face: number) => apply(game, 'counterspell', { level: 10, rolls: { effect: [face] } });
    expect([20, 21].map((face) => counter(face).subjects[0].affected)).toEqual([false, true]);
  });

  it('swap two bodies, and give both back when either is dispelled', () => {
    const game = table({ abilities: { str: 17, int: 5 } });
    const strengths = () => ['baldur', 'marcus'].map((id) => game.sheet(id).abilities.str);
    apply(game, 'body swap', { subjects: ['baldur', 'marcus'] });
    expect([strengths(), game.sheet('baldur').abilities.int]).toEqual([[17, 10], 10]);
    apply(game, 'dispel magic');
    expect([strengths(), game.conditions('baldur')]).toEqual([[10, 17], []]);
  });

  it.each([
    [20, ['transformed'], 17],
    [1, ['dead'], 10],
  ])('leave one whose own body has died to save: %i, %j', (save, conditions, strength) => {
    const game = table({ abilities: { str: 17 } });
    apply(game, 'body swap', { subjects: ['baldur', 'marcus'] });
    apply(game, 'fillet and serve');
    apply(game, 'dispel magic', { rolls: { save: [save] } });
    expect([game.conditions('baldur'), game.sheet('baldur').abilities.str]).toEqual([conditions, strength]);
  });
});

describe('Atonement', () => {
  function penitent(more: object = {}): Game {
    const game = table({ weaknesses: { disfigured: 1, haunted: 1 } });
    game.corrupt('marcus', 12);
    apply(game, 'atonement', more);
    return game;
  }

  it('takes a week a point, sheds Wisdom and restores the alignment, and then waits for a level', () => {
    const game = penitent();
    game.advance(12 * 7 * DAY - 1);
    expect(game.sheet('marcus')).toMatchObject({ corruption: 12, alignment: 'neutral' });
    game.advance(1);
    expect(game.sheet('marcus')).toMatchObject({
      corruption: 2,
      alignment: 'lawful',
      weaknesses: { haunted: 1, disfigured: 1 },
    });
    const again = { character: 'baldur', spell: 'atonement', level: 7, subjects: ['marcus'] };
    expect(game.refusal('ApplySpell', again).code).toBe('cannot-atone');
    game.update('marcus', { level: 6 });
    expect(apply(game, 'atonement').subjects[0].affected).toBe(true);
  });

  it('removes a weakness instead', () => {
    const game = penitent({ weakness: 'Haunted' });
    game.advance({ weeks: 12 });
    const { alignment, weaknesses } = game.sheet('marcus');
    expect([alignment, weaknesses]).toEqual(['neutral', { disfigured: 1 }]);
  });

  it('is broken by a new point', () => {
    const game = penitent();
    game.corrupt('marcus', 1);
    game.advance({ weeks: 13 });
    expect(game.sheet('marcus')).toMatchObject({ corruption: 13, conditions: [] });
  });
});

describe('Corrupting Dream', () => {
  it('corrupts one who believes', () => {
    const game = table();
    apply(game, 'corrupting dream');
    const answer = { character: 'marcus', believe: true };
    expect(game.send('AnswerDream', { ...answer, rolls: { effect: [3] } }).result.corruption).toBe(3);
    expect(game.refusal('AnswerDream', answer).code).toBe('no-dream');
  });

  it('adds up doubts, counts a day’s silence as one, and yields to a salving rest', () => {
    const game = table();
    apply(game, 'corrupting dream');
    game.advance(DAY);
    apply(game, 'corrupting dream');
    game.send('AnswerDream', { character: 'marcus', believe: false }, player('marcus'));
    expect(game.sheet('marcus').penalties).toEqual({ attacks: -2, proficiency: -2, saves: -2 });
    apply(game, 'salving rest');
    expect(game.conditions('marcus')).toEqual([]);
  });

  it('does not reach into a pinnacle', () => {
    const game = table().withPlace('shrine', 'law');
    game.reside('marcus', 'shrine');
    expect(apply(game, 'corrupting dream').subjects).toMatchObject([{ affected: false }]);
  });
});

describe('Contact Other Sphere', () => {
  it('keeps the answers from the caster, and maddens for a week a question', () => {
    const game = table({}, wizard('contact other sphere'));
    const rolls = { effect: [6, 95, 5, 96, 35] };
    const { effect } = game.cast('baldur', 'contact other sphere', { option: '12', questions: 2, rolls });
    expect(effect.answers).toEqual([
      { knows: true, truthful: true },
      { knows: false, truthful: false },
    ]);
    expect(game.sheet('baldur').conditions).toMatchObject([{ kind: 'insane', until: 14 * DAY }]);
    expect(JSON.stringify(game.history(player('baldur')))).not.toMatch(/truthful|"sides":100/);
  });
});

describe('Find Place of Power', () => {
  const find = { character: 'baldur', spell: 'find place of power' };

  function mapped(): Game {
    const hidden = { hidden: true };
    const game = table({}, wizard('find place of power'))
      .withPlace('camp')
      .withPlace('spring', 'water', 'minor', hidden)
      .withPlace('barrow', 'chaos', 'major', hidden)
      .withPlace('abyss', 'chaos', 'supreme', hidden);
    for (const [place, east, north] of [
      ['camp', 0, 0],
      ['spring', 0, 1],
      ['barrow', -8, -8],
      ['abyss', 9, 9],
    ]) {
      game.send('LocatePlace', { place, east, north });
    }
    game.reside('baldur', 'camp');
    return game;
  }

  it('reveals the most potent within 12 miles, and no other', () => {
    const game = mapped();
    const { effect }: any = game.send('CastSpell', find, player('baldur')).result;
    expect(effect.found).toEqual({ place: 'barrow', source: 'chaos', miles: 11, direction: 'southwest' });
    expect(JSON.stringify(game.history(player('baldur')))).not.toMatch(/abyss|spring/);
  });

  it.each([
    [{ option: 'water' }, 'spring'],
    [{ option: 'fire' }, undefined],
    [{ nearby: ['spring', 'abyss'] }, 'abyss'],
  ])('with %j finds %s', (more, place) => {
    expect(mapped().cast('baldur', find.spell, more).effect.found?.place).toBe(place);
  });

  it('lets only the Judge say what is nearby', () => {
    expect(mapped().refusal('CastSpell', { ...find, nearby: ['camp'] }, player('baldur')).code).toBe(
      'forbidden',
    );
  });
});

describe('proficiencies', () => {
  it.each([
    [{ 'Black Lore of Zahar': 1 }, 'gentle repose', 16, undefined],
    [{ 'Black Lore of Zahar': 2 }, 'gentle repose', 17, undefined],
    [{ 'Black Lore of Zahar': 1 }, 'thunderclap', 14, 0],
    [{ 'Bright Lore of Aura': 1 }, 'eldritch protection', 16, undefined],
    [{ 'Mastery of Charms and Illusions': 2 }, 'hypnotism', 17, -3],
    [{ 'Master of Charms & Illusions': 2 }, 'hypnotism', 17, -3],
    [{ Transmogrification: 1 }, 'transform other', 16, -2],
    [{ 'Battle Magic': 1 }, 'counterspell', 16, 0],
    [{ 'Elementalism (air)': 1 }, 'thunderclap', 14, -2],
  ])('%j cast %s at level %i, against saves at %s', (proficiencies, spell, level, modifier) => {
    const { effectLevel, effect } = table({}, { ...wizard(spell), proficiencies }).cast('baldur', spell);
    expect([effectLevel, effect.save?.modifier]).toEqual([level, modifier]);
  });

  it('adds a point to each of an elementalist’s dice', () => {
    const game = table({}, { proficiencies: { 'Elementalism (air)': 1 } });
    expect(apply(game, 'thunderbolt', { level: 2, rolls: { damage: [1, 6] } }).subjects[0].damage).toBe(9);
  });
});

describe('the memorial rules', () => {
  it.each([
    [undefined, [2], [3, 2, 1], ['white', 'grey']],
    ['howard', [4], [5, 4, 3], ['white', 'black']],
    ['lovecraft', [6], [7, 6, 5], ['black', 'black']],
  ])(
    '%s: a Zaharan sorcerer knows %j and then %j, as the text’s example has it',
    (memorialRule, first, fifth, shades) => {
      const sorcerer = { ...BALDUR, class: 'Zaharan Sorcerer' };
      const game = new Game({ options: { memorialRule } }).with(
        { ...sorcerer, level: 1 },
        { ...sorcerer, id: 'elder', level: 5 },
      );
      const limits = (id: string) => game.sheet(id).repertoireLimits.filter(Boolean);
      expect([limits('baldur'), limits('elder')]).toEqual([first, fifth]);
      expect(['counterspell', 'burning-sparks'].map((id) => game.view(Spell, id)?.shade)).toEqual(shades);
      game.cast('elder', 'burning sparks');
      game.send('LearnSpell', { character: 'elder', spell: 'cure light wounds' });
      expect(game.sheet('elder').corruption).toBe(shades.filter((shade) => shade === 'black').length);
    },
  );
});
