import { describe, expect, it } from '@jest/globals';
import { range, replacementIssues } from '@leyline/kernel';
import { CEREMONY_PACES } from './ceremony/paces.js';
import { abilityModifier } from './characters/abilities.js';
import { WEAKNESSES } from './characters/weakness-table.js';
import { eldritch } from './index.js';
import { Game, RA_RAMSES } from './tabletop.fixture.js';

const TABLES = [...eldritch.tables.values()];
const OPEN_LISTS = ['traditions', 'performance-proficiencies', 'races', 'subtable-meanings'];

it.each(TABLES)('$id passes the checks that a replacement must', (table) => {
  expect(replacementIssues(table, table.rows, table.id)).toEqual([]);
});

it.each(TABLES.filter(({ id }) => !OPEN_LISTS.includes(id)))(
  '$id can neither lack a row nor repeat one',
  (table) => {
    for (const rows of [table.rows.slice(1), [...table.rows, table.rows[0]]]) {
      expect(replacementIssues(table, rows, table.id)).toMatchObject([
        { message: expect.stringContaining('one row') },
      ]);
    }
  },
);

it('gives each score its modifier', () => {
  const { rules } = new Game();
  expect(range(3, 18).map((score) => abilityModifier(score, rules))).toEqual([
    -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3,
  ]);
});

describe('a world', () => {
  it('may have traditions of its own', () => {
    const game = new Game({ tables: { traditions: [{ tradition: 'star-lore', mishapTable: 'shamanic' }] } });
    expect(game.refusal('CreateCharacter', RA_RAMSES).code).toBe('invalid-request');
    game.with({ ...RA_RAMSES, traditions: ['Star Lore'], implements: { 'Star Lore': 4 } });
    expect(
      game.perform('ra-ramses', 'animate dead', { ceremony: [1], mishap: [1], mishapTable: [10] }),
    ).toMatchObject({
      tradition: 'star-lore',
      mishap: { effect: { kind: 'companion-attacks' } },
    });
  });

  it.each([
    [3, 'catastrophic'],
    [-3, 'implements-lost'],
  ])('whose paces shift a mishap by %i degrees stops at %s', (mishapDegrees, degree) => {
    const game = new Game({
      tables: { 'ceremony-paces': CEREMONY_PACES.rows.map((row) => ({ ...row, mishapDegrees })) },
    });
    expect(
      game.with(RA_RAMSES).perform('ra-ramses', 'animate dead', { ceremony: [1], mishap: [1] }).mishap.degree,
    ).toBe(degree);
  });

  it('may not limit every weakness', () => {
    const weaknesses = WEAKNESSES.rows.map((row) => ({ ...row, mostTimes: 1 }));
    expect(() => new Game({ tables: { weaknesses } })).toThrow('without mostTimes');
  });
});
