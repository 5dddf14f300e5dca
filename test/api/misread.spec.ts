import { request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { RULESETS } from '@leyline/rulesets';
import { eventually } from '../services/index.js';
import { idsOf, pagesOf, problem } from './answers.fixture.js';
import { OPERATOR_KEY, type Answer, type World } from './api.fixture.js';
import { campaign, corrupt, Listener } from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const rulesets = [...RULESETS.values()];
const served = servedOnAnyDatabase();
let world: World;
let operations: { method: string; path: string; query: any[]; hasBody: boolean }[];

beforeAll(async () => {
  const { api } = served;
  world = await campaign(api);
  await corrupt(world, 1);
  const worlds = await Promise.all(rulesets.map(({ id }) => api.createWorld({ ruleset: id })));
  const { paths } = (await api.request('GET', '/openapi.json')).body;
  operations = Object.entries<any>(paths).flatMap(([template, methods]) => {
    const segment = template.split('/')[4];
    const keeper = rulesets.findIndex(({ readables }) =>
      readables.some(({ collection }) => collection.path === segment),
    );
    return Object.entries<any>(methods).map(([method, { parameters, requestBody }]) => ({
      method: method.toUpperCase(),
      path: template.replace('{world}', worlds[Math.max(0, keeper)].id).replace('{id}', 'x'),
      query: parameters.filter((parameter: any) => parameter.in === 'query'),
      hasBody: requestBody !== undefined,
    }));
  });
});

/** What a 400 names, or else its status. */
async function named(asked: Promise<Answer>): Promise<unknown> {
  const { status, body } = await asked;
  return status === 400 ? body.errors[0].path : status;
}

/** For what `fetch` will not send. */
async function namedByHand(
  method: string,
  path: string,
  headers: Record<string, string | string[]>,
  body: string,
) {
  const all = { authorization: `Bearer ${OPERATOR_KEY}`, 'content-length': body.length, ...headers };
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    request(`${served.api.url}/v1/worlds/${world.id}${path}`, { method, headers: all }, resolve)
      .on('error', reject)
      .end(body),
  );
  const answer: any = await json(response);
  return response.statusCode === 400 ? answer.errors[0].path : response.statusCode;
}

describe('every operation of the API’s description', () => {
  it('refuses a query parameter that it does not take', async () => {
    expect(operations.length).toBeGreaterThan(100);
    const undescribed = [
      { method: 'GET', path: '/openapi.json' },
      { method: 'POST', path: '/console/sign-in' },
    ];
    for (const { method, path } of [...operations, ...undescribed])
      expect([path, await named(served.api.request(method, `${path}?dryrun=true`))]).toEqual([
        path,
        'dryrun',
      ]);
  });

  it('refuses twice a parameter that takes one value', async () => {
    for (const { method, path, query } of operations) {
      for (const { name } of query.filter(({ schema }) => schema.type !== 'array'))
        expect([path, await named(served.api.request(method, `${path}?${name}=1&${name}=1`))]).toEqual([
          path,
          name,
        ]);
    }
  });

  it('refuses a body that it does not read', async () => {
    const bodiless = operations.filter(({ method, hasBody }) => method !== 'GET' && !hasBody);
    expect(bodiless.length).toBeGreaterThan(3);
    for (const { method, path, query } of bodiless) {
      const required = query.flatMap(({ name, required }) => (required ? `${name}=x` : [])).join('&');
      const asked = served.api.request(method, `${path}?${required}`, { body: { dryRun: true } });
      expect([path, await named(asked)]).toEqual([path, 'dryRun']);
    }
    expect(await namedByHand('GET', '/history/events', {}, '{"after": 3}')).toBe('');
  });
});

