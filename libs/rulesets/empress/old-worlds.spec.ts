import { describe, expect, it } from '@jest/globals';
import { HOUR } from '@leyline/kernel';
import { player, type StoredEvent } from '@leyline/kernel/testing';
import { Spell } from './spells/spell.js';
import { Game, SORCERER } from './tabletop.fixture.js';

// Every event here is as 0.1.0 stored it.

const ada = (type: string, data: StoredEvent['data']): StoredEvent => ({
  stream: 'character/ada',
  type,
  data,
});

const CREATED = ada('CharacterCreated', {
  name: 'Ada',
  tradition: 'sorcerer',
  level: 5,
  modifiers: { mind: 2, spirit: 0, toughness: 0, dexterity: 0 },
  toughness: 10,
  dexterity: 2,
  luck: 10,
  hitPoints: 20,
  cantrips: null,
  markType: 'transformation',
  strain: 'physical',
  spells: ['flight'],
  freeSpells: 0,
  texts: [],
  coordinates: [],
  inSunlight: false,
});

const opened = (...events: StoredEvent[]) => new Game().with(SORCERER).resume([CREATED, ...events]);

function bearing(spell: string, more: object = {}) {
  const effect = {
    number: 2,
    spell,
    caster: 'vex',
    casting: 2,
    casterLevel: 5,
    saveDc: 17,
    until: 60,
    lasting: false,
    ...more,
  };
  return opened(ada('EffectBegan', { effect }));
}

describe('a spell that 0.1.0 laid', () => {
  it.each([
    ['enlarge', { changes: { toughness: 8, dexterity: -4 } }, { toughness: 18, dexterity: -2 }],
    ['ancient-wisdom', { skill: 'Cantrips' }, { cantrips: 1 }],
  ])('%s changes scores until its time', (spell, more, present) => {
    const game = bearing(spell, more);
    game.advance(59);
    expect(game.sheet('ada')).toMatchObject({ present, effects: [more] });
    game.advance(1);
    expect(game.sheet('ada')).toEqual(opened().sheet('ada'));
  });

  it.each([
    ['sleep', { until: null }, 'helpless'],
    ['edit-memories', {}, 'helpless'],
    ['imprison-beyond', { until: null, lasting: true }, 'helpless'],
    ['earthquake', { caught: 1 }, 'helpless'],
    ['phantasmal-castle', { caught: 1 }, 'helpless'],
    ['dominate-mind', {}, 'dominated'],
    ['enslave-beast', { until: null, lasting: true }, 'dominated'],
  ])('%s with %j bars its bearer', (spell, more, code) => {
    expect(bearing(spell, more).refused('CastSpell', 'ada', { spell: 'flight' }, player('ada'))).toBe(code);
  });

  it.each([
    ['edit-memories', { until: null, lasting: true }, 'cast'],
    ['earthquake', { caster: 'ada', power: 7 }, 'cast'],
    ['counterspell', {}, 'countered'],
  ])('%s with %j leaves a spell %s', (spell, more, outcome) => {
    expect(bearing(spell, more).cast('ada', 'flight', {}, player('ada')).outcome).toBe(outcome);
  });

  it.each([
    ['dominate-mind', {}, 'DominationEnded'],
    ['earthquake', { caught: 1 }, 'QuakeEnded'],
    ['edit-memories', {}, 'EffectBegan'],
    ['phantasmal-castle', { caught: 1 }, 'LossRecovered'],
  ])('%s with %j is followed by %s', (spell, more, type) => {
    const { events } = bearing(spell, more).update('ada', { wounds: 20 }).advance(HOUR);
    expect(events.find((event) => event.type === type)?.time).toBe(60);
  });

  it('is not taken for a later casting that has the same number', () => {
    const game = bearing('binding-oath', { casting: 1, until: null, lasting: true, stacks: true });
    game.cast('vex', 'binding-oath', { targets: ['ada'] });
    expect(game.sheet('ada').effects.map(({ casting }: any) => casting)).toEqual([1, 1]);
  });

  it('still protects from fire, and is ended by those who could end it', () => {
    expect(
      bearing('protection-from-fire').act('HarmCharacter', 'ada', { wounds: 3, fire: true }).wounds,
    ).toBe(0);
    const ending = (spell: string, more = {}) =>
      bearing(spell, more).attempt('EndEffect', { character: 'ada', spell }, player('ada'));
    expect(ending('invisibility')).toMatchObject({ result: { number: 2 } });
    expect(ending('dimensional-gate', { caster: 'ada' })).toMatchObject({ code: 'forbidden' });
  });
});

