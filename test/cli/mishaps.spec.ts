import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { DEFAULT_CALENDAR, dateAt } from '@leyline/kernel';
import { claimPort, eventually, tempFolder } from '../services/index.js';
import { Cli, jsonLines } from './leyline.fixture.js';

// What a sound server will not do on cue, a stand-in does.

type Route = object | ((response: ServerResponse, request: IncomingMessage) => unknown);

const W = '/v1/worlds/w';
const HOSTILE = 'A\x1b]0;title\x07\x1b[2J\x9b31m\r\u202eZ';
// eslint-disable-next-line no-control-regex
const OBEYED = /[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]/;
const WORLD = {
  id: 'w',
  name: 'W',
  ruleset: 'r',
  calendar: DEFAULT_CALENDAR,
  position: 1,
  date: dateAt(0, DEFAULT_CALENDAR),
};
const RULESET = {
  id: 'r',
  events: [],
  commands: [
    { name: 'Shout', result: {}, schema: { type: 'object' } },
    { name: 'AdvanceTime', result: {}, schema: { type: 'object', properties: { by: { type: 'integer' } } } },
  ],
  collections: [
    { path: 'things', kind: 'thing', gauges: [], schema: { properties: { id: {}, name: {}, n: {} } } },
  ],
};
const HEADER = '{"format":"leyline-export","version":1,"world":{"name":"\\"events\\":1"},"events":2}\n';

let routes: Record<string, Route>;
let heard: IncomingMessage[];
let cli: Cli;

const answer = (response: ServerResponse, body: object) => response.end(JSON.stringify(body));
const server = createServer((request, response) => {
  heard.push(request);
  const route = routes[request.url.replace(/\?.*/, '')];
  if (typeof route === 'function') route(response, request);
  else answer(response, route);
});

function problem(status: number, code: string, detail: string): Route {
  return (response) =>
    answer(response.writeHead(status, { 'content-type': 'application/problem+json' }), {
      status,
      code,
      detail,
    });
}

beforeAll(async () => once(server.listen((await claimPort()).port, '127.0.0.1'), 'listening'));
afterAll(() => void server.close().closeAllConnections());
beforeEach(() => {
  routes = { [W]: WORLD, '/v1/rulesets/r': RULESET, '/v1/caller': { role: 'operator' } };
  heard = [];
  const { port } = server.address() as { port: number };
  cli = new Cli(tempFolder().path, { PORT: String(port), LEYLINE_TOKEN: 'secret', LEYLINE_WORLD: 'w' });
});

describe('users’ text', () => {
  beforeEach(() => {
    const thing = { id: 'a', name: HOSTILE, [HOSTILE]: [{ [HOSTILE]: HOSTILE }] };
    Object.assign(routes, {
      [`${W}/things`]: { items: [thing], next: null },
      [`${W}/things/a`]: thing,
      [`${W}/things/gone`]: problem(404, 'not-found', HOSTILE),
      [`${W}/history/events`]: { items: [{ position: 1, time: 0, sentence: HOSTILE }], next: null },
      [`${W}/history/chronicle`]: (response) => response.end(`# ${HOSTILE}\n`),
      [`${W}/roster`]: (response) => response.end(`name\r\n${HOSTILE}\r\n`),
    });
  });

  it.each([
    'list things',
    'show thing a',
    'show thing gone',
    'history',
    'chronicle',
    'roster export',
    HOSTILE,
  ])('cannot command the terminal through %j', async (args) => {
    const { out, err } = await cli.atTerminal().run(args);
    expect(out + err).toContain('A\\u001b]0;title\\u0007');
    expect(out + err).not.toMatch(OBEYED);
  });

  it('nor through JSON, which keeps its meaning', async () => {
    const json = await cli.text('--json show thing a');
    expect(json).not.toMatch(OBEYED);
    expect(JSON.parse(json).name).toBe(HOSTILE);
  });

  it('lines up in any script, across pages', async () => {
    routes[`${W}/things`] = (response, { url }) =>
      answer(
        response,
        url.includes('after')
          ? { items: [{ id: 'c', name: 'e\u0301', n: 3 }], next: null }
          : { items: [{ id: 'a', name: '陰陽師', n: 1 }], next: 'a' },
      );
    expect(await cli.text('list things')).toBe('ID  NAME    N\na   陰陽師  1\nc   e\u0301       3\n');
  });
});

