import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { Leyline } from '@leyline/client';
import { range } from '@leyline/kernel';
import { Database } from '@leyline/store';
import { Webhook } from 'standardwebhooks';
import { eventually, startQuickPostgres, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { problem } from './answers.fixture.js';
import { OPERATOR_KEY, type World } from './api.fixture.js';
import { accepting, Endpoint } from './endpoint.fixture.js';
import { campaign, corrupt, dropping, forkOf, giving, retcon, undo } from './history.fixture.js';
import { serve, type Served } from './serve.fixture.js';

describeWith(['postgres'], 'webhooks', () => {
  let postgres: Postgres;
  let instances: Served[] = [];
  const endpoints: Endpoint[] = [];

  const start = (LEYLINE_WEBHOOK_ALLOW = '127.0.0.1') =>
    serve({ DATABASE_URL: postgres.url, LEYLINE_WEBHOOK_ALLOW });
  const stopAll = () => Promise.all(instances.splice(0).map((instance) => instance.stop()));
  const newWorld = (...choices: object[]) => campaign(instances[0].api, ...choices);

  beforeAll(async () => {
    postgres = await startQuickPostgres();
    instances = [await start(), await start()];
  });
  afterEach(async () => {
    await instances[0].app.nest.get(Database).rows('DELETE FROM webhooks');
    for (const endpoint of endpoints.splice(0)) endpoint.stop();
  });
  afterAll(async () => {
    await stopAll();
    await postgres.stop();
  });

  async function listen(): Promise<Endpoint> {
    endpoints.push(await Endpoint.start());
    return endpoints.at(-1)!;
  }

  async function hook(world: World, settings: object = {}) {
    const endpoint = await listen();
    const { id, secret } = await world.post('/webhooks', { url: endpoint.url, ...settings });
    const status = () => instances[0].api.world(world.id).get(`/webhooks/${id}`);
    const until = (holds: (webhook: any) => boolean) =>
      eventually(async () => [await status()].find(holds) ?? false);
    const caughtUp = async () => {
      const { position } = await instances[0].api.world(world.id).get('');
      await until((webhook) => webhook.position === position);
      return endpoint.received.map(({ body }) => body);
    };
    return { id, secret, endpoint, status, until, caughtUp };
  }

  const positionsIn = (bodies: any[]) => bodies.map(({ data }) => data.position);
  const place = (world: World, name: string, more: object = {}) =>
    world.send('CreatePlace', { name, area: 100, ...more });

  it('sends each event from now on, once, in order and signed, from one instance at a time', async () => {
    const world = await newWorld();
    const { position } = await world.get('');
    const { endpoint, secret, caughtUp } = await hook(world, { as: 'judge' });
    endpoint.answer = (...asked) => void setTimeout(() => accepting(...asked), 5);
    for (const turn of range(0, 19))
      await corrupt(instances[turn % 2].api.world(world.id), turn % 2 ? -1 : 1);
    const bodies = await caughtUp();

    const events = (await world.events()).slice(position);
    expect(bodies.map(({ data: { sentence, ...event } }) => event)).toEqual(events);
    expect(endpoint.mostAtOnce).toBe(1);
    expect(secret).toMatch(/^whsec_/);
    for (const { text, headers, body } of endpoint.received) {
      expect(new Webhook(secret).verify(text, headers)).toEqual(body);
      expect(headers).toMatchObject({
        'webhook-id': body.id,
        'content-type': 'application/cloudevents+json',
      });
    }
    const [{ text, headers }] = endpoint.received;
    expect(() => new Webhook(secret).verify(`${text} `, headers)).toThrow('No matching signature');
    expect(bodies[0]).toMatchObject({
      specversion: '1.0',
      type: `leyline.${events[0].type}`,
      subject: events[0].stream,
    });
  });

  it('sends a spectator’s view by default, or a token’s, and only the types that are asked for', async () => {
    const world = await newWorld();
    const player = await world.post('/tokens', { role: 'player', name: 'Ann', characters: ['balbus'] });
    const hooks = [
      await hook(world),
      await hook(world, { as: player.id }),
      await hook(world, { as: 'judge', types: ['PlaceCreated'] }),
    ];
    await place(world, 'Secret Cave', { hidden: true });
    await corrupt(world, 1, 'balbus');
    await corrupt(world, 1);
    await place(world, 'Meadow');
    const heard = await Promise.all(hooks.map(({ caughtUp }) => caughtUp()));
    expect(heard.map((bodies) => bodies.map(({ subject }) => subject))).toEqual([
      ['place/meadow'],
      ['character/balbus', 'place/meadow'],
      ['place/secret-cave', 'place/meadow'],
    ]);
    expect(JSON.stringify(heard)).not.toContain('Dark deeds');
  });

  it('holds up no other for a dead endpoint, shows why it fails, backs off, and resumes where it stopped', async () => {
    const world = await newWorld();
    const [hanging, failing, sound] = [await hook(world), await hook(world), await hook(world)];
    hanging.endpoint.answer = () => undefined;
    failing.endpoint.answer = (response) => response.writeHead(500).end('Its own secrets');
    for (const name of ['One', 'Two', 'Three']) await place(world, name);
    const positions = positionsIn(await sound.caughtUp());
    expect([positions.length, hanging.endpoint.received.length <= 1]).toEqual([3, true]);

    const [first, second] = await failing.endpoint.hears(2);
    expect(second.at - first.at).toBeGreaterThanOrEqual(700);
    expect(second.headers['webhook-id']).toBe(first.headers['webhook-id']);
    const lastFailure = { status: 500, detail: 'It answered 500 Internal Server Error.' };
    expect((await world.get('/webhooks')).items[1]).toMatchObject({
      state: 'failing',
      position: positions[0] - 1,
      lastFailure,
    });

    failing.endpoint.answer = accepting;
    await world.post(`/webhooks/${failing.id}/retry`);
    expect([...new Set(positionsIn(await failing.caughtUp()))]).toEqual(positions);
    expect(await failing.status()).toMatchObject({ state: 'active', nextAttemptAt: null, lastFailure });
  });

  it('follows no redirect, and stops at 410 until it is retried', async () => {
    const world = await newWorld();
    const [{ id, endpoint, until, caughtUp }, elsewhere] = [await hook(world), await listen()];
    endpoint.answer = (response) => response.writeHead(307, { location: elsewhere.url }).end();
    await place(world, 'One');
    expect((await until(({ state }) => state === 'failing')).lastFailure.detail).toContain('not followed');
    endpoint.answer = (response) => response.writeHead(410).end();
    await until(({ state }) => state === 'stopped');
    endpoint.answer = accepting;
    await world.post(`/webhooks/${id}/retry`);
    await caughtUp();
    expect(elsewhere.received).toEqual([]);
  });

  it('sends nothing once it is deleted, or the token that made it is revoked', async () => {
    const world = await newWorld();
    const judge = await world.as('judge');
    const [deleted, orphan] = [await hook(world), await hook(judge, { as: 'judge' })];
    expect((await world.request('DELETE', `/webhooks/${deleted.id}`)).status).toBe(204);
    await world.request('DELETE', `/tokens/${(await world.get('/tokens')).items[0].id}`);
    await place(world, 'One');
    expect((await orphan.until(({ state }) => state === 'failing')).lastFailure.detail).toContain(
      'is revoked',
    );
    expect([deleted.endpoint.received, orphan.endpoint.received]).toEqual([[], []]);
    await world.post(`/webhooks/${orphan.id}/retry`);
    expect(await orphan.caughtUp()).toHaveLength(1);
  });

  it('goes with no fork or export, and sends no inherited event', async () => {
    const world = await newWorld();
    const { secret, endpoint } = await hook(world);
    const fork = await forkOf(world);
    expect((await fork.get('/webhooks')).items).toEqual([]);
    const { text } = await world.request('GET', '/history/export');
    expect([text.includes(secret), text.includes(endpoint.url)]).toEqual([false, false]);
    const bodies = await (await hook(fork, { after: 0 })).caughtUp();
    expect(bodies.map(({ type }) => type)).toEqual(['leyline.WorldForked']);
  });

  it('is made once for a key, by a Judge alone, and refuses what it cannot use', async () => {
    const [world, { url }] = [await newWorld(), await listen()];
    const { webhooks } = new Leyline({ url: instances[1].app.url, token: OPERATOR_KEY }).world(world.id);
    const made = await webhooks.create({ url }, { idempotencyKey: 'once' });
    expect(await webhooks.create({ url }, { idempotencyKey: 'once' })).toEqual(made);
    const { secret, ...view } = made;
    expect(await webhooks.list().all()).toEqual([view]);
    expect(await problem((await world.as('player')).request('GET', '/webhooks'))).toBe('403 forbidden');
    for (const [field, value] of Object.entries({
      url: 'file:///hook',
      types: ['Nope'],
      as: 'nobody',
      after: 999,
    })) {
      const { status, body } = await world.request('POST', '/webhooks', { body: { url, [field]: value } });
      expect([status, body.errors[0].path]).toEqual([400, field]);
    }
    for (let count = 1; count < 20; count++) await webhooks.create({ url });
    await expect(webhooks.create({ url })).rejects.toThrow('may have 20 webhooks');
  });

  describe('for Discord', () => {
    const contents = (bodies: any[]) => bodies.map(({ content }) => content).join('\n');

    it('posts the chronicle’s sentences within its limits, and mentions nobody', async () => {
      const world = await newWorld();
      const { position: after } = await world.get('');
      await place(world, '@everyone <@&1> **x**');
      for (const count of range(1, 30)) await place(world, `${'Long '.repeat(30)}${count}`);
      await world.send('AdjustCorruption', { character: 'balbus', points: 1, reason: '🎲*'.repeat(600) });
      const { endpoint, caughtUp } = await hook(world, { format: 'discord', as: 'judge', after });
      const bodies = await caughtUp();

      expect(bodies.length).toBeLessThan(10);
      for (const body of bodies) {
        expect(body).toEqual({
          content: expect.stringMatching(/^\*\*Day 1 of month 1, year 1\*\*\n/),
          allowed_mentions: { parse: [] },
          flags: 4,
        });
        expect([body.content.length <= 2000, body.content.isWellFormed()]).toEqual([true, true]);
      }
      const chronicle = (await world.get(`/history/chronicle?after=${after}`)).match(/(?<=^- ).*/gm);
      const lines = contents(bodies)
        .split('\n')
        .filter((line) => !line.startsWith('**'));
      expect(lines.slice(0, -1)).toEqual(chronicle.slice(0, -1));
      expect(lines[0]).toContain('\\@everyone \\<\\@\\&1\\> \\*\\*x\\*\\*');
      expect(lines.at(-1)).toMatch(/…$/);
      expect(endpoint.received[0].url).toBe('/hook?wait=true');
    });

    it('waits for as long as a 429 asks', async () => {
      const world = await newWorld();
      const { endpoint, caughtUp } = await hook(world, { format: 'discord' });
      endpoint.answer = (response) => {
        endpoint.answer = accepting;
        response
          .writeHead(429, { 'content-type': 'application/json' })
          .end('{"retry_after": 1.5, "global": false}');
      };
      await place(world, 'One');
      const [refused, again] = [...(await caughtUp())];
      expect(again).toEqual(refused);
      expect(endpoint.received[1].at - endpoint.received[0].at).toBeGreaterThanOrEqual(1500);
    });

    it('says what an undo or a retcon has changed of what it told, and nothing else', async () => {
      const world = await newWorld();
      const untold = await corrupt(world, 1, 'balbus');
      const [judge, spectator] = [
        await hook(world, { format: 'discord', as: 'judge' }),
        await hook(world, { format: 'discord' }),
      ];
      const hears = async (act: () => Promise<unknown>) => {
        for (const { endpoint } of [judge, spectator]) endpoint.received.length = 0;
        await act();
        return [contents(await judge.caughtUp()), contents(await spectator.caughtUp())];
      };
      expect(await hears(() => undo(world, untold))).toEqual(['', '']);

      const [meadow, three, two] = [
        await place(world, 'Meadow'),
        await corrupt(world, 3, 'balbus'),
        await corrupt(world, 2),
      ];
      await Promise.all([judge.caughtUp(), spectator.caughtUp()]);
      const [ofJudge, ofSpectator] = await hears(() => undo(world, two));
      expect(ofJudge).toMatch(/^\*\*The Judge undid a command.*\n- Undone: ~~Ra-Ramses gained 2 .*~~$/);
      expect(ofSpectator).toBe('');

      let corrected: any;
      const body = { character: 'balbus', points: 1, reason: 'Dark deeds' };
      const [told] = await hears(async () => (corrected = await retcon(world, giving(three, body))));
      expect(told).toMatch(
        /corrected the past.*\n- No longer so: ~~Balbus gained 3 .*\n- Instead: Balbus gained 1 .*$/,
      );
      expect((await hears(() => undo(world, corrected)))[0]).toMatch(
        /Undone: ~~Balbus gained 1 .*\n- Instead: Balbus gained 3/,
      );

      const [, gone] = await hears(() => retcon(world, dropping(meadow)));
      expect(gone).toMatch(/^\*\*The Judge corrected the past\.\*\*\n- .*meadow/i);
    });
  });

  it('goes on after a restart, and asks the guard again of the address that it connects to', async () => {
    const { id: worldId } = await newWorld();
    const world = () => instances[0].api.world(worldId);
    const { id, endpoint, until, caughtUp } = await hook(world());
    await place(world(), 'One');
    await caughtUp();
    await stopAll();

    instances = [await start('')];
    for (const url of [
      endpoint.url,
      endpoint.url.replace('127.0.0.1', 'localhost'),
      endpoint.url.replace('127.0.0.1', '0x7f.1'),
    ]) {
      const { status, body } = await world().request('POST', '/webhooks', { body: { url } });
      expect([status, body.detail]).toEqual([400, expect.stringContaining('LEYLINE_WEBHOOK_ALLOW')]);
    }
    await place(world(), 'Two');
    expect((await until(({ state }) => state === 'failing')).lastFailure.detail).toContain(
      'LEYLINE_WEBHOOK_ALLOW',
    );
    expect(endpoint.received).toHaveLength(1);
    await stopAll();

    instances = [await start()];
    await world().post(`/webhooks/${id}/retry`);
    expect((await caughtUp()).map(({ subject }) => subject)).toEqual(['place/one', 'place/two']);
  });

  it('takes over from an instance that died holding it', async () => {
    const world = await newWorld();
    const { caughtUp, endpoint } = await hook(world);
    const held = Date.now();
    await instances[0].app.nest
      .get(Database)
      .rows(`UPDATE webhooks SET holder = gen_random_uuid(), due_at = now() + interval '1 second'`);
    await place(world, 'One');
    expect(await caughtUp()).toHaveLength(1);
    expect(endpoint.received[0].at - held).toBeGreaterThanOrEqual(1000);
  });
});
