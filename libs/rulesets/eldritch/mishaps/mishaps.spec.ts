import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, range, ROUND, TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { ARWEN, Game, RA_RAMSES } from '../tabletop.fixture.js';
import { CEREMONY_MISHAPS } from './ceremony-table.js';
import { TABLED_DEGREES } from './effect.js';
import { SONG_MISHAPS } from './song-table.js';

const YEAR = 360 * DAY;
const SPELLS = { minor: 'bless', major: 'vigor', catastrophic: 'fly' };
type Degree = keyof typeof SPELLS;

function occultist(tradition: string, sheet: object = {}): Game {
  const repertoire = Object.values(SPELLS);
  return new Game().with({
    ...RA_RAMSES,
    traditions: [tradition],
    implements: { [tradition]: 6 },
    repertoire,
    hitPoints: 60,
    ...sheet,
  });
}

function botch(game: Game, degree: Degree, roll: number, dice: object = {}, more: object = {}): any {
  game.perform(
    'ra-ramses',
    SPELLS[degree],
    { ceremony: [1], mishap: [1], mishapTable: [roll], ...dice },
    more,
  );
  return game.sheet('ra-ramses');
}

describe('every cell', () => {
  /** What a mishap can change, less what any botch does. */
  const marks = ({ conditions, abilities, level, repertoire, corruption, hitPoints }: any) => ({
    conditions,
    abilities,
    level,
    repertoire,
    corruption,
    hitPoints,
  });

  it.each(CEREMONY_MISHAPS.rows)(
    'of line $roll of the $table table changes the sheet of one who fails to save',
    ({ table, roll }) => {
      for (const degree of TABLED_DEGREES) {
        const game = occultist(table.split('/')[0]!);
        const before = marks(game.sheet('ra-ramses'));
        expect(marks(botch(game, degree, roll, { save: [1] }))).not.toEqual(before);
      }
    },
  );

  it.each(SONG_MISHAPS.rows)('of line $roll of the spellsinging table does too', ({ roll }) => {
    for (const degree of TABLED_DEGREES) {
      const game = new Game().with({ ...ARWEN, repertoire: ['slumber'] });
      const level = { minor: 3, major: 5, catastrophic: 6 }[degree];
      game.send('DefineSpell', { name: 'Lay', level, shade: 'white' });
      const before = marks(game.sheet('arwen'));
      const rolls = { spellsinging: [1], mishap: [1], mishapTable: [roll], save: [1] };
      expect(game.sing('arwen', 'lay', { rolls }).mishap).toMatchObject({ degree, roll });
      expect(marks(game.sheet('arwen'))).not.toEqual(before);
    }
  });
});

it('leaves Ra-Ramses insane for four weeks, and the Judge’s to command', () => {
  const game = new Game().with(RA_RAMSES);
  game.perform('ra-ramses', 'animate dead', { ceremony: [1], mishap: [3], mishapTable: [3] });
  const grip = { character: 'ra-ramses', spell: 'choking grip' };
  game.advance(28 * DAY - 1);
  expect(game.sheet('ra-ramses')).toMatchObject({
    commandedBy: 'judge',
    conditions: [{ kind: 'insane', until: 28 * DAY }],
  });
  expect(game.refusal('PerformCeremony', grip, player('ra-ramses')).code).toBe('forbidden');
  expect(game.perform('ra-ramses', 'choking grip', { ceremony: [9] }).outcome).toBe('success');
  game.advance(1);
  expect(game.odds('PerformCeremony', grip, player('ra-ramses')).success).toBe(0.95);
});

it('warps him with a 19 on 1d10+10 when he fails at enslave', () => {
  const game = occultist('chthonic');
  game.perform(
    'ra-ramses',
    'enslave',
    { ceremony: [11], mishapTable: [5], mishapEffect: [9] },
    { codex: true },
  );
  expect(game.sheet('ra-ramses').conditions).toMatchObject([
    {
      kind: 'mutated',
      until: null,
      subtable: { table: 'mutation', roll: 19 },
      meaning: expect.stringContaining('maggots'),
      cure: { spells: ['wish', 'miracle'] },
    },
  ]);
});