describe('an export', () => {
  const EXPORT = `${W}/history/export`;
  const earlier = () => readFileSync(join(cli.folder, 'w.ndjson'), 'utf8');
  beforeEach(() => writeFileSync(join(cli.folder, 'w.ndjson'), 'earlier'));

  it('replaces a file only when told to', async () => {
    routes[EXPORT] = (response) => response.end(`${HEADER}{}\n{}\n`);
    expect([(await cli.run('export')).code, earlier()]).toEqual([2, 'earlier']);
    expect([await cli.json('export --force'), earlier()]).toEqual([
      { file: 'w.ndjson', events: 2 },
      `${HEADER}{}\n{}\n`,
    ]);
  });

  it.each<[string, Route]>([
    ['breaks off', (response) => response.write(`${HEADER}{}\n`, () => response.destroy())],
    ['ends early without a sign', (response) => response.end(`${HEADER}{}\n`)],
    ['ends before its journal does', (response) => response.end('{"version":2,"events":1}\n{}\n{}\n')],
    ['is empty', (response) => response.end()],
  ])('that %s leaves no half file, and the earlier one whole', async (_, route) => {
    routes[EXPORT] = route;
    expect((await cli.run('export --force')).code).toBe(6);
    expect([readdirSync(cli.folder), earlier()]).toEqual([['w.ndjson'], 'earlier']);
  });

  it('that is interrupted leaves none either', async () => {
    routes[EXPORT] = (response) => response.write(HEADER);
    const { child, ended } = cli.start('export new.ndjson');
    await eventually(() => heard.some(({ url }) => url === EXPORT));
    expect(readdirSync(cli.folder)).toHaveLength(2);
    child.kill('SIGINT');
    expect([(await ended).code, readdirSync(cli.folder)]).toEqual([130, ['w.ndjson']]);
  });
});

describe('a closed pipe', () => {
  it('ends an endless list quietly', async () => {
    routes[`${W}/things`] = { items: [{ id: 'a' }], next: 'a' };
    const { child, ended } = cli.start('list things');
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await ended).toMatchObject({ code: 0, err: '' });
  });

  it('does not turn a failed check into a pass', async () => {
    routes[`${W}/history/verify`] = {
      ok: false,
      events: 1,
      dice: 0,
      problems: [{ code: 'false-die', detail: 'No.' }],
    };
    const { child, ended } = cli.start('verify');
    child.stdout.destroy();
    expect(await ended).toMatchObject({ code: 7, err: '' });
  });
});

describe('a long advance', () => {
  const job = { id: 'j', state: 'running', progress: 0.5, eventCount: 70 };
  const digest = { changes: {}, totals: {}, complete: true };

  it('draws a bar at a terminal, and takes it away before the digest', async () => {
    const replies = [
      { job },
      { commandId: 'j', position: 9, result: { from: 0, to: 60, eventCount: 99, digest } },
    ];
    routes[`${W}/commands/AdvanceTime`] = (response) => answer(response, replies.shift());
    routes[`${W}/jobs/j`] = { ...job, state: 'done', progress: 1 };
    const { code, out, err } = await cli.atTerminal().run('advance 60');
    expect(err).toContain(`Advancing ${'█'.repeat(12)}${'░'.repeat(12)} 50% 70 events`);
    expect([code, err.slice(-4)]).toEqual([0, '\r\x1b[K']);
    expect(out).toMatch(/^Advanced 1 minute, to 1-01-01 00:01:00: 99 events\./);
  });

  it('says, when interrupted, that it goes on', async () => {
    Object.assign(routes, { [`${W}/commands/AdvanceTime`]: { job }, [`${W}/jobs/j`]: job });
    const { child, ended } = cli.start('advance 60');
    await eventually(() => heard.some(({ url }) => url.endsWith('/jobs/j')));
    child.kill('SIGINT');
    expect(await ended).toEqual({
      code: 130,
      out: '',
      err: expect.stringMatching(/^leyline: .*CancelAdvance/),
    });
  });
});

