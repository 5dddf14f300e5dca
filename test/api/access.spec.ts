import { beforeAll, describe, expect, it } from '@jest/globals';
import { Database } from '@leyline/store';
import { PEASANT, RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { idsOf, pagesOf, problem } from './answers.fixture.js';
import { Api, OPERATOR_KEY, type World } from './api.fixture.js';
import { BARROW, barrowWorld, CEREMONY, corrupt } from './barrow.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();
const create = (body: unknown) => served.api.request('POST', '/v1/worlds', { body });

describe('a world', () => {
  it('is created with the defaults, and read back the same', async () => {
    const { status, body } = await create({ id: 'auran', ruleset: 'eldritch' });
    expect(status).toBe(201);
    expect(body).toMatchObject({
      id: 'auran',
      name: 'auran',
      ruleset: 'eldritch',
      pacing: 'instant',
      calendar: { daysPerWeek: 7, daysPerMonth: 30, daysPerSeason: 90, daysPerYear: 360 },
      time: 0,
      date: { year: 1, month: 1, day: 1 },
      position: 1,
    });
    expect(await served.api.world('auran').get()).toEqual(body);
    expect((await served.api.request('GET', '/v1/worlds?limit=1000')).body.items).toContainEqual(body);
  });

  it('has its id to itself, even in a race', async () => {
    const answers = await Promise.all([1, 2, 3].map(() => create({ id: 'wanted', ruleset: 'eldritch' })));
    const [won, ...lost] = answers.toSorted((a, b) => a.status - b.status);
    expect(won.status).toBe(201);
    for (const answer of lost) expect(await problem(answer)).toBe('409 already-exists');
  });

  it('gets a free id from its name', async () => {
    const body = { name: 'Zoë’s Realm', ruleset: 'Eldritch' };
    expect((await create(body)).body.id).toBe('zoes-realm');
    expect((await create(body)).body.id).toMatch(/^zoes-realm-\w+$/);
  });

  it('keeps its own calendar', async () => {
    const world = await served.api.createWorld({ calendar: { daysPerMonth: 28, daysPerYear: 365 } });
    await world.send('AdvanceTime', { by: { years: 1, months: 1, days: 2 } });
    expect(await world.get()).toMatchObject({ time: 395 * 86_400, date: { year: 2, month: 2, day: 3 } });
  });

  it('may replace a table with rows of its schema', async () => {
    const [{ id, rows }] = (await served.api.request('GET', '/v1/rulesets/eldritch')).body.tables;
    const world = await served.api.createWorld({ tables: { [id]: rows } });
    expect((await world.get()).replacedTables).toEqual([id]);
    const { body } = await create({ id: 'unmade', ruleset: 'eldritch', tables: { [id]: [{}] } });
    expect(body.errors[0].path).toContain(`tables.${id}.0`);
  });

  it.each([
    [{ id: 'Unmade' }, 'id'],
    [{ id: undefined }, 'id'],
    [{ ruleset: 'constructor' }, 'ruleset'],
    [{ pacing: 'slow' }, 'pacing'],
    [{ seed: 7 }, 'seed'],
    [{ seed: 'n\0l' }, 'seed'],
    [{ calendar: { daysPerYear: 0 } }, 'calendar.daysPerYear'],
    [{ options: { constructor: true } }, 'options.constructor'],
    [{ options: { judgeOnly: ['Fly'] } }, 'options.judgeOnly.0'],
    [{ tables: { constructor: [] } }, 'tables.constructor'],
  ])('is not created with %j', async (choices, path) => {
    const answer = await create({ id: 'unmade', ruleset: 'eldritch', ...choices });
    expect([await problem(answer), answer.body.errors[0].path]).toEqual(['400 invalid-request', path]);
    expect(await problem(served.api.world('unmade').request('GET', ''))).toBe('404 not-found');
  });

  it('shows a salted commitment to its seed, and never the seed', async () => {
    const worlds = await Promise.all([1, 2].map(() => served.api.createWorld({ seed: 'open sesame' })));
    const [[first], [second]] = await Promise.all(worlds.map((world) => world.events()));
    expect(first.data.seedCommitment).toMatch(/^[0-9a-f]{64}$/);
    expect(first.data.seedCommitment).not.toBe(second.data.seedCommitment);
    expect(JSON.stringify([first, await worlds[0].get()])).not.toContain('sesame');
  });

  it('is listed a page at a time, and for a token alone', async () => {
    for (const id of ['zz-b', 'zz-a', 'zz-c']) await served.api.createWorld({ id });
    const list = async (api: Api, query: string) => (await api.request('GET', `/v1/worlds?${query}`)).body;
    const first = await list(served.api, 'after=zz&limit=2');
    const second = await list(served.api, `after=${first.next}&limit=2`);
    expect([idsOf(first.items), idsOf(second.items), second.next]).toEqual([
      ['zz-a', 'zz-b'],
      ['zz-c'],
      null,
    ]);
    const { api } = await served.api.world('zz-b').as('spectator');
    expect(idsOf((await list(api, '')).items)).toEqual(['zz-b']);
  });
});

describe('a token', () => {
  it('shows its secret once, which is then in no list, log or table', async () => {
    const world = await served.api.createWorld();
    const body = { role: 'Player', name: 'Ann', characters: ['baldur', 'baldur'] };
    const issued = await world.request('POST', '/tokens', { body });
    const { token, ...listed } = issued.body;
    expect([issued.status, listed]).toMatchObject([201, { role: 'player', characters: ['baldur'] }]);
    expect(await world.get('/tokens')).toEqual({ items: [listed], next: null });
    const stored = await served.app.nest.get(Database).rows('SELECT * FROM tokens');
    expect(JSON.stringify([stored, await world.events()])).not.toContain(token);
  });

  it('is listed a page at a time', async () => {
    const world = await served.api.createWorld();
    const tokens = [await world.as('judge'), await world.as('player'), await world.as('spectator')];
    const first = await world.get('/tokens?limit=2');
    const second = await world.get(`/tokens?limit=2&after=${first.next}`);
    expect(idsOf([...first.items, ...second.items])).toEqual(tokens.map(({ tokenId }) => tokenId));
  });

  it('is revoked at once, and only from its own world', async () => {
    const [world, other] = [await served.api.createWorld(), await served.api.createWorld()];
    const judge = await world.as('judge');
    const path = `/tokens/${judge.tokenId}`;
    expect(await problem(other.request('DELETE', path))).toBe('404 not-found');
    await judge.get();
    expect((await world.request('DELETE', path)).status).toBe(204);
    expect(await problem(judge.request('GET', ''))).toBe('401 unauthenticated');
    expect(await problem(world.request('DELETE', path))).toBe('404 not-found');
    expect((await world.get('/tokens')).items).toEqual([]);
  });

  it.each([{ role: 'operator' }, { name: '' }, { characters: ['Not an id'] }, { world: 'other' }])(
    'is not issued with %j',
    async (fields) => {
      const world = await served.api.createWorld();
      const body = { role: 'player', name: 'Ann', ...fields };
      expect(await problem(world.request('POST', '/tokens', { body }))).toBe('400 invalid-request');
    },
  );

  it.each([undefined, 'Bearer', 'Bearer ley_unknown', `Basic ${OPERATOR_KEY}`, OPERATOR_KEY])(
    'is asked for when Authorization is %j',
    async (authorization) => {
      const headers = authorization ? { authorization } : undefined;
      const answer = await new Api(served.api.url, null).request('GET', '/v1/worlds', { headers });
      expect(await problem(answer)).toBe('401 unauthenticated');
      expect(answer.headers.get('www-authenticate')).toBe('Bearer');
    },
  );
});

describe('roles', () => {
  const RANKS = ['anyone', 'spectator', 'player', 'judge', 'operator'] as const;
  const callers = {} as Record<(typeof RANKS)[number] | 'stranger', World>;

  beforeAll(async () => {
    const operator = await barrowWorld(served.api, { id: 'court', options: { judgeOnly: ['LeavePlace'] } });
    Object.assign(callers, {
      anyone: new Api(served.api.url, null).world('court'),
      spectator: await operator.as('spectator', 'ra-ramses'),
      player: await operator.as('player', 'ra-ramses'),
      judge: await operator.as('judge'),
      stranger: (await (await served.api.createWorld()).as('judge')).api.world('court'),
      operator,
    });
  });

  const W = '/v1/worlds/court';
  const ROUTES: [least: (typeof RANKS)[number], status: number, route: string, body?: object][] = [
    ['anyone', 200, 'GET /health/live'],
    ['anyone', 200, 'GET /health/ready'],
    ['anyone', 200, 'GET /openapi.json'],
    ['anyone', 200, 'GET /asyncapi.json'],
    ['anyone', 200, 'GET /docs'],
    ['anyone', 200, 'GET /v1/rulesets'],
    ['anyone', 200, 'GET /v1/rulesets/eldritch'],
    ['spectator', 200, 'GET /v1/worlds'],
    ['spectator', 200, `GET ${W}`],
    ['spectator', 200, `GET ${W}/characters`],
    ['spectator', 200, `GET ${W}/places`],
    ['spectator', 200, `GET ${W}/spells/bane`],
    ['spectator', 200, `GET ${W}/history/events`],
    ['player', 200, `POST ${W}/commands/PurifyStigma`, { character: 'ra-ramses' }],
    ['judge', 200, `POST ${W}/commands/PerformCeremony`, { ...CEREMONY, rolls: { ceremony: [20] } }],
    ['judge', 200, `POST ${W}/commands/Reside`, { character: 'peasant', place: 'barrow' }],
    ['judge', 200, `POST ${W}/commands/LeavePlace`, { character: 'ra-ramses' }],
    ['judge', 200, `POST ${W}/commands/AdjustCorruption`, corrupt('ra-ramses')],
    ['judge', 200, `POST ${W}/commands/AdvanceTime`, { by: 1 }],
    ['judge', 422, `POST ${W}/commands/CancelAdvance`, {}],
    ['judge', 200, `POST ${W}/previews/AdvanceTime`, { by: 1 }],
    ['judge', 400, `POST ${W}/forecasts`, { by: 1 }],
    ['judge', 404, `POST ${W}/previews/UndoCommand`, { commandId: 'none' }],
    ['judge', 404, `GET ${W}/jobs/none`],
    ['judge', 201, `POST ${W}/tokens`, { role: 'judge', name: 'Deputy' }],
    ['judge', 200, `GET ${W}/tokens`],
    ['judge', 404, `DELETE ${W}/tokens/none`],
    ['judge', 200, `GET ${W}/read-model`],
    ['operator', 202, `POST ${W}/read-model/rebuild`],
    ['operator', 202, `POST ${W}/read-model/retry`],
    ['operator', 201, 'POST /v1/worlds', { name: 'Another', ruleset: 'eldritch' }],
    ['operator', 200, 'GET /v1/read-models'],
    ['operator', 200, 'GET /metrics'],
  ];

  it.each(ROUTES.map(([least, status, route, body]) => ({ least, status, route, body })))(
    'let $least and above $route',
    async ({ least, status, route, body }) => {
      const [method, path] = route.split(' ');
      const statusFor = async ({ api }: World, headers?: Record<string, string>) =>
        (await api.request(method, path, { body, headers })).status;

      for (const [rank, role] of RANKS.entries()) {
        const refused = role === 'anyone' ? 401 : 403;
        const expected = rank >= RANKS.indexOf(least) ? status : refused;
        expect([role, await statusFor(callers[role])]).toEqual([role, expected]);
        const { tokenId } = callers[role];
        if (!tokenId) continue;
        const acting = await statusFor(callers.judge, { 'leyline-act-as': tokenId });
        expect([`as ${role}`, acting]).toEqual([`as ${role}`, expected]);
      }
      if (path.startsWith(W)) expect(await statusFor(callers.stranger)).toBe(403);
    },
  );

  it('leave no documented route open but those that are meant to be', async () => {
    const { paths } = (await served.api.request('GET', '/openapi.json')).body;
    const open = [];
    for (const [path, operations] of Object.entries<object>(paths)) {
      for (const method of Object.keys(operations)) {
        const url = path.replace(/\{\w+\}/g, 'court');
        if ((await callers.anyone.api.request(method.toUpperCase(), url)).status !== 401) open.push(path);
      }
    }
    expect(open.sort()).toEqual([
      '/asyncapi.json',
      '/health/live',
      '/health/ready',
      '/v1/rulesets',
      '/v1/rulesets/{id}',
      '/v1/rulesets/{id}/types',
    ]);
  });

  it('do not tell a token which other worlds exist', async () => {
    const { api } = callers.stranger;
    const [real, missing] = await Promise.all(
      ['court', 'nowhere'].map((id) => api.world(id).request('GET', '')),
    );
    expect([real.status, real.body]).toEqual([403, missing.body]);
  });

  it('show a Judge who acts as a token just what it sees, and record who it really was', async () => {
    const { judge, player } = callers;
    const headers = { 'leyline-act-as': player.tokenId! };
    for (const path of ['/characters', '/characters/peasant', '/characters?sort=stigma', '/history/events']) {
      const seen = await player.read(path);
      expect((await judge.request('GET', path, { headers })).body).toEqual(seen);
    }
    const { events } = await judge.send('PurifyStigma', { character: 'ra-ramses' }, headers);
    expect(events[0].actor).toBe(judge.tokenId);
  });

  it('let only a Judge act as another, and only as a token in force in that world', async () => {
    const { judge, player, operator } = callers;
    const actAs = (who: World, { tokenId }: World) =>
      problem(who.request('GET', '', { headers: { 'leyline-act-as': tokenId! } }));
    const revoked = await operator.as('judge');
    await operator.request('DELETE', `/tokens/${revoked.tokenId}`);
    expect(await actAs(player, judge)).toBe('403 forbidden');
    expect(await actAs(judge, revoked)).toBe('404 not-found');
    expect(await actAs(judge, await (await served.api.createWorld()).as('judge'))).toBe('404 not-found');
  });
});

describe('a character’s sheet', () => {
  let judge: World, player: World, spectator: World;

  beforeAll(async () => {
    judge = await barrowWorld(served.api);
    await judge.send('CreateCharacter', { ...RA_RAMSES, name: 'Ashanti', level: 5, corruption: 7 });
    await judge.send('Reside', { character: 'ashanti', place: 'barrow' });
    await judge.send('AdjustCorruption', corrupt('ra-ramses', 3));
    [player, spectator] = [await judge.as('player', 'ra-ramses', 'unborn'), await judge.as('spectator')];
  });

  const ASHANTI = { id: 'ashanti', name: 'Ashanti', level: 5 };

  it('is whole for its player, and for others an id, a name and a level', async () => {
    const own = await judge.read('/characters/ra-ramses');
    expect((await player.read('/characters')).items).toEqual([
      ASHANTI,
      { id: 'peasant', name: 'Peasant', level: 0 },
      own,
    ]);
    for (const other of [player, spectator]) expect(await other.read('/characters/ashanti')).toEqual(ASHANTI);
  });

  it('shows no more than that in the log', async () => {
    for (const other of [player, spectator]) {
      const { items } = await other.get('/history/events?stream=character/ashanti');
      expect(items.map(({ data }: any) => data)).toEqual([{ name: 'Ashanti', level: 5 }]);
    }
  });

  it.each([
    ['alignment=chaotic', ['ashanti', 'ra-ramses'], ['ra-ramses']],
    ['place=barrow', ['ashanti', 'ra-ramses'], ['ra-ramses']],
    ['minCorruption=5', ['ashanti'], []],
    ['stigmatized=false', ['ashanti', 'peasant', 'ra-ramses'], ['ra-ramses']],
    ['sort=-corruption', ['ashanti', 'ra-ramses', 'peasant'], ['ra-ramses']],
    ['sort=level&minCorruption=0', ['peasant', 'ashanti', 'ra-ramses'], ['ra-ramses']],
  ])('is not given away by ?%s', async (query, all, own) => {
    const pages = async (who: World) => (await pagesOf(who, `/characters?limit=1&${query}`)).map(idsOf);
    expect((await pages(judge)).flat()).toEqual(all);
    expect([await pages(player), await pages(spectator)]).toEqual([[own], [[]]]);
  });

  it('is sorted for anyone by what is public', async () => {
    const { items } = await spectator.read('/characters?sort=-level');
    expect(idsOf(items)).toEqual(['ra-ramses', 'ashanti', 'peasant']);
  });

  it('is not lent to a ceremony without an offer, and not shown by one', async () => {
    const together = { character: 'ra-ramses', spell: 'animate dead', assistants: ['ashanti'] };
    expect((await player.attempt('PerformCeremony', together)).status).toBeGreaterThan(400);
    await (
      await judge.as('player', 'ashanti')
    ).send('OfferAssistance', { character: 'ashanti', lead: 'ra-ramses' });
    const { events, commandId } = await player.send('PerformCeremony', together);
    const streamsOf = (some: any[]) =>
      some.filter((each) => each.commandId === commandId).map((each) => each.stream);
    expect(streamsOf(await judge.events())).toContain('character/ashanti');
    expect(streamsOf(events)).not.toContain('character/ashanti');
  });
});

describe('a hidden place', () => {
  const OUBLIETTE = { ...BARROW, name: 'Oubliette', hidden: true };

  async function dungeon() {
    const judge = await barrowWorld(served.api);
    await judge.send('CreatePlace', OUBLIETTE);
    await judge.send('CreatePlace', { name: 'Pasture', area: 10 });
    await judge.send('Reside', { character: 'ra-ramses', place: 'oubliette' });
    return { judge, player: await judge.as('player', 'ra-ramses'), spectator: await judge.as('spectator') };
  }

  it('answers on every route exactly as a place that was never made', async () => {
    const { judge, player, spectator } = await dungeon();
    await judge.read('/places/oubliette');
    const askings = (who: World, place: string) => [
      who.request('GET', `/places/${place}`),
      who.request('GET', `/characters?place=${place}&limit=1`),
      who.request('GET', `/history/events?stream=place/${place}&limit=1`),
      who.request('GET', `/history/places/${place}`),
      ...['Reside', 'ResideInSinkhole', 'ResideInPinnacle'].flatMap((name) => [
        who.attempt(name, { character: 'ra-ramses', place }),
        who.request('POST', `/odds/${name}`, { body: { character: 'ra-ramses', place } }),
      ]),
      who.attempt('RevealPlace', { place }),
    ];
    const told = async (who: World, place: string) =>
      (await Promise.all(askings(who, place))).map(({ text }) => text.replaceAll(place, '…'));
    for (const who of [player, spectator])
      expect(await told(who, 'oubliette')).toEqual(await told(who, 'unmade'));
  });

  it('takes no room in a list, and is no cursor', async () => {
    const { spectator } = await dungeon();
    for (const query of ['sort=id', 'sort=name', 'sort=-area']) {
      expect((await pagesOf(spectator, `/places?limit=1&${query}`)).map(idsOf)).toEqual([
        ['barrow'],
        ['pasture'],
      ]);
    }
    expect((await pagesOf(spectator, '/places?limit=1&source=chaos')).map(idsOf)).toEqual([['barrow']]);
  });

  it('has its effects, unnamed', async () => {
    const { judge, player, spectator } = await dungeon();
    await judge.send('AdvanceTime', { by: { months: 2 } });
    const sheet = await player.read('/characters/ra-ramses');
    expect(sheet).toMatchObject({ corruption: 2, residence: null });

    const key = { 'idempotency-key': 'ceremony' };
    const told = [
      sheet,
      await player.read('/characters'),
      await player.send('PerformCeremony', CEREMONY, key),
      await player.send('PerformCeremony', CEREMONY, key),
      (await player.request('POST', '/odds/PerformCeremony', { body: CEREMONY })).body,
      await player.send('LeavePlace', { character: 'ra-ramses' }),
      await player.events(),
      await spectator.events(),
    ];
    expect(JSON.stringify(told)).not.toMatch(/oubliette/i);
    expect(JSON.stringify(await judge.events())).toMatch(/oubliette/);
  });

  it('exists for all once it is revealed, with its past', async () => {
    const { judge, player, spectator } = await dungeon();
    await judge.send('RevealPlace', { place: 'oubliette' });
    const { incursions: forTheJudge, labels, ...place } = await judge.read('/places/oubliette');
    expect(await spectator.read('/places/oubliette')).toEqual(place);
    expect((await player.read('/characters?place=oubliette')).items).toMatchObject([
      { residence: { place: 'oubliette' } },
    ]);
    const past = '/history/events?stream=place/oubliette';
    expect(await spectator.get(past)).toEqual(await judge.get(past));
  });

  it('does not keep a page of the log from reaching what follows it', async () => {
    const judge = await served.api.createWorld();
    for (let count = 0; count < 5; count++) await judge.send('CreatePlace', OUBLIETTE);
    await judge.send('CreateCharacter', PEASANT);
    const pages = await pagesOf(await judge.as('spectator'), '/history/events?limit=1');
    expect(pages.map((page) => page.map(({ position }) => position))).toEqual([[1], [7]]);
  });
});
