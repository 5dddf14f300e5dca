import { once } from 'node:events';
import { connect } from 'node:net';
import { describe, expect, it } from '@jest/globals';
import type { InjectOptions } from 'fastify';
import { pino } from 'pino';
import { readConfig } from '../config/config.js';
import { httpServer } from './server.js';

/** One request to a server of one route, with what it logged. */
async function ask(environment: NodeJS.ProcessEnv, request: InjectOptions) {
  const lines: string[] = [];
  const log = pino({ level: 'debug' }, { write: (line) => lines.push(line) });
  const fastify = httpServer(readConfig(environment), log).getInstance();
  fastify.post('/echo', { config: { declared: true } }, ({ ip }) => ({ ip }));
  const response = await fastify.inject({ method: 'POST', url: '/echo', ...request });
  await fastify.close();
  return { response, headers: response.headers, lines };
}

it('stops without waiting for a connection that was never used', async () => {
  const fastify = httpServer(readConfig({}), pino({ level: 'silent' })).getInstance();
  const { port } = new URL(await fastify.listen({ host: '127.0.0.1', port: 0 }));
  const unused = connect(Number(port), '127.0.0.1');
  await once(fastify.server, 'connection');
  await Promise.all([fastify.close(), once(unused, 'close')]);
  expect(unused.destroyed).toBe(true);
}, 10_000);

describe('CORS', () => {
  const GAME = 'https://game.example';
  const LISTED = { LEYLINE_CORS_ORIGINS: `https://other.example,${GAME}` };

  it.each([
    [{}, GAME, undefined],
    [LISTED, GAME, GAME],
    [LISTED, `${GAME}.example`, undefined],
    [{ LEYLINE_CORS_ORIGINS: '*' }, GAME, '*'],
  ])('with %j answers %s with %s', async (environment, origin, allowed) => {
    const { headers } = await ask(environment, { headers: { origin } });
    expect(headers['access-control-allow-origin']).toBe(allowed);
    expect(headers['access-control-allow-credentials']).toBeUndefined();
  });

  it('lets a page send the API’s headers', async () => {
    const wanted = 'authorization,idempotency-key,leyline-act-as';
    const { response, headers } = await ask(LISTED, {
      method: 'OPTIONS',
      headers: {
        origin: GAME,
        'access-control-request-method': 'DELETE',
        'access-control-request-headers': wanted,
      },
    });
    expect(response.statusCode).toBe(204);
    expect(headers['access-control-allow-headers']).toBe(wanted);
    expect(headers['access-control-allow-methods']).toContain('DELETE');
  });

  it.each(['Leyline-Position', 'Retry-After', 'Location'])('lets a page read %s', async (name) => {
    const { headers } = await ask(LISTED, { headers: { origin: GAME } });
    expect(headers['access-control-expose-headers']).toContain(name);
  });
});

it.each([
  [undefined, '10.0.0.1', '10.0.0.1'],
  ['10.0.0.0/8', '10.0.0.1', '203.0.113.7'],
  ['10.0.0.0/8', '192.0.2.1', '192.0.2.1'],
])('trusting %s, takes a request that %s forwards to be from %s', async (proxies, remoteAddress, ip) => {
  const headers = { 'x-forwarded-for': '198.51.100.9, 203.0.113.7' };
  const { lines } = await ask({ LEYLINE_TRUSTED_PROXIES: proxies }, { remoteAddress, headers });
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([{ ip, path: '/echo', status: 200 }]);
});

it('logs no credential, query or body', async () => {
  const request = { url: '/echo?a=hunter2', headers: { authorization: 'Bearer hunter2' }, body: '"hunter2"' };
  const { lines } = await ask({}, request);
  expect(lines).toEqual([expect.not.stringContaining('hunter2')]);
});
