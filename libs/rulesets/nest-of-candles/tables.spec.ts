import { expect, it } from '@jest/globals';
import { replacementIssues } from '@leyline/kernel';
import { PREPARATION_COSTS } from './binding/tables.js';
import { nestOfCandles } from './index.js';
import { Game, vaudin } from './tabletop.fixture.js';
import { LOA_ASPECTS } from './vaudin/loa.js';

it.each([...nestOfCandles.tables.values()])('$id passes its checks, and cannot repeat a row', (table) => {
  expect(replacementIssues(table, table.rows, table.id)).toEqual([]);
  expect(replacementIssues(table, [...table.rows, table.rows[0]], table.id)).toMatchObject([
    { message: expect.stringContaining('one row') },
  ]);
});

it('refuses preparation costs that do not rise', () => {
  const rows = PREPARATION_COSTS.rows.map((row) => ({ ...row, costs: row.costs.toReversed() }));
  expect(() => new Game({ tables: { 'preparation-costs': rows } })).toThrow('rise with the bonus');
});

const OWL = { loa: 'sister-moth', level: 4, creature: 'owl', cr: 2, count: 1, hiveMind: false };

it('lets a world have a loa of its own', () => {
  const game = new Game({ tables: { 'loa-aspects': [OWL] } });
  expect(game.refusal('CreateCharacter', vaudin('Maman', 4)).code).toBe('invalid-request');
  game.with(vaudin('Maman', 4, { loa: 'Sister Moth' }));
  expect(game.act('ChooseAspect', 'maman', { creature: 'Owl' }).cr).toBe(2);
});

it.each([
  [[{ ...OWL, cr: 3 }], 'CR of 2 at most'],
  [['owl', 'bat', 'rat'].map((creature) => ({ ...OWL, creature })), 'two creatures at most'],
  [[{ ...OWL, cr: null, hiveMind: true }], 'for its hive'],
])('holds a loa’s list to the rules (%#)', (rows, fault) => {
  expect(replacementIssues(LOA_ASPECTS, rows, 'loa')).toMatchObject([
    { message: expect.stringContaining(fault) },
  ]);
});

it('leaves a vaudin’s hit points to the Judge in a world whose class advances lack the class', () => {
  const game = new Game({
    tables: { 'class-advances': [{ class: 'rogue', hitDie: 6, goodSaves: ['reflex'] }] },
  }).with(vaudin('Maman', 1));
  game.train('maman', 'vaudin');
  game.train('maman', 'rogue', { rolls: { hitDie: [6] } });
  expect(game.sheet('maman')).toMatchObject({ maxHitPoints: 36, fortitude: 0, reflex: 2 });
});
