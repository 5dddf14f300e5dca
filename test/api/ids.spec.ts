import { beforeAll, describe, expect, it } from '@jest/globals';
import { range } from '@leyline/kernel';
import { idsOf, pagesOf, problem } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { BARROW, barrowWorld } from './barrow.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();
let judge: World;
let player: World;

beforeAll(async () => {
  judge = await barrowWorld(served.api);
  for (const [level, id] of ['a', 'b', 'c'].entries())
    await judge.send('CreateCharacter', { name: id, kind: 'none', level: level + 1, alignment: 'lawful' });
  await judge.send('CreatePlace', { ...BARROW, name: 'Oubliette', hidden: true });
  player = await judge.as('player', 'a', 'b');
});

const found = async (world: World, path: string) => idsOf((await pagesOf(world, path)).flat());

describe.each([
  ['the present', ''],
  ['the past', '/history'],
])('a list of %s, asked for ids,', (_, root) => {
  it('gives each that exists once, in order and in pages', async () => {
    for (const limit of [1, 100])
      expect(await found(judge, `${root}/characters?limit=${limit}&id=c,a,nobody&id=a`)).toEqual(['a', 'c']);
    expect(await found(judge, `${root}/spells?id=slumber,animate-dead`)).toEqual(['animate-dead', 'slumber']);
  });

  it('gives what the whole list would', async () => {
    const { items } = await player.read(`${root}/characters`);
    const wanted = items.filter(({ id }) => id.length === 1);
    expect((await player.read(`${root}/characters?id=a,b,c`)).items).toEqual(wanted);
  });

  it('answers for a hidden one as for one that is not there', async () => {
    const ask = (world: World, id: string) => world.read(`${root}/places?limit=1&id=barrow,${id}`);
    expect((await ask(judge, 'oubliette')).next).toBe('barrow');
    expect(await ask(player, 'oubliette')).toEqual(await ask(player, 'nowhere'));
  });

  it('takes 100 of the longest, and refuses more, none, or what is no id', async () => {
    const ids = (count: number) =>
      range(1, count)
        .map((each) => String(each).padStart(64, 'x'))
        .join(',');
    expect(await found(judge, `${root}/characters?id=${ids(100)}`)).toEqual([]);
    for (const id of [ids(101), '', 'a,Not/An/Id'])
      expect(await problem(judge.request('GET', `${root}/characters?id=${id}`))).toBe('400 invalid-request');
  });
});

it('narrows a filter or a sort, and never widens what a player may filter', async () => {
  expect(await found(judge, '/characters?id=a,c,ra-ramses&alignment=lawful&sort=-level')).toEqual(['c', 'a']);
  expect(await found(player, '/characters?id=b,c&alignment=lawful')).toEqual(['b']);
});