describe('foes', () => {
  const cabin = () => {
    const game = occultist('chthonic').withPlace('cabin');
    game.reside('ra-ramses', 'cabin');
    return game;
  };

  it.each([
    ['minor', 'shadow', 'shadowed', 10 * ROUND],
    ['major', 'wraith', 'blighted', 8 * HOUR],
    ['catastrophic', 'spectre', 'forsaken', 30 * DAY],
  ] as const)('of a %s mishap are %ss, and the cabin is %s until they go', (degree, creature, kind, stay) => {
    const game = cabin();
    expect(botch(game, degree, 1, { mishapEffect: [3] }).conditions).toMatchObject([
      { kind: 'beset', foes: { creature, count: 3 } },
    ]);
    game.advance(stay - 1);
    expect(game.place('cabin').kind).toBe(kind);
    game.advance(1);
    expect([game.place('cabin').kind, game.conditions('ra-ramses')]).toEqual([null, []]);
    expect(game.sheet('ra-ramses').corruption).toBe(degree === 'catastrophic' ? 4 : 0);
  });

  it.each([
    ['CureCondition', { kind: 'beset' }],
    ['RetireCharacter', {}],
  ])('take their darkness with them after %s, and leave the place as its altar makes it', (name, body) => {
    const game = cabin();
    game.send('ErectAltar', { place: 'cabin', alignment: 'lawful', value: 2500 });
    botch(game, 'major', 1);
    expect(game.place('cabin')).toMatchObject({ kind: 'blighted', fringe: { kind: 'illuminated' } });
    game.rule(name, 'ra-ramses', body);
    expect(game.place('cabin')).toMatchObject({ kind: 'illuminated', darkness: [] });
  });

  it('appear once, however many assist', () => {
    const game = occultist('runic').with({ ...RA_RAMSES, name: 'Bolgor', traditions: ['runic'] });
    const lead = botch(game, 'major', 1, {}, { assistants: ['bolgor'] });
    expect(lead.conditions).toMatchObject([{ foes: { creature: 'elemental', count: 1, hitDice: 12 } }]);
    expect(game.conditions('bolgor')).toEqual([]);
  });
});

describe('a save', () => {
  // At 9th level with WIS 16: 9 versus Death, 11 versus Blast and 8 versus Spells.
  it.each([
    ['chthonic', 'minor', 2, 9, { level: 8 }, { level: 9 }],
    [
      'chthonic',
      'minor',
      4,
      5,
      { conditions: [{ kind: 'aged' }, { kind: 'dead' }] },
      { conditions: [{ kind: 'aged' }] },
    ],
    ['runic', 'minor', 8, 11, { hitPoints: 55 }, { hitPoints: 60 }],
    ['runic', 'major', 10, 9, { conditions: [{ kind: 'dead' }] }, { conditions: [] }],
    ['liturgical', 'major', 4, 12, { conditions: [{ kind: 'feebleminded' }] }, { conditions: [] }],
  ] as const)('against a %s %s mishap of %i needs %i', (tradition, degree, roll, needed, failed, made) => {
    const after = (save: number) =>
      botch(occultist(tradition), degree, roll, { save: [save], mishapEffect: roll === 8 ? [2, 3] : [] });
    expect(after(needed - 1)).toMatchObject(failed);
    expect(after(needed)).toMatchObject(made);
  });

  it('is each assistant’s own, and saves no implements from an explosion', () => {
    const game = occultist('runic').with({
      ...RA_RAMSES,
      name: 'Bolgor',
      traditions: ['runic'],
      implements: { runic: 1 },
      hitPoints: 9,
      saves: { blast: 20 },
    });
    const dice = { save: [17, 17], mishapEffect: [1, 1, 6, 6] };
    const lead = botch(game, 'minor', 8, dice, { assistants: ['bolgor'] });
    expect([lead.hitPoints, lead.implements]).toEqual([60, {}]);
    expect([game.sheet('bolgor').hitPoints, game.sheet('bolgor').implements]).toEqual([-3, {}]);
  });

  it('against the shock of corruption is made only at the cap of weaknesses', () => {
    const dice = { mishapEffect: [3, 4], save: [1] };
    expect(botch(occultist('chthonic', { weaknesses: { haunted: 5 } }), 'minor', 7, dice)).toMatchObject({
      corruption: 7,
      conditions: [],
    });
    expect(
      botch(occultist('chthonic', { weaknesses: { haunted: 6 } }), 'minor', 7, dice).conditions,
    ).toMatchObject([{ kind: 'dead' }]);
  });
});

it.each([
  [{}, 7],
  [{ race: 'Dwarf' }, 11],
  [{ class: 'Nobiran Wizard' }, 14],
])('ages one with %j by %i years for a roll of 7, and withers a limb', (sheet, years) => {
  const { conditions } = botch(occultist('sylvan', sheet), 'catastrophic', 4, {
    mishapEffect: [3, 4],
    save: [20],
  });
  expect(conditions).toMatchObject([{ kind: 'aged', years }, { kind: 'withered' }]);
});

describe('wild magic', () => {
  it('kills a turn later, unless the Judge lifts it first', () => {
    const [doomed, spared] = [occultist('runic'), occultist('runic')];
    for (const game of [doomed, spared]) {
      botch(game, 'minor', 10, { save: [1] });
      game.advance(TURN - 1);
    }
    spared.rule('CureCondition', 'ra-ramses', { kind: 'dying' });
    for (const game of [doomed, spared]) game.advance(1);
    expect([doomed.conditions('ra-ramses'), spared.conditions('ra-ramses')]).toEqual([['dead'], []]);
    expect(doomed.refusal('PurifyStigma', { character: 'ra-ramses' }).code).toBe('dead');
  });

  it('leaves no body to raise when it disintegrates', () => {
    expect(botch(occultist('runic'), 'catastrophic', 10, { save: [1] }).conditions).toMatchObject([
      { kind: 'dead', cure: { spells: ['wish', 'miracle'] } },
    ]);
  });
});

