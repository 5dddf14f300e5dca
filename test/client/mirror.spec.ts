import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { Leyline, type AnyView, type Mirror, type World } from '@leyline/client';
import { range } from '@leyline/kernel';
import { PEASANT, RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { OPERATOR_KEY } from '../api/api.fixture.js';
import { BARROW, corrupt } from '../api/barrow.fixture.js';
import { serve, type Served } from '../api/serve.fixture.js';
import { Chance } from '../faults/chance.fixture.js';
import { eventually, startQuickPostgres, tempFolder, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { runProgram } from '../services/programs.js';
import { overCuttableNetwork } from './network.fixture.js';
import { CHARACTERS, RandomPlay } from './random-play.fixture.js';

const SEEDS = (process.env.MIRROR_SEEDS ?? 'a').split(',');
const EVERYTHING = /./;

describeWith(['postgres'], 'a mirror', () => {
  let postgres: Postgres;
  let served: Served;
  let operator: Leyline;
  let ending = new AbortController();
  let worlds = 0;

  beforeAll(async () => {
    postgres = await startQuickPostgres();
    served = await serve({ DATABASE_URL: postgres.url });
    operator = new Leyline({ url: served.api.url, token: OPERATOR_KEY });
  });
  afterEach(() => {
    ending.abort();
    ending = new AbortController();
  });
  afterAll(async () => {
    await served.stop();
    await postgres.stop();
  });

  async function worldOf(...names: string[]): Promise<World> {
    const world = await operator.createWorld({ id: `w${++worlds}`, ruleset: 'eldritch', seed: 'tests' });
    for (const name of names) await world.send('CreateCharacter', { ...PEASANT, name });
    return world;
  }

  /** Another client, which hears of the play only from the server. */
  function mirrorOf({ id }: World, collection = 'characters', options = {}, token?: string) {
    const network = overCuttableNetwork(served.api.url, token);
    const world = network.leyline.world(id);
    return { network, world, mirror: world.mirror(collection, { ...options, signal: ending.signal }) };
  }

  const byId = (views: Iterable<AnyView>) => Object.fromEntries([...views].map((view) => [view.id, view]));
  const held = (mirror: Mirror<AnyView>) => byId(mirror.views.values());
  const idsIn = (mirror: Mirror<AnyView>) => [...mirror.views.keys()].sort();
  const listed = async (world: World, collection = 'characters', filters = {}) =>
    byId(await world.list(collection, { ...filters, limit: 1000 }).all());
  const becomes = (mirror: Mirror<AnyView>, status: string) =>
    eventually(() => expect(mirror.snapshot().status).toBe(status));

  it.each(SEEDS)(
    'is what a fresh list gives, for every role, through random play and cut connections (seed %s)',
    async (seed) => {
      const chance = new Chance(seed);
      const judge = await worldOf();
      const play = new RandomPlay(judge, chance.for('play'));
      for (const id of CHARACTERS.slice(0, 2)) await judge.send('CreateCharacter', { ...RA_RAMSES, id });
      const seats = [];
      for (const role of ['judge', 'narrator', 'player', 'spectator'] as const) {
        const characters = role === 'player' ? CHARACTERS.slice(0, 2) : undefined;
        const { id, token } = await judge.tokens.issue({ role, name: role, characters });
        const network = overCuttableNetwork(served.api.url, token);
        const copies = [['characters'], ['places'], ['characters', { place: 'barrow' }]] as const;
        const mirrors = copies.map(([collection, filters]) => ({
          name: JSON.stringify([role, collection, filters]),
          mirror: network.leyline.world(judge.id).mirror(collection, { ...filters, signal: ending.signal }),
          fresh: () => listed(judge.actingAs(id), collection, filters),
        }));
        seats.push({ id, role, network, mirrors });
      }

      for (const round of range(1, 30)) {
        for (let steps = 1 + chance.below(4); steps > 0; steps--) {
          if (chance.below(4) === 0)
            chance.pick(seats).network.cut(chance.pick([undefined, /feed/, EVERYTHING]));
          await play.step();
        }
        if (chance.below(4) === 0) {
          const { id } = seats.find(({ role }) => role === 'player');
          await judge.tokens.update(id, { characters: chance.shuffled(CHARACTERS).slice(0, 2) });
        }
        for (const { network } of seats) network.blocked = undefined;
        const all = seats.flatMap(({ mirrors }) => mirrors);
        // Left to itself it is right soon, and when asked it is right at once.
        const asked =
          round % 2 === 0 &&
          (await Promise.all(all.map(({ mirror }) => mirror.synced().then(() => held(mirror)))));
        for (const [index, { name, mirror, fresh }] of all.entries()) {
          const expected = { round, name, views: await fresh() };
          if (asked) expect({ round, name, views: asked[index] }).toEqual(expected);
          else await eventually(() => expect({ round, name, views: held(mirror) }).toEqual(expected));
        }
      }
      expect(Object.keys(play.accepted)).toEqual(
        expect.arrayContaining([
          'UndoCommand',
          'Retcon',
          'AmendRules',
          'Reside',
          'UpdatePlace',
          'EraseCharacter',
        ]),
      );
    },
    180_000,
  );

  it('tells what changed, reads only that, and keeps every other view as the same object', async () => {
    const judge = await worldOf('Ann', 'Bo');
    const { mirror, network } = mirrorOf(judge);
    expect(mirror.snapshot()).toEqual({ views: new Map(), status: 'loading', truncated: false });
    await mirror.synced();
    const before = mirror.snapshot();
    const changes: (readonly string[])[] = [];
    mirror.subscribe((changed) => changes.push(changed));
    network.requests.length = 0;

    await judge.send('CreatePlace', BARROW);
    await judge.send('AdjustCorruption', corrupt('bo'));
    await eventually(() => expect(changes).toEqual([['bo']]));
    expect(mirror.views.get('ann')).toBe(before.views.get('ann'));
    expect([before.views.get('bo').corruption, mirror.views.get('bo').corruption]).toEqual([0, 1]);
    const reads = network.requests.filter(({ pathname }) => !pathname.includes('history'));
    expect(reads.map(({ searchParams }) => searchParams.get('id'))).toEqual(['bo']);

    const after = mirror.snapshot();
    await mirror.synced();
    expect(mirror.snapshot()).toBe(after);
  });

  it('shares one feed with its client’s others, which ends with the last of them', async () => {
    const judge = await worldOf('Ann');
    const openFeeds = async () =>
      /^leyline_open_feeds.* (\d+)$/m.exec((await served.api.request('GET', '/metrics')).text)[1];
    await eventually(async () => expect(await openFeeds()).toBe('0'));
    const { mirror, network } = mirrorOf(judge);
    await mirror.synced();
    const places = network.leyline.world(judge.id).mirror('places');
    await places.synced();
    await eventually(async () => expect(await openFeeds()).toBe('1'));

    mirror.close();
    await judge.send('CreatePlace', BARROW);
    await eventually(() => expect(idsIn(places)).toEqual(['barrow']));
    const waiting = places.synced();
    places.close();
    await expect(waiting).rejects.toThrow('closed');
    const requests = network.requests.length;
    await judge.send('CreateCharacter', PEASANT);
    await eventually(async () => expect(await openFeeds()).toBe('0'));
    expect([network.requests.length, mirror.snapshot().status, idsIn(mirror)]).toEqual([
      requests,
      'closed',
      ['ann'],
    ]);
    expect(network.requests.filter(({ pathname }) => pathname.endsWith('feed'))).toHaveLength(1);
  });

  it('takes a season of thousands of events in a few requests, whether it hears it live or late', async () => {
    const judge = await worldOf();
    await judge.send('CreatePlace', BARROW);
    const rows = range(1, 1100).map((each) => `c${each},none,1,lawful`);
    await judge.roster.import(['name,kind,level,alignment', ...rows].join('\n'));
    for (let first = 1; first <= rows.length; first += 50) {
      const moving = range(first, first + 49).map((each) => ({ character: `c${each}`, place: 'barrow' }));
      await Promise.all(moving.map((body) => judge.send('Reside', body)));
    }
    const [live, late] = [mirrorOf(judge), mirrorOf(judge)];
    for (const { mirror, network } of [live, late]) {
      await mirror.synced();
      network.requests.length = 0;
    }
    late.network.cut(EVERYTHING);
    const from = judge.position;
    await judge.send('AdvanceTime', { by: { seasons: 1 } });
    expect(judge.position - from).toBeGreaterThan(2000);
    const expected = await listed(judge);
    late.network.blocked = undefined;

    for (const [{ mirror, network, world }, most] of [
      [live, 40],
      [late, 8],
    ] as const) {
      await eventually(() => expect(world.position).toBe(judge.position));
      await mirror.synced();
      expect(isDeepStrictEqual(held(mirror), expected)).toBe(true);
      expect(network.requests.filter(({ pathname }) => pathname.endsWith('characters')).length).toBeLessThan(
        most,
      );
    }
  }, 180_000);

  it('holds only the first few, or only some ids, if asked to', async () => {
    const judge = await worldOf('Ann', 'Bo', 'Cy');
    const [first, some] = [
      mirrorOf(judge, 'characters', { most: 2 }),
      mirrorOf(judge, 'characters', { id: ['cy', 'di'] }),
    ];
    for (const { mirror } of [first, some]) await mirror.synced();
    for (const name of ['Di', 'Al']) await judge.send('CreateCharacter', { ...PEASANT, name });
    for (const { mirror } of [first, some]) await mirror.synced();
    expect([idsIn(first.mirror), first.mirror.snapshot().truncated]).toEqual([['al', 'ann', 'bo'], true]);
    expect([idsIn(some.mirror), some.mirror.snapshot().truncated]).toEqual([['cy', 'di'], false]);
    expect(() => judge.mirror('characters', { sort: 'name' })).toThrow('no order');
  });

  it('says that it is cut off, and keeps what it had', async () => {
    const { mirror, network } = mirrorOf(await worldOf('Ann'));
    await mirror.synced();
    network.cut(EVERYTHING);
    await becomes(mirror, 'reconnecting');
    expect(idsIn(mirror)).toEqual(['ann']);
    network.blocked = undefined;
    await becomes(mirror, 'live');
  });

  describe('fails, and holds nothing,', () => {
    const failure = async (mirror: Mirror<AnyView>, code: string) => {
      await becomes(mirror, 'failed');
      expect(mirror.snapshot()).toMatchObject({ views: new Map(), error: { code } });
      await expect(mirror.synced()).rejects.toMatchObject({ code });
    };

    it('when its token is revoked', async () => {
      const judge = await worldOf('Ann');
      const { id, token } = await judge.tokens.issue({ role: 'spectator', name: 'Onlooker' });
      const { mirror } = mirrorOf(judge, 'characters', {}, token);
      await mirror.synced();
      await judge.tokens.revoke(id);
      await failure(mirror, 'unauthenticated');
    });

    it('alone, when its collection or its filter is unknown', async () => {
      const { mirror, world } = mirrorOf(await worldOf('Ann'));
      await failure(world.mirror('dragons'), 'not-found');
      await failure(world.mirror('characters', { colour: 'red' }), 'invalid-request');
      await mirror.synced();
      expect(idsIn(mirror)).toEqual(['ann']);
    });

    it('when its world is deleted', async () => {
      const judge = await worldOf('Ann');
      const { mirror } = mirrorOf(judge);
      await mirror.synced();
      await judge.delete();
      await failure(mirror, 'not-found');
    });
  });

  it('takes a later world of the same id for another, and reads it afresh', async () => {
    const judge = await worldOf('Ann');
    const { mirror, network } = mirrorOf(judge);
    await mirror.synced();
    network.cut(EVERYTHING);
    await judge.delete();
    const later = await operator.createWorld({ id: judge.id, ruleset: 'battle-magic' });
    for (const name of ['Bo', 'Cy']) await later.send('CreateCharacter', { name, level: 1 });
    network.blocked = undefined;
    await eventually(() => expect(idsIn(mirror)).toEqual(['bo', 'cy']));
  });

  it('follows a change of rights that no event tells of, for a Judge who acts as the token too', async () => {
    const judge = await worldOf('Ann', 'Bo');
    const { id, token } = await judge.tokens.issue({ role: 'player', name: 'Al', characters: ['ann'] });
    const acting = judge.actingAs(id).mirror('characters', { signal: ending.signal });
    const mirrors = [mirrorOf(judge, 'characters', {}, token).mirror, acting];
    const inFull = () =>
      mirrors.map((mirror) => idsIn(mirror).filter((each) => 'corruption' in mirror.views.get(each)));
    await eventually(() =>
      expect([inFull(), mirrors.map((each) => each.snapshot().status)]).toEqual([
        [['ann'], ['ann']],
        ['live', 'live'],
      ]),
    );
    await judge.tokens.update(id, { characters: ['bo'] });
    await eventually(() => expect(inFull()).toEqual([['bo'], ['bo']]));
  });

  it('drops the play that a restore has lost, whether it heard of it or only read it', async () => {
    const folder = tempFolder('mirror');
    const dump = join(folder.path, 'dump');
    const judge = await worldOf('Ann');
    const [heard, other] = [mirrorOf(judge), mirrorOf(judge, 'places')];
    for (const { mirror } of [heard, other]) await mirror.synced();
    await runProgram(postgres.bin('pg_dump'), ['-Fc', `--file=${dump}`, postgres.url]);

    other.network.cut(/history/);
    await judge.send('CreateCharacter', { ...PEASANT, name: 'Lost' });
    await heard.mirror.synced();
    const read = other.world.mirror('characters', { signal: ending.signal });
    await eventually(() => expect(idsIn(read)).toEqual(['ann', 'lost']));

    heard.network.cut(EVERYTHING);
    const restoring = ['--clean', '--single-transaction', `--dbname=${postgres.url}`, dump];
    await runProgram(postgres.bin('pg_restore'), restoring);
    for (const { network } of [heard, other]) network.blocked = undefined;
    for (const mirror of [heard.mirror, read]) await eventually(() => expect(idsIn(mirror)).toEqual(['ann']));

    await heard.world.send('CreateCharacter', { ...PEASANT, name: 'Found' });
    expect(Object.keys(await listed(heard.world))).toEqual(['ann', 'found']);
    for (const mirror of [heard.mirror, read])
      await eventually(() => expect(idsIn(mirror)).toEqual(['ann', 'found']));
    await folder.remove();
  });
});
