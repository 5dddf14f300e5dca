import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import type { World } from './api.fixture.js';
import { corrupt, dropping, giving, retcon, undo } from './history.fixture.js';
import { pathsOf, send, sheets } from './roster.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();

const WREN = { name: 'Wren', kind: 'spellcaster', level: 9, alignment: 'lawful' };

/** A file with a row for each of these, whose other cells are Wren's. */
function fileOf(...rows: object[]): string {
  const whole = rows.map((row): Record<string, unknown> => ({ ...WREN, ...row }));
  const headings = [...new Set(whole.flatMap(Object.keys))];
  return [headings, ...whole.map((row) => headings.map((each) => row[each]))].join('\n');
}

const post = async (world: World, ...rows: object[]) => (await send(world, fileOf(...rows))).body;
const update = (world: World, parts: object, character = 'wren') =>
  world.send('UpdateCharacter', { character, reason: 'Play', ...parts });

async function listed(...rows: object[]): Promise<World> {
  const world = await served.api.createWorld();
  expect(await post(world, ...rows)).toMatchObject({ created: rows.length });
  return world;
}

async function created(parts: object = {}): Promise<World> {
  const world = await served.api.createWorld();
  await world.send('CreateCharacter', { ...WREN, ...parts });
  return world;
}

describe('an earlier export', () => {
  async function playedOn() {
    const world = await created({ repertoire: ['bane', 'cure-light-wounds'] });
    const file: string = await world.get('/roster');
    await world.send('LearnSpell', { character: 'wren', spell: 'choking-grip' });
    await corrupt(world, 10, 'wren');
    await update(world, { name: 'Wren the Grey', level: 10 });
    return { world, file };
  }

  it('takes back nothing, and names each cell that it passes over', async () => {
    const { world, file } = await playedOn();
    const before = await sheets(world);
    expect(before).toMatchObject([{ alignment: 'neutral', repertoire: { length: 3 } }]);
    // The second time, a later export has been imported in between.
    for (const between of [file, await world.get('/roster')]) {
      await send(world, between);
      const { body } = await send(world, file);
      expect(body).toMatchObject({ created: 0, updated: 1, changes: [] });
      expect(pathsOf(body.warnings)).toEqual(
        ['name', 'level', 'alignment', 'repertoire', 'corruption'].map((each) => `row 2, column ${each}`),
      );
      expect(await sheets(world)).toEqual(before);
    }
  });

  it('applies the cells and the items that the Judge has edited in it', async () => {
    const { world, file } = await playedOn();
    const { body } = await send(world, file.replace(',9,', ',11,').replace('bane', 'animate-dead'));
    expect(body.changes).toMatchObject([{ row: 'row 2', id: 'wren', fields: ['level', 'repertoire'] }]);
    expect(body.warnings).toContainEqual({
      path: 'row 2, column repertoire',
      message: expect.stringMatching(/^is merged .*choking-grip/),
    });
    expect(await sheets(world)).toMatchObject([
      { level: 11, alignment: 'neutral', repertoire: ['cure-light-wounds', 'choking-grip', 'animate-dead'] },
    ]);
  });

  it('takes back no update of the Judge’s that gives an import’s own reason', async () => {
    const world = await listed({});
    const file = await world.get('/roster');
    const { commandId } = await post(world, { level: 10 });
    const { data } = (await world.events()).find((event) => event.commandId === commandId);
    expect(data.reason).toEqual(expect.any(String));
    await update(world, { level: 11, reason: data.reason });
    expect((await send(world, file)).body).toMatchObject({ changes: [], warnings: [{}] });
  });

  it('does not bring back what an undo took away', async () => {
    const world = await created();
    const slip = await update(world, { level: 14 });
    const file = await world.get('/roster');
    await undo(world, slip);
    expect((await send(world, file)).body).toMatchObject({ changes: [], warnings: [{}] });
  });

  it.each(PLAYS.map((play) => [play.ruleset.id, play] as const))(
    'from any moment of random %s play changes no sheet',
    async (ruleset, { opening, moves, options = [{}] }) => {
      const world = await served.api.createWorld({ ruleset, options: options[0] });
      for (const { name, body } of opening) await world.send(name, body);
      const files = new Set<string>();
      for (const { name, body } of fc.sample(fc.noBias(fc.oneof(...moves)), { seed: 12, numRuns: 30 })) {
        files.add(await world.get('/roster'));
        await world.attempt(name, body);
      }
      const before = await sheets(world);
      expect(files.size).toBeGreaterThan(1);
      for (const file of files)
        expect((await send(world, file)).body).toMatchObject({ created: 0, changes: [] });
      expect(await sheets(world)).toEqual(before);
    },
  );
});

