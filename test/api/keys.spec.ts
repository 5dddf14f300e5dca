import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { Database } from '@leyline/store';
import { Logger } from '@nestjs/common';
import { startQuickPostgres, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { problem } from './answers.fixture.js';
import { Api, type Answer, type World } from './api.fixture.js';
import { campaign, corrupt } from './history.fixture.js';
import { serve, type Served } from './serve.fixture.js';

interface Creation {
  readonly path: string;
  readonly body: unknown;
  /** Another body for the same route. */
  readonly other: unknown;
}

const ANN = { role: 'player', name: 'Ann' };
const keyed = (key: string = randomUUID()) => ({ 'idempotency-key': key });

const CREATIONS: Record<string, (world: World) => Creation | Promise<Creation>> = {
  'a token': ({ id }) => ({ path: `/v1/worlds/${id}/tokens`, body: ANN, other: { ...ANN, role: 'judge' } }),
  'a world without an id': ({ id }) => ({
    path: '/v1/worlds',
    body: { name: id, ruleset: 'eldritch' },
    other: { name: id, ruleset: 'empress' },
  }),
  'a world with an id': ({ id }) => ({
    path: '/v1/worlds',
    body: { id: `${id}-new`, ruleset: 'eldritch' },
    other: { id: `${id}-other`, ruleset: 'eldritch' },
  }),
  'a fork': ({ id }) => ({
    path: `/v1/worlds/${id}/forks`,
    body: { id: `${id}-fork` },
    other: { id: `${id}-fork`, atPosition: 2 },
  }),
  async 'an import'(world) {
    // Blank lines make the upload longer than any buffer on its way.
    const exported = async () =>
      (await world.request('GET', '/history/export')).text + ' '.repeat(1000).concat('\n').repeat(500);
    const body = await exported();
    await corrupt(world, 1);
    return { path: `/v1/imports?id=${world.id}-copy`, body, other: await exported() };
  },
};

describeWith(['postgres'], 'an Idempotency-Key', () => {
  let postgres: Postgres;
  let instances: Served[];
  let world: World;

  beforeAll(async () => {
    postgres = await startQuickPostgres();
    instances = [await serve({ DATABASE_URL: postgres.url }), await serve({ DATABASE_URL: postgres.url })];
    world = await campaign(instances[0].api);
  });
  afterAll(async () => {
    await Promise.all(instances.map((each) => each.stop()));
    await postgres.stop();
  });

  const rows = (text: string) => instances[0].app.nest.get(Database).rows<any>(text);
  const made = async () => (await rows('SELECT FROM heads UNION ALL SELECT FROM tokens')).length;
  const told = ({ status, body }: Answer) => [status, body];

  it('is taken by every operation that stores what it creates', async () => {
    const { paths } = (await world.api.request('GET', '/openapi.json')).body;
    const keyless = Object.keys(paths).filter((path) => {
      const { responses = {}, parameters = [] } = paths[path].post ?? {};
      return responses[201] && !parameters.some(({ name }: any) => name === 'Idempotency-Key');
    });
    expect(keyless).toEqual(['/v1/worlds/{world}/history/feed/tickets']);
  });

  describe.each(Object.entries(CREATIONS))('on %s', (_, creation) => {
    const prepared = async () => {
      const { path, body, other } = await creation(await campaign(instances[0].api));
      const headers = keyed();
      const post = (on: number, sent = body) =>
        instances[on].api.request('POST', path, { body: sent, headers });
      return { post, other, before: await made() };
    };

    it('makes one, however often and wherever it is sent, and refuses another body', async () => {
      const { post, other, before } = await prepared();
      const [first, ...others] = await Promise.all([0, 1, 0, 1].map((on) => post(on)));
      expect(first.status).toBe(201);
      for (const again of [...others, await post(1)]) expect(told(again)).toEqual(told(first));
      expect(await problem(post(1, other))).toBe('409 idempotency-key-reused');
      expect(await made()).toBe(before + 1);
    });

    it('makes none if the key cannot be stored with it', async () => {
      const { post, before } = await prepared();
      const quiet = jest.spyOn(Logger.prototype, 'error').mockReturnValue();
      await rows('ALTER TABLE keyed_replies ADD CONSTRAINT closed CHECK (false) NOT VALID');
      const { status } = await post(0);
      await rows('ALTER TABLE keyed_replies DROP CONSTRAINT closed');
      quiet.mockRestore();
      expect([status, await made()]).toEqual([500, before]);
      expect((await post(0)).status).toBe(201);
    });
  });

  it('belongs to one caller in one world, and is not used up by a refusal', async () => {
    const headers = keyed();
    expect((await world.request('POST', '/forks', { body: { id: world.id }, headers })).status).toBe(409);
    const callers = [world, await world.as('judge'), await world.api.createWorld()];
    const tokens = await Promise.all(callers.map((each) => each.post('/tokens', ANN, headers)));
    expect(new Set(tokens.map(({ token }) => token)).size).toBe(3);
  });

  it('gives a token’s secret again, though the database holds neither that nor the key', async () => {
    const headers = keyed();
    await world.post('/tokens', ANN, headers);
    const { id, token } = await instances[1].api
      .world(world.id)
      .post('/tokens', { name: 'Ann', role: 'player' }, headers);
    expect((await new Api(world.api.url, token).request('GET', '/v1/caller')).body.id).toBe(id);
    const stored = JSON.stringify([await rows('TABLE tokens'), await rows('TABLE keyed_replies')]);
    expect([id, token.slice(4), headers['idempotency-key']].filter((text) => stored.includes(text))).toEqual([
      id,
    ]);
  });

  it('gives no secret that does not work, once the operator key has changed', async () => {
    const headers = keyed();
    const { id } = await world.post('/tokens', ANN, headers);
    const newKey = 'another-operator-key-of-the-tests';
    instances.push(await serve({ DATABASE_URL: postgres.url, LEYLINE_OPERATOR_KEY: newKey }));
    const rekeyed = new Api(instances[2].api.url, newKey).world(world.id);
    expect((await rekeyed.request('POST', '/tokens', { body: ANN, headers })).body).toMatchObject({
      status: 409,
      detail: expect.stringContaining(id),
    });
  });

  it('lets a revocation be repeated', async () => {
    const { id } = await world.post('/tokens', ANN);
    const revoke = async (key: string) =>
      (await world.request('DELETE', `/tokens/${id}`, { headers: keyed(key) })).status;
    expect([await revoke('one'), await revoke('one'), await revoke('another')]).toEqual([204, 204, 404]);
  });
});
