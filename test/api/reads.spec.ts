import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { range } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';
import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { PEASANT, RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { idsOf, pagesOf, problem } from './answers.fixture.js';
import { OPERATOR_KEY, type Answer, type World } from './api.fixture.js';
import { BARROW, barrowWorld, CEREMONY, corrupt } from './barrow.fixture.js';
import { servedForAll } from './serve.fixture.js';

const served = servedForAll();
const get = (path: string) => served.api.request('GET', path);

describe('reads', () => {
  let world: World;

  beforeAll(async () => {
    world = await served.api.createWorld();
    for (const sheet of [
      { id: 'a', name: 'Zed', level: 10, corruption: 9, stigma: 9 },
      { id: 'b', name: 'émile', level: 9, corruption: 10 },
      { id: 'c', name: 'Fay', level: 9, corruption: 100 },
      { id: 'd', name: 'Ann', level: 2, alignment: 'lawful' },
    ]) {
      await world.send('CreateCharacter', { ...RA_RAMSES, ...sheet });
    }
    await world.send('CreatePlace', BARROW);
    for (const character of ['a', 'b', 'c']) await world.send('Reside', { character, place: 'barrow' });
    await world.send('LeavePlace', { character: 'b' });
    await world.send('DefineSpell', {
      id: 'own',
      name: 'Ann’s Hex',
      level: 1,
      shade: 'black',
      types: ['death'],
    });
  });

  it('show a character and a place', async () => {
    expect(await world.read('/characters/a')).toMatchObject({
      id: 'a',
      name: 'Zed',
      kind: 'ceremonialist',
      level: 10,
      alignment: 'chaotic',
      abilities: { str: 10, int: 10, wis: 16, dex: 10, con: 10, cha: 10 },
      traditions: ['chthonic'],
      implements: { chthonic: 4 },
      repertoire: expect.arrayContaining(['animate-dead']),
      stigma: 9,
      stigmaThreshold: 4,
      corruption: 9,
      weaknesses: {},
      residence: { place: 'barrow' },
    });
    expect((await world.read('/characters/b')).residence).toBeNull();
    expect(await world.read('/places/barrow')).toMatchObject({ id: 'barrow', kind: 'blighted', ...BARROW });
  });

  it.each([
    ['', 'abcd'],
    ['sort=-id', 'dcba'],
    ['sort=name', 'dbca'],
    ['sort=level', 'dbca'],
    ['sort=-level', 'acbd'],
    ['sort=-corruption', 'cbad'],
    ['place=barrow', 'ac'],
    ['place=nowhere', ''],
    ['alignment=LAWFUL', 'd'],
    ['minCorruption=10', 'bc'],
    ['minCorruption=-1', 'abcd'],
    ['stigmatized=true', 'a'],
    ['stigmatized=false&place=barrow', 'c'],
    ['minCorruption=10&sort=-corruption', 'cb'],
    ['alignment=chaotic&minCorruption=9&sort=name', 'bca'],
  ])('list ?%s as %j, in pages of any size', async (query, ids) => {
    for (const limit of [1, 3, 4]) {
      const pages = await pagesOf(world, `/characters?limit=${limit}&${query}`);
      expect(idsOf(pages.flat()).join('')).toBe(ids);
      expect(pages).toHaveLength(Math.max(1, Math.ceil(ids.length / limit)));
    }
  });

  it('list the book’s spells with the world’s own, 100 to a page by default', async () => {
    const pages = await pagesOf(world, '/spells?');
    expect(pages.map((page) => page.length)).toEqual([100, 100, 100, 52]);
    const wanted = pages
      .flat()
      .filter(({ level, shade, types }) => level === 1 && shade === 'black' && types.includes('death'));
    expect(idsOf(wanted)).toContain('own');
    expect((await world.read('/spells?level=1&shade=Black&type=death')).items).toEqual(wanted);
  });

  it.each([
    ['animate-dead', 'animate-dead'],
    ['Animate Dead', 'animate-dead'],
    ["ANN'S HEX", 'own'],
  ])('find the spell %s', async (name, id) => {
    expect(await world.read(`/spells/${encodeURIComponent(name)}`)).toMatchObject({ id });
  });

  it.each(['/characters/nobody', '/places/a', '/spells/none', '/dragons', '/dragons/a', '/jobs/a'])(
    'do not find %s',
    async (path) => {
      expect(await problem(world.request('GET', path))).toBe('404 not-found');
    },
  );

  it.each([
    'limit=0',
    'limit=1001',
    'limit=1.5',
    'limit=1&limit=2',
    'minPosition=-1',
    'minPosition=99999999999999999999',
    'after=%00',
    'colour=red',
    'constructor=1',
    '__proto__=1',
  ])('refuse ?%s on every list', async (query) => {
    const lists = ['/characters', '/tokens', '/history/events'].map(
      (path) => `/v1/worlds/${world.id}${path}`,
    );
    for (const path of [...lists, '/v1/worlds', '/v1/read-models']) {
      expect([path, await problem(get(`${path}?${query}`))]).toEqual([path, '400 invalid-request']);
    }
  });

  it.each(['sort=alignment', 'alignment=evil', 'stigmatized=1', 'minCorruption=1e3', 'sort=name&after=a'])(
    'refuse characters?%s',
    async (query) => {
      expect(await problem(world.request('GET', `/characters?${query}`))).toBe('400 invalid-request');
    },
  );

  it.each(['sort=name', 'sort=-level', 'sort=id'])(
    'refuse the cursor of another order with ?%s',
    async (sort) => {
      const { next } = await world.read('/characters?sort=level&limit=1');
      expect(await problem(world.request('GET', `/characters?${sort}&after=${next}`))).toBe(
        '400 invalid-request',
      );
    },
  );

  it('page the log by position, and filter it by stream and type', async () => {
    const log = await world.events();
    expect(log.map(({ position }) => position)).toEqual(range(1, (await world.get()).position));
    const read = async (query: string) => (await pagesOf(world, `/history/events?limit=2&${query}`)).flat();
    const ofB = log.filter(({ stream }) => stream === 'character/b');
    expect(await read('')).toEqual(log);
    expect(await read('stream=character/b')).toEqual(ofB);
    expect(ofB.map(({ version }) => version)).toEqual(range(1, ofB.length));
    expect(await read('type=ResidenceBegan')).toEqual(log.filter(({ type }) => type === 'ResidenceBegan'));
    expect(await read('stream=character/b&type=ResidenceEnded')).toEqual(ofB.slice(-1));
    expect(await read('stream=character/constructor')).toEqual([]);
    expect(await world.get('/history/events?after=9999999999')).toEqual({ items: [], next: null });
  });

  const READS = ['', '/characters', '/characters/a', '/spells/bane', '/history/events'];

  it.each([...READS, '/read-model'])('say their position, and wait for one to come: %j', async (path) => {
    const position = (await world.get()).position + 1;
    const waiting = world.request('GET', `${path}?minPosition=${position}`);
    await world.get('/places');
    await world.send('AdvanceTime', { by: 1 });
    const { status, headers } = await waiting;
    expect([status, headers.get('leyline-position')]).toEqual([200, String(position)]);
  });

  it('give up on a position that does not come', async () => {
    const answers = READS.map((path) => problem(world.request('GET', `${path}?minPosition=${2 ** 40}`)));
    expect(await Promise.all(answers)).toEqual(READS.map(() => '503 read-model-behind'));
  });
});

describe('bad input', () => {
  let world: World;
  beforeAll(async () => void (world = await barrowWorld(served.api)));

  const sheet = (more: string) =>
    `{"name": "X", "kind": "none", "level": 0, "alignment": "neutral", ${more}}`;
  const MIB = 2 ** 20;

  it.each<[string, string, unknown]>([
    ['NUL', 'CreateCharacter', { ...PEASANT, name: 'a\0' }],
    ['NUL in a key', 'CreateCharacter', { ...PEASANT, proficiencies: { 'a\0': 1 } }],
    ['a lone surrogate', 'AdjustCorruption', { ...corrupt('peasant'), reason: 'a\ud800' }],
    ['a lone surrogate in a key', 'CreateCharacter', { ...PEASANT, '\udc00': 1 }],
    ['deep lists', 'CreateCharacter', sheet(`"repertoire": ${'['.repeat(200_000)}${']'.repeat(200_000)}`)],
    ['deep objects', 'AdvanceTime', `${'{"by":'.repeat(100_000)}1${'}'.repeat(100_000)}`],
    ['__proto__', 'CreateCharacter', sheet('"__proto__": {"level": 3}')],
    ['a nested __proto__', 'CreateCharacter', sheet('"abilities": {"__proto__": {"wis": 18}}')],
    ['constructor', 'CreateCharacter', sheet('"constructor": {"prototype": {}}')],
    ['__proto__ as an id', 'CreateCharacter', { ...PEASANT, id: '__proto__' }],
    ['a 21 on a d20', 'PerformCeremony', { ...CEREMONY, rolls: { ceremony: [21] } }],
    ['an unknown purpose', 'PerformCeremony', { ...CEREMONY, rolls: { luck: [1] } }],
    ['dice where none are rolled', 'AdvanceTime', { by: 1, rolls: { yearly: [1] } }],
    ['a billion years', 'AdvanceTime', { by: { years: 1e9 } }],
    ['an infinity', 'AdvanceTime', '{"by": 1e999}'],
    ['a number past 2^53', 'AdvanceTime', '{"to": 9007199254740993}'],
    ['time backwards', 'AdvanceTime', { by: { days: -1 } }],
    ['too many points', 'AdjustCorruption', corrupt('peasant', 10_001)],
    ['no body', 'AdvanceTime', ''],
    ['null', 'AdvanceTime', 'null'],
    ['a list', 'AdvanceTime', '[]'],
    ['broken JSON', 'AdvanceTime', '{"by": 1'],
    ['a form', 'AdvanceTime', 'by=1'],
    ['bytes that are not UTF-8', 'CreatePlace', Buffer.from('{"name": "\xe9", "area": 1}', 'latin1')],
  ])('gets 400, and records nothing: %s', async (_, name, body) => {
    const before = await world.get();
    expect(await problem(world.attempt(name, body))).toBe('400 invalid-request');
    expect(await world.get()).toEqual(before);
  });

  it('is never a fault of the server, in any field of any command', async () => {
    const { commands } = (await get('/v1/rulesets/eldritch')).body;
    const scratch = await barrowWorld(served.api);
    for (const { name, schema } of commands) {
      for (const value of ['constructor', -1, [[]], { constructor: null }]) {
        const body = Object.fromEntries(Object.keys(schema.properties).map((key) => [key, value]));
        const { status } = await scratch.attempt(name, body);
        expect({ name, body, failed: status >= 500 }).toEqual({ name, body, failed: false });
      }
    }
  });

  it('does not include `constructor` as an id', async () => {
    const odd = await served.api.createWorld({ id: 'constructor' });
    const id = 'constructor';
    expect(await problem(odd.request('GET', `/characters/${id}`))).toBe('404 not-found');
    await odd.send('DefineSpell', { id, name: '__proto__', level: 1, shade: 'white', types: [] });
    await odd.send('CreateCharacter', { ...RA_RAMSES, id, repertoire: [id], proficiencies: { [id]: 1 } });
    await odd.send('CreatePlace', { ...BARROW, id });
    const player = await odd.as('player', id);
    await player.send('Reside', { character: id, place: id }, { 'idempotency-key': '__proto__' });
    await player.send('PerformCeremony', { character: id, spell: id });
    const { result } = await odd.send('AdvanceTime', { by: { months: 1 } });
    expect(Object.entries(result.digest.changes.characters)).toMatchObject([[id, { corruptionGained: 1 }]]);
    expect((await player.read(`/characters?place=${id}`)).items).toMatchObject([{ id, repertoire: [id] }]);
  });

  it('does not include a name that is markup, SQL or 200 emoji', async () => {
    for (const name of [`<script>'); DROP TABLE events; --"\\`, '🎲'.repeat(200), 'ﷺ'.repeat(200)]) {
      const { result } = await world.send('DefineSpell', { name, level: 1, shade: 'white', types: [] });
      expect((await world.read(`/spells/${result.id}`)).name).toBe(name);
    }
    const names = (await pagesOf(world, '/spells?sort=-name&level=1&shade=white&limit=1')).flat();
    expect(names).toHaveLength((await world.read('/spells?level=1&shade=white')).items.length);
  });

  it.each([
    'application/json; charset=utf-16',
    'application/x-www-form-urlencoded',
    'text/plain',
    'multipart/form-data; boundary=x',
    'application/x-ndjson',
    'json',
    '',
  ])('does not include the content type %j on a body that is JSON', async (type) => {
    expect((await world.attempt('AdvanceTime', { by: 1 }, { 'content-type': type })).status).toBe(200);
  });

  it('is a body of more than 1 MiB', async () => {
    expect((await world.attempt('AdvanceTime', '{"by": 1}'.padEnd(MIB))).status).toBe(200);
    expect(await problem(world.attempt('AdvanceTime', '{"by": 1}'.padEnd(MIB + 1)))).toBe('413 too-large');
  });

  it.each([
    ['404 not-found', 'GET', '/nowhere'],
    ['404 not-found', 'PUT', '/v1/worlds'],
    ['404 not-found', 'GET', '/v1/worlds/'],
    ['404 not-found', 'GET', '/v1/worlds//characters'],
    ['404 not-found', 'GET', '/v1/worlds/__proto__'],
    ['404 not-found', 'GET', '/v1/rulesets/constructor'],
    ['404 not-found', 'GET', '/v1/rulesets/%00'],
    ['404 not-found', 'GET', '~/constructor'],
    ['404 not-found', 'GET', '~/characters/a%2Fb'],
    ['404 not-found', 'GET', '~/spells/%F0%9F%8E%B2'],
    ['404 not-found', 'GET', '~/commands/AdvanceTime'],
    ['404 not-found', 'POST', '~/commands/constructor'],
    ['404 not-found', 'POST', '~/commands/__proto__'],
    ['404 not-found', 'DELETE', "~/tokens/'"],
    ['400 invalid-request', 'GET', '/v1/worlds/%00'],
    ['400 invalid-request', 'GET', '~/spells/a%00'],
    ['400 invalid-request', 'GET', '~/spells/%ED%A0%80'],
    ['400 invalid-request', 'GET', '~/spells/%'],
    ['400 invalid-request', 'GET', '~/history/events?stream=%00'],
    ['400 invalid-request', 'GET', '~/spells/*3000'],
    ['413 too-large', 'GET', '~/spells/*20000'],
  ])('gets %s for %s %s', async (expected, method, path) => {
    const url = path
      .replace('~', `/v1/worlds/${world.id}`)
      .replace(/\*(\d+)/, (_, n) => 'x'.repeat(Number(n)));
    expect(await problem(served.api.request(method, url))).toBe(expected);
  });

  async function raw(request: string): Promise<Answer> {
    const { port, hostname } = new URL(served.api.url);
    const socket = connect(Number(port), hostname);
    socket.write(request);
    const [head, body] = (await text(socket)).split('\r\n\r\n');
    const [statusLine, ...lines] = head.split('\r\n');
    const headers = new Headers(lines.map((line) => line.split(/: (.*)/, 2) as [string, string]));
    return { status: Number(statusLine.split(' ')[1]), headers, text: body, body: JSON.parse(body) };
  }

  it('gets a problem document even if it is not HTTP', async () => {
    expect(await problem(raw('Hello there\r\n\r\n'))).toBe('400 invalid-request');
  });

  it('is refused for the size that it announces, before it is sent', async () => {
    const head = `Host: leyline\r\nAuthorization: Bearer ${OPERATOR_KEY}\r\nContent-Length: ${2 ** 40}`;
    expect(await problem(raw(`POST /v1/worlds HTTP/1.1\r\n${head}\r\n\r\n`))).toBe('413 too-large');
  });
});

describe('the API’s description', () => {
  let document: any;
  const ajv = new Ajv2020({ strict: false, validateFormats: false, code: { optimize: false } });

  beforeAll(async () => {
    document = (await get('/openapi.json')).body;
    ajv.addSchema(document, 'api');
  });

  function expectToFit(value: unknown, ...keys: (string | number)[]): void {
    const pointer = keys.map((key) => encodeURIComponent(String(key).replaceAll('/', '~1'))).join('/');
    ajv.validate(`api#/${pointer}`, value);
    expect([keys, ajv.errors]).toEqual([keys, null]);
  }

  /** With what each reference to a shared part stands for. */
  function fieldsOf({ properties, $defs }: any): unknown {
    const text = JSON.stringify(properties, (_, value) => {
      if (typeof value?.$ref !== 'string') return value;
      const { $ref, ...rest } = value;
      return { ...($defs ?? document.components.schemas)[$ref.split('/').at(-1)], ...rest };
    });
    return JSON.parse(text);
  }

  it('states the parts of a spell’s effects once, and so stays small', async () => {
    expect(JSON.stringify(document).length).toBeLessThan(3_000_000);
    expect(JSON.stringify((await get('/v1/rulesets/eldritch')).body).length).toBeLessThan(2_000_000);
  });

  it('is valid OpenAPI 3.1, of valid JSON Schemas, with an id for each operation', async () => {
    expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
    const schemas = Object.entries<object>(document.components.schemas);
    expect(schemas.filter(([, schema]) => !ajv.validateSchema(schema)).map(([name]) => name)).toEqual([]);
    const ids = Object.values<any>(document.paths)
      .flatMap(Object.values)
      .map((each) => each.operationId);
    expect(new Set(ids).size).toBe(ids.length);
  });

  it.each([...RULESETS.keys()])('has each command, event and table of %s', async (id) => {
    expect(idsOf((await get('/v1/rulesets')).body.items)).toContain(id);
    const { commands, events, tables } = (await get(`/v1/rulesets/${id}`)).body;
    const { schemas } = document.components;
    expect(commands.map(({ name }: any) => name)).toEqual([...RULESETS.get(id)!.commands.keys()]);
    for (const { name, role, schema } of commands) {
      expect(['judge', 'player']).toContain(role);
      expect(fieldsOf(schemas[`${id}.commands.${name}`])).toEqual(fieldsOf(schema));
      expect(document.paths).toHaveProperty([`/v1/worlds/{world}/commands/${name}`, 'post']);
    }
    for (const { type, schema } of events) {
      expect(fieldsOf(schemas[`${id}.events.${type}`])).toEqual(fieldsOf(schema));
    }
    for (const { provenance, source, rows } of tables) {
      expect(['printed', 'derived', 'public', 'house']).toContain(provenance);
      expect(source.length * rows.length).toBeGreaterThan(0);
    }
  });

  it('pages the rulesets as any list', async () => {
    const [first, ...others] = [...RULESETS.keys()].sort();
    const { items, next } = (await get('/v1/rulesets?limit=1')).body;
    expect([idsOf(items), idsOf((await get(`/v1/rulesets?after=${next}`)).body.items)]).toEqual([
      [first],
      others,
    ]);
  });

  it.each(['judge', 'player'] as const)('fits what a %s is really told', async (role) => {
    const operator = await barrowWorld(served.api);
    await operator.send('CreatePlace', { ...BARROW, name: 'Oubliette', hidden: true });
    await operator.send('Reside', { character: 'ra-ramses', place: 'oubliette' });
    await operator.send('DecreePower', { place: 'barrow', reason: 'A plot' });
    await operator.send('UpdateCharacter', { character: 'ra-ramses', level: 10, reason: 'A plot' });
    await operator.send('AdvanceTime', { by: { years: 2 } });
    const world = await operator.as(role, 'ra-ramses');
    const JSON_BODY = ['content', 'application/json', 'schema'];
    const answerOf = (method: string, path: string) => [
      'paths',
      `/v1/worlds/{world}${path}`,
      method,
      'responses',
      200,
      ...JSON_BODY,
    ];

    for (const [name, body] of [
      ['PerformCeremony', CEREMONY],
      ['LeavePlace', { character: 'ra-ramses' }],
    ] as const) {
      expectToFit(body, 'components', 'schemas', `eldritch.commands.${name}`);
      expectToFit(await world.send(name, body), ...answerOf('post', `/commands/${name}`));
    }
    for (const path of ['', '/characters', '/places', '/spells', '/history/events']) {
      expectToFit(await world.read(path), ...answerOf('get', path));
    }
    for (const { type, data } of await world.events()) {
      expectToFit(data, 'components', 'schemas', `eldritch.events.${type}`);
    }
    expectToFit((await world.attempt('Reside')).body, 'components', 'schemas', 'Problem');
  });
});