describe('a spreadsheet that is imported again', () => {
  it('can correct its own slip, and be sent again after an undo', async () => {
    const world = await listed({});
    for (const level of [12, 9])
      expect(await post(world, { level })).toMatchObject({ changes: [{}], warnings: [] });
    await undo(world, await post(world, { level: 10 }));
    expect(await post(world, { level: 10 })).toMatchObject({
      changes: [{ fields: ['level'] }],
      warnings: [],
    });
  });

  it('overrules a later one, but not the play that came between or after them', async () => {
    const first = { level: 9, wis: 10, int: 10, repertoire: 'bane' };
    const world = await listed(first);
    await update(world, { abilities: { wis: 11 } });
    await post(world, { level: 10, wis: 12, int: 12, repertoire: 'bane; bless' });
    await update(world, { abilities: { int: 13 }, repertoire: ['bane', 'bless', 'animate-dead'] });
    await post(world, first);
    expect(await sheets(world)).toMatchObject([
      { level: 9, abilities: { wis: 12, int: 13 }, repertoire: ['bane', 'animate-dead'] },
    ]);
  });

  it('merges foreign codices, and names what one lacks', async () => {
    const world = await listed({ foreignCodices: 'Cure Light Wounds: Sylvan' });
    const [cure, bless, bane] = [
      { spell: 'cure-light-wounds', tradition: 'sylvan' },
      { spell: 'bless', tradition: 'runic' },
      { spell: 'bane', tradition: 'chthonic' },
    ];
    await update(world, { foreignCodices: [cure, bless] });
    await post(world, { foreignCodices: 'cure light wounds: sylvan; Bane: chthonic' });
    expect((await sheets(world))[0].foreignCodices).toEqual([cure, bless, bane]);
    for (const foreignCodices of ['bane', 'bane: modern', 'banal: runic'])
      expect(pathsOf((await post(world, { foreignCodices })).errors)).toEqual([
        'row 2, column foreignCodices',
      ]);
  });

  it('merges ranks by name with those that play has given', async () => {
    const world = await listed({ proficiencies: 'healing; alchemy; theology' });
    await update(world, { proficiencies: { healing: 2, alchemy: 1, theology: 1, apostasy: 1 } });
    await post(world, { proficiencies: 'healing; alchemy: 3' });
    expect((await sheets(world))[0].proficiencies).toEqual({ healing: 2, alchemy: 3, apostasy: 1 });
  });

  it.each([{ id: 'wren' }, {}, { name: 'WREN' }])('keeps a name that play has changed: %j', async (row) => {
    const world = await listed({});
    await update(world, { name: 'Wren the Grey' });
    expect(await post(world, { ...row, level: 10 })).toMatchObject({
      warnings: [{ path: 'row 2, column name' }],
    });
    expect(await sheets(world)).toMatchObject([{ name: 'Wren the Grey', level: 10 }]);
  });

  it('finds one who has been renamed, though another roster or none has listed it since', async () => {
    for (const world of [await created(), await listed({ id: 'npc-1' })]) {
      const [{ id }] = await sheets(world);
      await update(world, { name: 'Wren the Grey' }, id);
      await send(world, await world.get('/roster'));
      expect(await post(world, {})).toMatchObject({ created: 0, updated: 1, changes: [] });
    }
  });

  it('gives a former name to a new character if its old bearer has a row of its own', async () => {
    const world = await listed({});
    await update(world, { name: 'Wren the Grey' });
    for (const count of [1, 0])
      expect(await post(world, { level: 1 }, { name: 'Wren the Grey' })).toMatchObject({
        created: count,
        changes: [],
      });
  });

  it('asks for an id when the name that it listed has passed to another', async () => {
    const world = await listed({});
    await update(world, { name: 'Wren the Grey' });
    await world.send('CreateCharacter', WREN);
    expect((await post(world, {})).detail).toMatch(/fits wren and wren-2. Add an id/);
  });

  it('makes no twin of a name that looks the same, in the world or in the file', async () => {
    const [name, typed] = ["Zoë O'Hara-Lee", 'Zoe\u0308\u00a0 O’Ha\u200bra–Lee'];
    const world = await listed({ name });
    expect(await post(world, { name: typed })).toMatchObject({ created: 0, changes: [], warnings: [] });
    for (const first of [{ name }, { name, id: 'zoe' }]) {
      const { errors } = await post(await served.api.createWorld(), first, { name: typed });
      expect(pathsOf(errors)).toEqual(['row 3, column name']);
    }
  });

  it('transliterates a new id, and finds a character whose id was made otherwise', async () => {
    const world = await created({ id: 'bj-rn', name: 'Bjørn' });
    await post(world, { name: 'Bjørn' }, { name: 'Sølvi' });
    expect(await sheets(world)).toMatchObject([{ id: 'bj-rn' }, { id: 'solvi' }]);
  });
});

describe('after a retcon', () => {
  const first = async (world: World, command: string) =>
    (await world.get(`/history/commands?command=${command}`)).items[0];

  it('an export from before it takes the correction back no more than it would play', async () => {
    const world = await created();
    const file: string = await world.get('/roster');
    await retcon(world, giving(await first(world, 'CreateCharacter'), { ...WREN, level: 8 }));
    expect(pathsOf((await send(world, file)).body.warnings)).toEqual(['row 2, column level']);
    expect(await sheets(world)).toMatchObject([{ level: 8 }]);
  });

  it('the edits of imports that it only told anew are still no play', async () => {
    const world = await created();
    const mistake = await corrupt(world, 1, 'wren');
    await update(world, { level: 10 });
    for (const level of [11, 12]) await post(world, { level });
    await retcon(world, dropping(mistake));
    await post(world, { level: 11 });
    expect(await sheets(world)).toMatchObject([{ level: 11, corruption: 0 }]);
  });

  it('a file whose import it dropped can be sent again', async () => {
    const world = await created();
    await post(world, { level: 11 });
    await corrupt(world, 1, 'wren');
    await retcon(world, dropping(await first(world, 'ImportRoster')));
    expect(await sheets(world)).toMatchObject([{ level: 9, corruption: 1 }]);
    await post(world, { level: 11 });
    expect(await sheets(world)).toMatchObject([{ level: 11 }]);
  });
});
