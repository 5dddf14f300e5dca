import { describe, expect, it } from '@jest/globals';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import type { World } from './api.fixture.js';
import { copyOf, expectSound, forkOf, giving, retcon, undo } from './history.fixture.js';
import { pathsOf, send } from './roster.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

const MAGE = { kind: 'none', level: 1, alignment: 'neutral' };
const found = async (world: World, query: string, path = 'characters') =>
  (await world.read(`/${path}?${query}`)).items.map(({ id }) => id);
const labelsOf = async (world: World, id: string) => (await world.read(`/characters/${id}`)).labels;
const relabel = (world: World, character: string, labels: unknown) =>
  world.attempt('UpdateCharacter', { character, labels, reason: 'Moved' });

async function party(): Promise<World> {
  const world = await served.api.createWorld();
  const labels = {
    Ada: { party: 'red', account: 'aB:1' },
    Bo: { party: 'red', account: 'Ab:1', note: 'tall,hair:red' },
    Cy: { party: 'blue' },
  };
  for (const [name, own] of Object.entries(labels))
    await world.send('CreateCharacter', { name, ...MAGE, labels: own });
  await world.send('CreatePlace', { name: 'Inn', area: 10, labels: { region: 'north' } });
  return world;
}

describe('labels', () => {
  it.each(PLAYS.map((play) => [play.ruleset.id, play] as const))(
    'are set, kept, replaced whole and taken off in %s',
    async (ruleset, { opening }) => {
      const world = await served.api.createWorld({ ruleset });
      for (const { name, body } of opening) await world.send(name, body);
      const { body } = opening.find(({ name }) => name === 'CreateCharacter')!;
      await world.send('CreateCharacter', { ...body, id: 'ada', labels: { party: 'red', seat: '1' } });
      await world.send('UpdateCharacter', { character: 'ada', name: 'Ada', reason: 'Renamed' });
      expect(await found(world, 'label=party:red')).toEqual(['ada']);
      await relabel(world, 'ada', { party: 'blue' });
      expect(await labelsOf(world, 'ada')).toEqual({ party: 'blue' });
      expect(await found(world, 'label=party:red')).toEqual([]);
      await relabel(world, 'ada', {});
      expect(await labelsOf(world, 'ada')).toEqual({});
      await expectSound(world);
    },
  );

  it('are matched exactly: either of one name, and all names', async () => {
    const world = await party();
    expect(await found(world, 'label=account:aB:1')).toEqual(['ada']);
    expect(await found(world, 'label=party:red&label=party:blue&sort=-name')).toEqual(['cy', 'bo', 'ada']);
    expect(await found(world, 'label=party:red,account:Ab:1')).toEqual(['bo']);
    expect(await found(world, 'label=party:blue&label=account:Ab:1')).toEqual([]);
    expect(await found(world, `label=${encodeURIComponent('note:tall\\,hair:red')}`)).toEqual(['bo']);
    expect(await found(world, 'label=party:red&limit=1&after=ada')).toEqual(['bo']);
    expect(await found(world, 'label=region:north', 'places')).toEqual(['inn']);
    for (const path of [
      'characters?label=party',
      'characters?label=party:',
      'characters?label=a:%00',
      'spells?label=a:b',
    ])
      expect((await world.request('GET', `/${path}`)).body.errors[0].path).toMatch(/^label/);
  });

  it('are refused by name when they pass their bounds', async () => {
    const world = await party();
    const many = Object.fromEntries(Array.from({ length: 33 }, (_, at) => [`n${at}`, 'x']));
    const bad = [
      null,
      [],
      many,
      { 'a b': 'x' },
      { seat: 1 },
      { seat: null },
      { seat: '' },
      { seat: 'x'.repeat(201) },
    ];
    for (const labels of bad)
      expect((await relabel(world, 'cy', labels)).body.errors[0].path).toMatch(/^labels/);
    expect(await labelsOf(world, 'cy')).toEqual({ party: 'blue' });
  });

  it('are read by a character’s player and the Judge, and a filter tells no one else', async () => {
    const world = await party();
    const [player, spectator] = [await world.as('player', 'ada'), await world.as('spectator')];
    expect(await found(player, 'label=party:red')).toEqual(['ada']);
    expect(await player.read('/characters?label=party:blue&limit=1')).toEqual({ items: [], next: null });
    expect(await found(spectator, 'label=party:red')).toEqual([]);
    for (const reader of [player, spectator]) {
      expect(await found(reader, 'label=region:north', 'places')).toEqual([]);
      const read = [await reader.read('/characters'), await reader.read('/places'), await reader.events()];
      expect(JSON.stringify(read)).not.toMatch(reader === player ? /north|blue|Ab:1/ : /labels|Labelled/);
    }
  });

  it('follow undo, retcon, the past, forks and exports', async () => {
    const world = await party();
    const { position } = await world.get();
    await undo(world, (await relabel(world, 'ada', { party: 'green' })).body);
    expect(await found(world, 'label=party:red')).toEqual(['ada', 'bo']);
    const moved = (await relabel(world, 'cy', { party: 'green' })).body;
    await retcon(world, giving(moved, { character: 'cy', labels: { party: 'red' }, reason: 'Moved' }));
    for (const each of [world, await copyOf(world), await forkOf(world)])
      expect(await found(each, 'label=party:red')).toEqual(['ada', 'bo', 'cy']);
    expect((await world.get(`/history/characters/cy?atPosition=${position}`)).labels).toEqual({
      party: 'blue',
    });
    expect(await found(await forkOf(world, { atPosition: position }), 'label=party:blue')).toEqual(['cy']);
    await expectSound(world);
  });
});