describe('a request that would be misread writes nothing:', () => {
  const advance = (query: string, body: unknown, headers?: Record<string, string>) =>
    world.request('POST', `/commands/AdvanceTime${query}`, { body, headers });

  it.each<[string, () => Promise<Answer>]>([
    ['preview', () => advance('?preview=true', { by: 1 })],
    ['dryRun', () => advance('?dryRun', { by: 1 })],
    ['atPosition', () => world.request('POST', '/forks?atPosition=5', { body: { id: 'misread' } })],
    ['dryRun', () => world.request('POST', '/roster?dryRun=', { body: 'name,level\nAnn,1' })],
    ['by', () => advance('', '{"by": 1, "b\\u0079": 2}')],
    ['by.days', () => advance('', '{"by": {"days": 1, "days": 100}}')],
    ['by.day', () => advance('', { by: { hours: 1, day: 1 } })],
    ['Idempotency-Key', () => advance('', { by: 1 }, { 'idempotency-key': '' })],
    ['x-idempotency-key', () => advance('', { by: 1 }, { 'x-idempotency-key': 'k' })],
    ['leyline-actas', () => advance('', { by: 1 }, { 'leyline-actas': 'someone' })],
    ['if-match', () => advance('', { by: 1 }, { 'if-match': '"5"' })],
    ['content-encoding', () => advance('', gzipSync('{"by": 1}'), { 'content-encoding': 'gzip' })],
    ['tick', () => world.attempt('SetClock', { schedule: { cron: '0 0 * * *', by: 1 }, tick: 60 })],
    ['catchUp', () => world.attempt('SetClock', { paused: true, catchUp: 60 })],
  ])('%s', async (fault, ask) => {
    const before = (await served.api.request('GET', '/v1/worlds')).body;
    expect(await named(ask())).toBe(fault);
    expect((await served.api.request('GET', '/v1/worlds')).body).toEqual(before);
  });

  it('two idempotency keys', async () => {
    const headers = { 'Idempotency-Key': ['a', 'b'] };
    expect(await namedByHand('POST', '/commands/AdvanceTime', headers, '{"by": 1}')).toBe('idempotency-key');
  });

  it('a roster inside a form', async () => {
    const fields = new FormData();
    fields.set('file', new Blob(['name,level\nAnn,1']));
    const form = new Response(fields);
    const asking = {
      body: await form.text(),
      headers: { 'content-type': form.headers.get('content-type')! },
    };
    expect(await problem(world.request('POST', '/roster', asking))).toBe('400 invalid-request');
  });

  it('a column, at any depth, that a table does not have', () => {
    const open = (schema: any, path: string): string[] =>
      typeof schema !== 'object' || schema === null
        ? []
        : [
            ...(schema.type === 'object' && schema.properties && schema.additionalProperties !== false
              ? [path]
              : []),
            ...Object.entries(schema).flatMap(([key, part]) => open(part, `${path}.${key}`)),
          ];
    expect(
      rulesets.flatMap(({ tables }) => [...tables.values()].flatMap(({ id, row }) => open(row, id))),
    ).toEqual([]);
  });
});

describe('a filter', () => {
  it.each([
    ['type', '/history/events?type=CorruptionGaind'],
    ['type', '/history/events?type=CorruptionGained,Nothing'],
    ['type', '/history/events?type='],
    ['type', '/history/feed?type=corruptiongained'],
    ['stream', '/history/events?stream=characters/balbus'],
    ['stream', '/history/events?stream=character'],
    ['stream', '/history/events?stream=character/Balbus'],
    ['stream', '/history/feed?stream=world/x'],
    ['stream', '/history/feed?stream='],
    ['alignment.1', '/characters?alignment=lawful,evil'],
    ['sort', '/characters?sort=height'],
    ['title', '/characters?title=wizard'],
  ])('is refused for its %s in %s', async (fault, path) => {
    expect(await named(world.request('GET', path))).toBe(fault);
  });

  it.each(['type=PlaceCreated,CorruptionGained', 'type=PlaceCreated&type=CorruptionGained'])(
    'gives either type of event for %s',
    async (query) => {
      const { items } = await world.get(`/history/events?${query}`);
      expect(items.map(({ type }: any) => type)).toEqual(['PlaceCreated', 'CorruptionGained']);
      const feed = await Listener.open(world, `?after=0&${query}`);
      await eventually(() => expect(feed.events).toEqual(items));
      await feed.close();
    },
  );

  it.each(['', '&sort=-level', '&level=1'])('gives a spell of either type once, with %j', async (rest) => {
    const all = (await pagesOf(world, `/spells?limit=1000${rest}`)).flat();
    const wanted = all.find(({ types }) => types.length > 1).types;
    const either = idsOf(all.filter(({ types }) => types.some((type: string) => wanted.includes(type))));
    for (const query of [wanted.join(','), wanted.join('&type=')])
      expect(idsOf((await pagesOf(world, `/spells?limit=7&type=${query}${rest}`)).flat())).toEqual(either);
  });
});

it('still shows the API’s page to a link that has gained a parameter', async () => {
  expect((await served.api.request('GET', '/docs?utm_source=forum')).status).toBe(200);
});
