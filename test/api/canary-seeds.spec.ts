import { describe, expect, it } from '@jest/globals';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import type { World } from './api.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();

const REVEALED = 'an-open-seed';
const LIVE = 'seed-in-a-cage';

async function imported(body: string, id: string, query = ''): Promise<World> {
  const { status, text } = await served.api.request('POST', `/v1/imports?id=${id}${query}`, { body });
  expect([status, text]).toEqual([201, expect.any(String)]);
  return served.api.world(id);
}

const exported = (world: World): Promise<string> => world.get('/history/export');

/** All that a world's Judge can learn of its seeds, guessing included. */
async function pryInto(world: World): Promise<string> {
  const judge = await world.as('judge');
  const file = await exported(judge);
  const replies = [
    await judge.send('RevealSeed', { replaced: true }),
    await judge.get('/history/verify?minPosition=1'),
    await judge.events(),
    await exported(judge),
  ];
  expect(replies[1]).toMatchObject({ ok: true });
  expect((await judge.attempt('RevealSeed', { nextSeed: LIVE })).status).toBe(200);
  return file + JSON.stringify(replies);
}

describe.each(PLAYS.map((play) => [play.ruleset.id, play] as const))(
  'the live seed of a world of %s',
  (id, play) => {
    it('reaches no Judge of a fork, an import, or a copy of either', async () => {
      const original = await served.api.createWorld({ id, ruleset: id, seed: REVEALED });
      await original.send('RevealSeed', { nextSeed: LIVE });
      for (const { name, body } of play.opening) await original.send(name, body);
      await original.send('AdvanceTime', { by: { years: 1 } });
      expect(await exported(original)).toContain(LIVE);

      const fork = served.api.world((await original.post('/forks', { id: `${id}-fork` })).id);
      const copy = await imported(await exported(original), `${id}-copy`);
      const forkOfCopy = served.api.world((await copy.post('/forks', { id: `${id}-again` })).id);
      const movedFork = await imported(await exported(fork), `${id}-moved`, '&keepSeed=true');
      expect((await copy.events()).at(-1)).toMatchObject({ type: 'SeedReplaced', data: { cause: 'import' } });
      expect(await movedFork.events()).toEqual(await fork.events());

      for (const world of [fork, copy, forkOfCopy, movedFork]) {
        const learnt = await pryInto(world);
        expect(learnt).toContain(REVEALED);
        expect(learnt).not.toContain(LIVE);
      }
    });
  },
);

it('a version 1 export of a fork holds its parent’s seed, which a move does not pass on', async () => {
  const parent = await served.api.createWorld({ seed: LIVE });
  const fork = served.api.world((await parent.post('/forks', { id: 'old-fork' })).id);
  const linesOf = async (world: World) =>
    (await exported(world))
      .trimEnd()
      .split('\n')
      .map((line) => ({ ...JSON.parse(line), checksum: undefined }));
  const [[{ seeds }], [header, ...events]] = [await linesOf(parent), await linesOf(fork)];
  const lines = [
    { ...header, version: 1, seeds: [...seeds, ...header.seeds] },
    ...events.slice(0, header.events),
  ];
  const moved = await imported(
    lines.map((line) => JSON.stringify(line)).join('\n'),
    'old-moved',
    '&keepSeed=true',
  );
  const learnt = await pryInto(moved);
  expect(learnt).toContain(header.seeds[0].seed);
  expect(learnt).not.toContain(LIVE);
});