it('takes Wisdom for good, and so may reach a stage of corruption', () => {
  const game = occultist('runic', { alignment: 'lawful', corruption: 13 });
  expect(botch(game, 'catastrophic', 9, { mishapEffect: [2] })).toMatchObject({
    abilities: { wis: 13 },
    alignment: 'neutral',
  });
});

it('curses until a caster of level 12 removes it', () => {
  const game = occultist('chthonic', { abilities: { int: 15, wis: 16 } });
  expect(botch(game, 'major', 10)).toMatchObject({
    abilities: { int: 8 },
    penalties: { attacks: -4, saves: -4 },
    savesNeeded: { death: 13 },
  });
  const cure = { character: 'ra-ramses', reason: 'A patriarch', spell: 'Remove Curse' };
  expect(game.refusal('CureCondition', { ...cure, casterLevel: 11 }).code).toBe('nothing-to-cure');
  game.send('CureCondition', { ...cure, casterLevel: 12 });
  expect(game.sheet('ra-ramses')).toMatchObject({
    abilities: { int: 15 },
    savesNeeded: { death: 9 },
    conditions: [],
  });
});

it('takes a random spell, which study regains at a week and 1,000 gp a level', () => {
  const game = occultist('runic', { level: 11 });
  expect(botch(game, 'minor', 7, { lostSpell: [3] })).toMatchObject({
    repertoire: ['bless', 'vigor'],
    lostSpells: [{ spell: 'fly', weeks: 6, cost: 6000 }],
  });
  const { result } = game.send('StudySpell', { character: 'ra-ramses', spell: 'fly' }, player('ra-ramses'));
  expect(result).toMatchObject({ source: 'memory', duration: 42 * DAY, cost: 6000 });
  expect(game.sheet('ra-ramses')).toMatchObject({ repertoire: ['bless', 'vigor', 'fly'], lostSpells: [] });
  expect(botch(occultist('runic'), 'catastrophic', 7).repertoire).toEqual([]);
});

describe('torpor', () => {
  it('lasts its years', () => {
    const game = occultist('chthonic');
    expect(botch(game, 'major', 8, { mishapEffect: [3] }).conditions).toMatchObject([
      { kind: 'torpid', until: 3 * YEAR },
    ]);
    expect(game.refusal('Rest', { character: 'ra-ramses' }).code).toBe('incapacitated');
  });

  it('of the deepest kind has one more chance in a hundred of ending each century', () => {
    const game = occultist('chthonic');
    botch(game, 'catastrophic', 8);
    const events = game.advance({ years: 10_000 }).events.slice(0, -1);
    expect(events.map(({ time }) => time)).toEqual(events.map((_, index) => (index + 1) * 100 * YEAR));
    const rolls = events.map(({ data }: any) => data.dice[0].face);
    expect(rolls.findIndex((roll, index) => roll <= index + 1)).toBe(events.length - 1);
    expect(events.slice(-2).map(({ type }) => type)).toEqual(['CenturyPassed', 'ConditionEnded']);
  });
});

it('spares one who is lost in time the corruption of their home', () => {
  const game = occultist('liturgical').withPlace('pit', 'chaos', 'supreme');
  game.reside('ra-ramses', 'pit');
  botch(game, 'minor', 6, { mishapEffect: [2] });
  game.advance({ months: 2, weeks: 1 });
  expect(game.sheet('ra-ramses')).toMatchObject({ corruption: 1, conditions: [] });
});

it('rolls again for a shaman with no companion', () => {
  const dice = { mishapTable: [4, 10, 5] };
  expect(botch(occultist('shamanic'), 'minor', 4, dice)).toMatchObject({
    conditions: [{ kind: 'totem-marked' }],
    penalties: { reactionWithOutsiders: -2 },
  });
  expect(botch(occultist('shamanic', { companion: false }), 'minor', 4, dice).conditions).toMatchObject([
    { kind: 'mutated' },
  ]);
});

it('lays a singer low for a day for each level of the song', () => {
  const game = new Game().with(ARWEN);
  game.sing('arwen', 'wave of earth', { rolls: { spellsinging: [1], mishap: [1], mishapTable: [3] } });
  expect(game.sheet('arwen').conditions).toMatchObject([{ kind: 'incapacitated', until: 2 * DAY }]);
});

it('gives a lost spell back only if the repertoire still has room, or in place of another', () => {
  const game = occultist('runic', { level: 11 });
  botch(game, 'minor', 7, { lostSpell: [3] });
  const limit = game.sheet('ra-ramses').repertoireLimits[5];
  const fillers = range(1, limit).map((each) => `filler-${each}`);
  for (const spell of fillers) {
    game.send('DefineSpell', { name: spell, level: 6, shade: 'white' });
    game.act('LearnSpell', 'ra-ramses', { spell });
  }
  expect(game.refused('StudySpell', 'ra-ramses', { spell: 'fly' })).toBe('repertoire-full');
  expect(game.act('StudySpell', 'ra-ramses', { spell: 'fly', replacing: 'filler-1' })).toMatchObject({
    source: 'memory',
    cost: 6000,
  });
  expect(game.sheet('ra-ramses').repertoire).toEqual(['bless', 'vigor', ...fillers.slice(1), 'fly']);
});
