import { describe, expect, it } from '@jest/globals';
import { arcanist, Game } from '../tabletop.fixture.js';
import { CATALOGUE } from './catalogue.js';
import { DESCRIPTIONS } from './descriptions.js';
import { Spell } from './spell.js';
import { FOR_NATURE, FOR_SOULS } from './vaudin-uses.js';

it('has the druid’s list for the vaudin, level by level', () => {
  const levels = [...CATALOGUE.values()].map((spell) => spell.levels.vaudin);
  const counts = Array.from({ length: 10 }, (_, level) => levels.filter((each) => each === level).length);
  expect(counts).toEqual([13, 20, 26, 22, 17, 19, 18, 13, 11, 10]);
});

it('keeps a spell’s level on each list, and takes the lowest for a spell-like ability', () => {
  expect(new Game().view(Spell, 'dispel-magic')).toMatchObject({
    levels: { arcanist: 3, vaudin: 4 },
    level: 3,
  });
});

it('knows a spell by its spoken name and its printed one', () => {
  const game = new Game().with(
    arcanist(9, 18, ['Invisibility, Greater', 'greater invisibility', "Bull's Strength"]),
  );
  expect(game.sheet('ione').spells).toEqual(['greater-invisibility', 'bulls-strength']);
});

it('adds a spell of the world’s own, under a name that no other has', () => {
  const game = new Game();
  game.send('DefineSpell', { name: 'Candle Ward', level: 2, lists: ['Vaudin'] });
  expect(game.view(Spell, 'candle-ward')).toMatchObject({
    levels: { arcanist: null, vaudin: 2 },
    listed: false,
  });
  for (const name of ['candle ward', 'Fireball', 'Restoration, Lesser']) {
    expect(game.refusal('DefineSpell', { name, level: 1 }).code).toBe('already-exists');
  }
});

it('describes and labels only spells that the lists have', () => {
  expect(Object.keys(DESCRIPTIONS).filter((id) => !CATALOGUE.has(id))).toEqual([]);
  const labelled = [...CATALOGUE.values()].filter(
    ({ affects, levels }) => affects !== 'either' && levels.vaudin !== null,
  );
  expect(labelled).toHaveLength(`${FOR_NATURE};${FOR_SOULS}`.split(';').length);
});

it('says of every spell what it does, or that this is the Judge’s', () => {
  const game = new Game();
  const views: any[] = [...CATALOGUE.keys()].map((id) => game.view(Spell, id));
  expect(views.filter(({ effects, leftToJudge }) => effects.length === 0 && !leftToJudge)).toEqual([]);
});

describe('UpdateSpell', () => {
  const WARD = { spell: 'candle-ward', reason: 'A slip of the pen' };
  function defined(): Game {
    const game = new Game();
    game.send('DefineSpell', {
      name: 'Candle Ward',
      level: 2,
      levels: { arcanist: 3, vaudin: 2 },
      save: 'will',
    });
    return game;
  }

  it.each([
    [{ level: 4 }, { level: 4, levels: { arcanist: 4, vaudin: 4 }, save: 'will' }],
    [{ lists: ['arcanist'] }, { levels: { arcanist: 3, vaudin: null } }],
    [{ levels: { vaudin: null } }, { levels: { arcanist: 3, vaudin: null } }],
    [
      { save: null, effects: [{ kind: 'slay' }] },
      { save: null, leftToJudge: null, levels: { arcanist: 3 } },
    ],
  ])('with %j changes that alone', (changes, view) => {
    const game = defined();
    game.send('UpdateSpell', { ...WARD, ...changes });
    expect(game.view(Spell, WARD.spell)).toMatchObject(view);
  });

  it('moves a known spell to the slot of its new level', () => {
    const game = defined().with(arcanist(6, 16, [WARD.spell]));
    game.send('UpdateSpell', { ...WARD, level: 1 });
    game.act('StudySpellbook', 'ione', { mood: 'placid' });
    expect(game.act('CastSpell', 'ione', { spell: WARD.spell })).toMatchObject({ slot: 1, saveDc: 14 });
  });

  it.each([
    [{ spell: 'fireball' }, 'book-spell'],
    [{ name: 'Restoration, Lesser' }, 'already-exists'],
    [{ lists: [], levels: {} }, 'invalid-request'],
  ])('refuses %j', (changes, code) => {
    expect(defined().refusal('UpdateSpell', { ...WARD, ...changes }).code).toBe(code);
  });
});