describe('a sheet of 0.1.0', () => {
  it('keeps its hexes, and its readied Luck until a throw', () => {
    const hex = { number: 2, caster: 'vex', modifier: 2, situation: 'At sea', until: HOUR };
    const game = opened(
      ada('HexLaid', { hex }),
      ...[4, 2, -2].map((modifier) => ada('LuckReadied', { modifier })),
    );
    expect(game.sheet('ada')).toMatchObject({ hexes: [hex], effects: [], nature: 'unstated', dead: false });
    game.advance(HOUR);
    expect(game.sheet('ada')).toMatchObject({ hexes: [], readiedLuck: { bonus: 4, penalty: -2 } });
    game.act('InventSpell', 'ada', { spell: 'sleep' });
    expect(game.sheet('ada').readiedLuck).toEqual({ bonus: 0, penalty: 0 });
  });

  it('has the scores that the loss of its marks left', () => {
    const gained = (number: number, id: string, dexterity: number) =>
      ada('MarkGained', {
        included: false,
        mark: {
          number,
          id,
          type: 'transformation',
          severity: 1,
          summary: '',
          spell: null,
          spellLevel: 1,
          changes: { dexterity },
          situational: [],
          strictureDc: null,
          condition: null,
          dueAt: null,
        },
      });
    const lost = (number: number, mark: string, dexterity: number) =>
      ada('MarkLost', { number, mark, changes: { dexterity }, cause: 'judge' });
    const game = opened(
      gained(2, 'flexible', 2),
      gained(3, 'bone-spurs', -3),
      lost(2, 'flexible', -2),
      lost(3, 'bone-spurs', 3),
    );
    expect(game.sheet('ada').dexterity).toBe(4);
  });

  it('is not cured by the spell that failed', () => {
    const ailment = { name: 'Ague', kind: 'disease', severity: 1, incurable: false };
    const game = opened(ada('AilmentContracted', { ailment }), ada('CureFailed', { name: 'Ague' }));
    const fates = ['cure-disease', 'miraculous-healing'].map(
      (spell) => game.cast('vex', spell, { targets: ['ada'], rolls: { cure: [20] } }).fates[0].fate,
    );
    expect(fates).toEqual(['unaffected', 'affected']);
  });

  it('is dead if the earth swallowed it', () => {
    expect(opened(ada('QuakeEnded', { swallowed: true })).sheet('ada').dead).toBe(true);
  });
});

describe('a world of 0.1.0', () => {
  it('casts its own spells as it did', () => {
    const terms = {
      name: 'Frost',
      level: 1,
      defaultPrice: 4,
      summary: '',
      range: { unit: 'touch' },
      duration: { unit: 'rounds', amount: 2 },
      area: { unit: 'individuals', amount: 1 },
      save: null,
      aim: 'foe',
      sustained: false,
      figures: {},
      rolled: { damage: { count: 1, sides: 6 } },
      hazards: [],
    };
    const game = opened({ stream: 'spell/frost', type: 'SpellDefined', data: { terms } });
    game
      .update('vex', { spells: ['frost'] })
      .cast('vex', 'frost', { targets: ['ada'], rolls: { effect: [4] } });
    expect(game.view(Spell, 'frost')).toMatchObject(terms);
    expect(game.sheet('ada')).toMatchObject({ wounds: 4, effects: [{ spell: 'frost', until: 20 }] });
  });

  it('finishes a casting that was under way', () => {
    const plan = {
      caster: 'ada',
      spell: 'flight',
      price: 7,
      duration: 7200,
      aim: { targets: ['ada'], unwilling: false, choices: {} },
      focus: null,
      drawsEnergy: false,
      interrupted: false,
    };
    const act = { command: 'CastSpell', completesAt: 7200 };
    const game = opened(
      {
        stream: 'activity/a1',
        type: 'ActivityPlanned',
        data: { ...act, participants: ['ada'], plan, rolls: {} },
      },
      ada('ActivityBegan', { ...act, activityId: 'a1', lead: 'ada', startedAt: 0 }),
    );
    game.advance(7200);
    expect(game.sheet('ada').effects).toMatchObject([{ spell: 'flight', until: 7620 }]);
  });
});