describe('the connection', () => {
  it('names the key of a command whose fate is unknown, having retried under it', async () => {
    routes[`${W}/commands/Shout`] = (response) => response.destroy();
    const { code, err } = await cli.run('send Shout --retries 1');
    const keys = heard.flatMap(({ headers }) => headers['idempotency-key'] ?? []);
    expect([code, keys]).toEqual([6, [keys[0], keys[0]]]);
    expect(err).toContain(`--idempotency-key ${keys[0]}`);
  });

  it('does not fail a recorded command for want of its sentences', async () => {
    routes[`${W}/commands/Shout`] = {
      commandId: 'c',
      position: 2,
      result: {},
      events: [{ position: 2, type: 'Shouted' }],
    };
    routes[`${W}/history/events`] = problem(503, 'unavailable', 'Down.');
    expect(await cli.text('send Shout --retries 0')).toBe('Shouted\n\nCommand c, at position 2.\n');
  });

  it('prefers the flag to each variable, and those to the data folder', async () => {
    mkdirSync(join(cli.folder, 'data'));
    writeFileSync(join(cli.folder, 'data/operator.key'), 'file\n');
    const keyed = cli.with({ LEYLINE_OPERATOR_KEY: 'key', LEYLINE_DATA_DIR: 'data' });
    await keyed.text('whoami --token flag');
    await keyed.text('whoami');
    await keyed.with({ LEYLINE_TOKEN: '' }).text('whoami');
    await keyed.with({ LEYLINE_TOKEN: '', LEYLINE_OPERATOR_KEY: '' }).text('whoami');
    expect(heard.map(({ headers }) => headers.authorization.slice(7))).toEqual([
      'flag',
      'secret',
      'key',
      'file',
    ]);
  });

  it('keeps the data folder’s key from an address that is not plainly local', async () => {
    mkdirSync(join(cli.folder, '.leyline'));
    writeFileSync(join(cli.folder, '.leyline/operator.key'), 'file\n');
    // Another spelling of the stand-in's own address, so that a leak would be heard.
    const { port } = server.address() as { port: number };
    const { code } = await cli
      .with({ LEYLINE_TOKEN: '' })
      .run(`whoami --url http://[::ffff:127.0.0.1]:${port}`);
    expect([code, heard]).toEqual([5, []]);
  });

  it('repeats no secret that was mistyped', async () => {
    const { code, err } = await cli.run('--json whoami --tokn=hush');
    expect([code, jsonLines(err)[0].code, err.includes('hush')]).toEqual([2, 'invalid-request', false]);
  });
});

describe('starting', () => {
  it('loads neither the server nor the rules, and documents every command and exit code', async () => {
    const hook = join(cli.folder, 'hook.mjs');
    writeFileSync(
      hook,
      `import { appendFileSync } from 'node:fs';
       import { register } from 'node:module';
       import { isMainThread } from 'node:worker_threads';
       if (isMainThread) register(import.meta.url);
       export const load = (url, context, next) => (appendFileSync('loaded', url + '\\n'), next(url, context));`,
    );
    const help = await cli.with({ NODE_OPTIONS: `--import=${hook}` }).text('--help');
    const loaded = readFileSync(join(cli.folder, 'loaded'), 'utf8');
    expect(loaded).toContain('commander');
    // Of the store it takes only the syncing of folders, for an export.
    expect(loaded).not.toMatch(
      /nestjs|typebox|class-validator|undici|standalone|libs\/(rulesets|store\/(?!files\.js))/,
    );

    const manual = readFileSync('docs/cli.md', 'utf8');
    const commands = [...help.matchAll(/^ {2}(?!leyline|help)([a-z-]*[a-z]) /gm)].map(([, name]) => name);
    const codes = [...help.matchAll(/^ {2}(\d+) /gm)].map(([, code]) => code);
    expect([commands, codes]).toEqual([
      expect.arrayContaining(['serve', 'rebuild']),
      expect.arrayContaining(['130']),
    ]);
    expect(commands.filter((name) => !name.startsWith('-') && !manual.includes(`\`${name}`))).toEqual([]);
    expect(codes.filter((code) => !manual.includes(`| ${code} `))).toEqual([]);
  });
});
