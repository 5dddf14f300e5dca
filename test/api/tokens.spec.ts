import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { Leyline } from '@leyline/client';
import { Database } from '@leyline/store';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { idsOf, problem } from './answers.fixture.js';
import { Api, OPERATOR_KEY, World } from './api.fixture.js';
import { campaign, corrupt, dropping, Listener, RA } from './history.fixture.js';
import { servedTwice } from './serve.fixture.js';

const keyed = (key: string = randomUUID()) => ({ 'idempotency-key': key });
const CEREMONY = { ...RA, spell: 'choking-grip' };
const pathOf = ({ tokenId }: World) => `/tokens/${tokenId}`;
const holding = ({ api, id, tokenId }: World, secret: string | null) =>
  new World(new Api(api.url, secret), id, tokenId);

describeWith(['postgres'], 'a token', () => {
  const pair = servedTwice();
  const rows = (text: string, ...values: unknown[]) =>
    pair.one.app.nest.get(Database).rows<any>(text, values);

  /** The Judge is at one instance, and the player at the other. */
  async function table(...characters: string[]) {
    const world = await campaign(pair.one.api);
    return { world, player: (await world.as('player', ...characters)).at(pair.other.api) };
  }

  const ticketFor = async (caller: World) => `?ticket=${(await caller.post('/history/feed/tickets')).ticket}`;
  const refusalOf = (caller: World, ticket: string) =>
    problem(holding(caller, null).request('GET', `/history/feed${ticket}`));

  describe('that is changed', () => {
    it('keeps what is left out, and its idempotency keys', async () => {
      const { world, player } = await table('ra-ramses');
      const headers = keyed();
      const first = await player.send('PerformCeremony', CEREMONY, headers);
      const before = await world.get(pathOf(player));
      const changes = { characters: ['ra-ramses', 'balbus'], labels: { account: '7' } };
      expect(await world.patch(pathOf(player), changes)).toEqual({ ...before, ...changes });
      expect(await world.get(pathOf(player))).toEqual({ ...before, ...changes });
      expect(await player.read('/characters/balbus')).toHaveProperty('corruption');
      expect((await player.send('PerformCeremony', CEREMONY, headers)).commandId).toBe(first.commandId);
    });

    it('has its new rights in feeds that are open, and in tickets', async () => {
      const { world, player } = await table('ra-ramses');
      const ticket = await ticketFor(player);
      const listeners = [
        await Listener.open(player),
        await Listener.open(world, '', { 'leyline-act-as': player.tokenId }),
      ];
      await world.patch(pathOf(player), { characters: ['balbus'] });
      listeners.push(await Listener.open(holding(player, null), ticket));
      await corrupt(world, 1);
      await corrupt(world, 1, 'balbus');
      for (const listener of listeners) {
        await eventually(() => listener.events.length > 0);
        expect(new Set(listener.events.map(({ stream }) => stream))).toEqual(new Set(['character/balbus']));
        await listener.close();
      }
    });

    it('has the client’s feed connect again, which is when a copy is read afresh', async () => {
      const { world, player } = await table();
      const states: string[] = [];
      const feed = new Leyline({ url: player.api.url, token: player.api.secret })
        .world(world.id)
        .feed({ onState: (state) => states.push(state) });
      const heard = feed.next();
      await eventually(() => states.length > 0);
      await world.patch(pathOf(player), { characters: ['balbus'] });
      await eventually(() => expect(states).toEqual(['live', 'reconnecting', 'live']));
      await corrupt(world, 1, 'balbus');
      expect((await heard).value).toMatchObject({ stream: 'character/balbus' });
      await feed.return();
    });

    it('leaves its past commands the rights of their day', async () => {
      const { world, player } = await table('ra-ramses');
      const earlier = await corrupt(world, 1);
      await player.send('PerformCeremony', CEREMONY);
      await world.patch(pathOf(player), { characters: [] });
      expect(
        (await world.send('Retcon', { changes: [dropping(earlier)], reason: 'A slip' })).result.refused,
      ).toEqual([]);
    });

    it('has those rights noted for a command that release 0.1.0 journals', async () => {
      const { world, player } = await table('ra-ramses');
      const journal = (caller: string) =>
        rows(
          `INSERT INTO receipts (world, command_id, first_position, position, time, caller, name, body, result)
           SELECT key, gen_random_uuid(), 1, 0, 0, $2, 'Rest', '{}', '{}' FROM worlds WHERE id = $1 RETURNING plays`,
          world.id,
          caller,
        );
      expect(await journal(player.tokenId)).toEqual([{ plays: ['ra-ramses'] }]);
      expect(await journal((await world.as('judge')).tokenId)).toEqual([{ plays: null }]);
    });

    it.each([
      { role: 'judge' },
      { name: null },
      { labels: { 'a b': 'c' } },
      { expiresAt: '2030-01-01T00:00:00' },
      { expiresAt: '2030-02-30T00:00:00Z' },
      { expiresAt: '2030-06-30T23:59:60Z' },
      { expiresAt: 1_900_000_000 },
    ])('refuses %j', async (body) => {
      const world = await pair.one.api.createWorld();
      const answer = await world.request('PATCH', pathOf(await world.as('player')), { body });
      expect([await problem(answer), answer.body.errors[0].path]).toEqual([
        '400 invalid-request',
        expect.stringContaining(Object.keys(body)[0]),
      ]);
    });
  });

  it('is found only in its own world', async () => {
    const [player, elsewhere] = [
      await (await pair.one.api.createWorld()).as('player'),
      await pair.one.api.createWorld(),
    ];
    for (const [method, path, body] of [
      ['GET', ''],
      ['PATCH', '', { name: 'Mine' }],
      ['POST', '/rotate'],
    ] as const)
      expect(await problem(elsewhere.request(method, pathOf(player) + path, { body }))).toBe('404 not-found');
  });

  it('expires with its feeds and tickets, and can be put back in force', async () => {
    const { world, player } = await table();
    const [ticket, listener] = [await ticketFor(player), await Listener.open(player)];
    const expiresAt = new Date(Date.now() + 300).toISOString();
    expect(await world.patch(pathOf(player), { expiresAt })).toMatchObject({ expiresAt });
    await listener.ended;
    expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(expiresAt));
    expect(await problem(player.request('GET', ''))).toBe('401 unauthenticated');
    expect(await refusalOf(player, ticket)).toBe('401 unauthenticated');
    expect((await world.get('/tokens')).items).toMatchObject([{ expiresAt }]);
    await world.patch(pathOf(player), { expiresAt: null });
    await player.get();
  });

  it('is issued with an expiry, which must lie ahead', async () => {
    const world = await pair.one.api.createWorld();
    const issue = (expiresAt: string) =>
      world.request('POST', '/tokens', { body: { role: 'player', name: 'Ann', expiresAt } });
    expect((await issue('2999-01-01T02:00:00+02:00')).body.expiresAt).toBe('2999-01-01T00:00:00.000Z');
    expect(await problem(issue('2001-01-01T00:00:00Z'))).toBe('400 invalid-request');
  });

  describe('that is rotated', () => {
    it('keeps its id, rights and keys, and ends all that the old secret opened', async () => {
      const { world, player } = await table('ra-ramses');
      const headers = keyed();
      const first = await player.send('PerformCeremony', CEREMONY, headers);
      const [ticket, listener] = [await ticketFor(player), await Listener.open(player)];
      const { token, ...view } = await world.post(`${pathOf(player)}/rotate`);
      expect(view).toMatchObject({
        id: player.tokenId,
        characters: ['ra-ramses'],
        rotatedAt: expect.any(String),
      });

      await listener.ended;
      expect(await problem(player.request('GET', ''))).toBe('401 unauthenticated');
      expect(await refusalOf(player, ticket)).toBe('401 unauthenticated');
      const renewed = holding(player, token);
      expect((await renewed.send('PerformCeremony', CEREMONY, headers)).commandId).toBe(first.commandId);
      const again = await Listener.open(holding(player, null), await ticketFor(renewed));
      await corrupt(world, 1);
      await eventually(() => again.events.length > 0);
      await again.close();
    });

    it('gets one new secret, however often and wherever the request is sent', async () => {
      const { world, player } = await table();
      const headers = keyed();
      const replies = await Promise.all(
        [pair.one, pair.other, pair.one].map(({ api }) =>
          world.at(api).post(`${pathOf(player)}/rotate`, undefined, headers),
        ),
      );
      expect(replies).toEqual(Array(3).fill(replies[0]));
      await holding(player, replies[0].token).get();
    });

    it('by its own Judge lets the old secret repeat that request, and do nothing else', async () => {
      const world = await pair.one.api.createWorld();
      const [judge, other] = [await world.as('judge'), await world.as('judge')];
      const headers = keyed();
      const rotate = (whose: World, sent = headers) =>
        judge.request('POST', `${pathOf(whose)}/rotate`, { headers: sent });
      const { body } = await rotate(judge);
      expect((await rotate(judge)).body).toEqual(body);
      for (const asked of [
        rotate(judge, keyed()),
        rotate(other),
        judge.request('GET', '/tokens', { headers }),
      ])
        expect(await problem(asked)).toBe('401 unauthenticated');
      await world.post(`${pathOf(judge)}/rotate`);
      expect(await problem(rotate(judge))).toBe('401 unauthenticated');
    });
  });

  it('is found by its labels', async () => {
    const world = await pair.one.api.createWorld();
    const ids = [];
    for (const labels of [{ party: 'red', account: '1' }, { party: 'blue', account: 'a:b' }, {}])
      ids.push((await world.post('/tokens', { role: 'player', name: 'Ann', labels })).id);
    const found = async (query: string) => idsOf((await world.get(`/tokens?${query}`)).items);
    expect(await found('label=party:red')).toEqual([ids[0]]);
    expect(await found('label=party:red&label=party:blue')).toEqual([ids[0], ids[1]]);
    expect(await found('label=party:red,party:blue&label=account:a:b')).toEqual([ids[1]]);
    expect(await found('label=party:green')).toEqual([]);
  });

  it('once revoked can lose its name and labels from every table, and gain no right', async () => {
    const world = await pair.one.api.createWorld();
    const { tokens } = new Leyline({ url: world.api.url, token: OPERATOR_KEY }).world(world.id);
    const issue = () =>
      tokens.issue(
        { role: 'player', name: 'Canary One', labels: { mail: 'canary@two' } },
        { idempotencyKey: 'once' },
      );
    const { id } = await issue();
    await tokens.update(id, { name: 'Canary Three' });
    await tokens.rotate(id);
    const holders = async () => {
      const tables = await rows(
        'SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1',
      );
      const found = tables.map(
        ({ tablename }) =>
          `SELECT '${tablename}' AS id FROM ${tablename} AS row WHERE row::text ILIKE '%canary%'`,
      );
      return idsOf(await rows(`${found.join(' UNION ')} ORDER BY 1`));
    };
    expect(await holders()).toEqual(['keyed_replies', 'tokens']);

    await tokens.erase(id);
    expect(await holders()).toEqual([]);
    await expect(issue()).rejects.toMatchObject({ code: 'idempotency-key-reused' });
    await expect(tokens.update(id, { expiresAt: null })).rejects.toMatchObject({ code: 'invalid-request' });
    await expect(tokens.rotate(id)).rejects.toMatchObject({ code: 'not-found' });
    expect(await tokens.list().all()).toEqual([]);
    expect(await tokens.list({ revoked: true }).all()).toMatchObject([
      { id, name: '[erased]', revokedAt: expect.any(String) },
    ]);
  });
});