describe('a roster’s label columns', () => {
  const file = (headings: string, ...rows: string[]) =>
    [
      `name,kind,level,alignment,${headings}`,
      ...rows.map((row) => row.replace(',', ',none,1,neutral,')),
    ].join('\r\n');

  it('go out and come back exactly', async () => {
    const [world, copy] = [await party(), await served.api.createWorld()];
    await relabel(world, 'cy', { 'game.io/id': '007', party: '=blue' });
    const csv = await world.get('/roster');
    expect(csv.split('\r\n')[0]).toMatch(/,labels\.account,labels\.game\.io\/id,labels\.note,labels\.party$/);
    expect((await send(world, csv)).body).toMatchObject({ changes: [], warnings: [] });
    await send(copy, csv);
    expect(await copy.get('/roster')).toBe(csv);
    expect(await labelsOf(copy, 'cy')).toEqual({ 'game.io/id': '007', party: '=blue' });
  });

  it('change only the labels that they give, however the heading is capitalised', async () => {
    const world = await party();
    for (const colour of ['Red', 'green', 'Red']) {
      await send(world, file('Labels.Party,LABEL: SEAT,Labels.guildId', `Ada,${colour},,g1`));
      expect(await labelsOf(world, 'ada')).toEqual({ party: colour, account: 'aB:1', guildId: 'g1' });
    }
    await relabel(world, 'ada', {});
    await send(world, file('labels.party', 'Ada,Red'));
    expect(await labelsOf(world, 'ada')).toEqual({});
  });

  it('are not changed by a spreadsheet that took them for numbers', async () => {
    const world = await party();
    const labels = { a: '007', b: '76561198012345678', c: '76561198012345678', d: 'true' };
    await relabel(world, 'ada', labels);
    const headings = 'labels.a,labels.b,labels.c,labels.d';
    expect(
      (await send(world, file(headings, 'Ada,7,7.65612E+16,76561198012345600,TRUE'))).body.changes,
    ).toEqual([]);
    const { errors } = (await send(world, file('labels.b,labels.no good', 'Dee,7.65612E+16,', 'Eve,,x')))
      .body;
    expect(pathsOf(errors)).toEqual(['row 2, column labels.b', 'row 3, column labels.no good']);
    expect(pathsOf((await send(world, file('labels.a,Labels.A', 'Ada,1,2'))).body.errors)).toEqual([
      'row 1, column labels.a',
    ]);
  });
});
