import { describe, expect, it } from '@jest/globals';
import {
  isRefusal,
  Leyline,
  playDemo,
  Refusal,
  Unreachable,
  type Connection,
  type World,
} from '@leyline/client';
import { JobTimes } from '@leyline/platform';
import { servedForAll } from '../api/serve.fixture.js';
import { eventually } from '../services/index.js';
import {
  cutAfter,
  overBadNetwork,
  proxyError,
  replyLost,
  requestLost,
  turnedAway,
  unharmed,
} from './network.fixture.js';

const served = servedForAll();

const sheet = (id: string) => ({ id, name: id, kind: 'none', level: 1, alignment: 'neutral' });
const ONE_POINT = { character: 'ana', points: 1, reason: 'A test' };

async function table(connection?: Partial<Connection>) {
  const network = overBadNetwork(served.api.url, connection);
  const world: World = await network.leyline.createWorld({ name: 'Table', ruleset: 'eldritch' });
  await world.send('CreateCharacter', sheet('ana'));
  network.requests.length = 0;
  return { ...network, world };
}

const corruption = async (world: World) => (await world.get('characters', 'ana')).corruption;

describe('a command', () => {
  it('is recorded once, however its requests and replies are lost', async () => {
    const { world, mishaps, requests } = await table();
    mishaps.push(requestLost, replyLost, proxyError, turnedAway(503, 'unavailable'));
    await world.send('AdjustCorruption', ONE_POINT);
    const keys = requests.map(({ headers }) => headers.get('Idempotency-Key'));
    expect(keys).toEqual(Array(5).fill(keys[0]));
    expect(await corruption(world)).toBe(1);
  });

  it('is recorded twice when it is sent twice', async () => {
    const { world } = await table();
    await world.send('AdjustCorruption', ONE_POINT);
    await world.send('AdjustCorruption', ONE_POINT);
    expect(await corruption(world)).toBe(2);
  });

  it('hands over its key when the tries run out, and with it can be sent again safely', async () => {
    const { world, mishaps } = await table({ retries: 1 });
    mishaps.push(replyLost, requestLost);
    const error = await world.send('AdjustCorruption', ONE_POINT).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Unreachable);
    await world.send('AdjustCorruption', ONE_POINT, { idempotencyKey: error.idempotencyKey });
    expect(await corruption(world)).toBe(1);
  });

  it('is refused with a code and the fields at fault, and is not tried again', async () => {
    const { world, requests } = await table();
    const error = await world
      .send('CreateCharacter', { ...sheet('bo'), level: 99 })
      .catch((thrown) => thrown);
    expect(isRefusal(error, 'invalid-request')).toBe(true);
    expect(isRefusal(error, 'forbidden', 'busy')).toBe(false);
    expect(error).toMatchObject({ status: 400, errors: [{ path: 'level' }] });
    expect(requests).toHaveLength(1);
  });

  it('returns a refusal from attempt, but throws one that leaves the outcome unknown', async () => {
    const { world, mishaps } = await table({ retries: 0 });
    expect(await world.attempt('CreateCharacter', sheet('ana'))).toMatchObject({ code: 'already-exists' });
    mishaps.push(turnedAway(503, 'unavailable'));
    await expect(world.attempt('CreateCharacter', sheet('bo'))).rejects.toBeInstanceOf(Refusal);
  });

  it('stops when its signal is aborted', async () => {
    const { world, mishaps, requests } = await table();
    const stop = new AbortController();
    mishaps.push((pass) => (stop.abort(new Error('Enough')), requestLost(pass)));
    await expect(world.send('AdjustCorruption', ONE_POINT, { signal: stop.signal })).rejects.toThrow(
      'Enough',
    );
    expect(requests).toHaveLength(1);
  });

  it('follows an advance that is answered with a job, and gives the whole reply', async () => {
    const { world, mishaps } = await table();
    mishaps.push(async (pass) => {
      const { commandId: id } = (await (await pass()).json()) as any;
      return Response.json({ job: { id, state: 'running', progress: 0.5 } }, { status: 202 });
    });
    const progress: number[] = [];
    const reply = await world.send(
      'AdvanceTime',
      { by: 60 },
      { onProgress: (job) => progress.push(job.progress) },
    );
    expect(progress).toEqual([0.5, 1]);
    expect(reply).toMatchObject({ result: { from: 0, to: 60 }, events: [{ type: 'TimeAdvanced' }] });
    expect((await world.clock()).time).toBe(60);
  });

  it('takes the reply, or the refusal, from a job of another kind', async () => {
    const { world, mishaps } = await table();
    const job = { id: 'j', kind: 'retcon', state: 'running' };
    const endingWith = (ending: object) =>
      mishaps.push(
        async () => Response.json({ job }, { status: 202 }),
        async () => Response.json({ ...job, ...ending }),
      );
    endingWith({ state: 'done', result: { position: 77 } });
    expect([await world.send('AdvanceTime', { by: 60 }), world.position]).toEqual([{ position: 77 }, 77]);
    endingWith({ state: 'failed', problem: { status: 422, code: 'has-dependents', detail: 'No.' } });
    expect(await world.attempt('AdvanceTime', { by: 60 })).toMatchObject({
      code: 'has-dependents',
      status: 422,
    });
  });
});

it('gives a forecast, and follows one that becomes a job', async () => {
  const { world } = await table();
  const times = served.app.nest.get(JobTimes);
  const { patience } = times;
  Object.assign(times, { patience: 0 });
  const states: string[] = [];
  const { series } = await world
    .forecast(
      {
        commands: [{ command: 'AdjustCorruption', body: ONE_POINT }],
        by: { days: 1 },
        watch: ['characters/ana/corruption'],
      },
      { onProgress: ({ state }) => states.push(state) },
    )
    .finally(() => Object.assign(times, { patience }));
  expect([series[0].points[0].mean, states[0], states.at(-1)]).toEqual([1, 'running', 'done']);
});

describe('a retcon', () => {
  it('is previewed, names what it would have refused, and is recorded once though its reply is lost', async () => {
    const { world, mishaps } = await table();
    const { commandId } = await world.send('CreateCharacter', sheet('bo'));
    const later = await world.send('AdjustCorruption', { ...ONE_POINT, character: 'bo' });
    const changes = [{ commandId, drop: true }] as const;
    const refused = [{ commandId: later.commandId, command: 'AdjustCorruption', code: 'not-found' }];
    const report = { differences: [{ stream: 'character/bo', after: null }], refused };

    expect(await world.previewRetcon(changes)).toMatchObject(report);
    const retcon = { changes, reason: 'Never there' };
    expect(await world.attempt('Retcon', retcon)).toMatchObject({ code: 'has-dependents', refused });
    mishaps.push(replyLost);
    expect((await world.send('Retcon', { ...retcon, dropRefused: true })).result).toMatchObject(report);
    expect(await world.list('characters').all()).toMatchObject([{ id: 'ana' }]);
    const journal = await world.history.commands({ limit: 1, after: commandId }).all();
    expect(journal.map(({ command, status }) => `${command} ${status}`)).toEqual([
      'AdjustCorruption dropped',
      'Retcon stands',
    ]);
    expect(await world.history.command(later.commandId)).toEqual(journal[0]);
    await expect(world.history.command('none')).rejects.toMatchObject({ status: 404 });
  });

  it('has its preview awaited, if that becomes a job', async () => {
    const { world, mishaps } = await table();
    const job = { id: 'j', kind: 'retcon-preview', state: 'running' };
    mishaps.push(
      async () => Response.json({ job }, { status: 202 }),
      async () => Response.json({ ...job, state: 'done', result: { differenceCount: 7 } }),
    );
    const states: string[] = [];
    const report = await world.previewRetcon([], { onProgress: ({ state }) => states.push(state) });
    expect([report, states]).toEqual([{ differenceCount: 7 }, ['running', 'done']]);
  });
});

describe('any other write', () => {
  it('issues or revokes a token once, though the reply is lost', async () => {
    const { world, mishaps } = await table();
    mishaps.push(replyLost, turnedAway(429, 'too-many-requests'));
    const { id, token } = await world.tokens.issue({ role: 'player', name: 'Ana' });
    expect(await world.tokens.list().all()).toMatchObject([{ id }]);
    expect(await new Leyline({ url: served.api.url, token }).caller()).toMatchObject({ id });
    mishaps.push(replyLost);
    await world.tokens.revoke(id);
    expect(await world.tokens.list().all()).toEqual([]);
  });

  it('makes a world once, though the reply is lost', async () => {
    const { leyline, world, mishaps } = await table();
    const file = await new Response(await world.history.export()).blob();
    const makers = [
      (id: string) => leyline.createWorld({ id, ruleset: 'eldritch' }),
      (id: string) => world.fork({ id }),
      (id: string) => leyline.importWorld(id, file),
      (id: string) => leyline.importWorld(id, () => file.stream()),
    ];
    for (const [index, make] of makers.entries()) {
      mishaps.push(replyLost);
      expect(await make(`${world.id}-${index}`)).toMatchObject({ id: `${world.id}-${index}` });
    }
  });

  it('is not sent with an option that the call does not have', async () => {
    const { world, requests } = await table();
    const misspelt: object = { dryrun: true };
    await expect(world.send('AdjustCorruption', ONE_POINT, misspelt)).rejects.toThrow(
      '"dryrun" is not an option',
    );
    await expect(world.roster.import('name\nBo', misspelt)).rejects.toThrow('"dryrun" is not an option');
    expect(requests).toEqual([]);
  });
});

describe('reads', () => {
  it('wait for what any handle of the same client has written', async () => {
    const { leyline, world, requests } = await table();
    const { position } = await world.send('AdjustCorruption', ONE_POINT);
    await leyline.world(world.id).get('characters', 'ana');
    await leyline.world(world.id).list('characters').page();
    expect(requests.slice(1).map(({ url }) => url.searchParams.get('minPosition'))).toEqual([
      `${position}`,
      `${position}`,
    ]);
  });

  it('walk a list through an outage, and resume from a cursor', async () => {
    const { world, mishaps } = await table();
    for (const id of ['bo', 'cy', 'di', 'ed']) await world.send('CreateCharacter', sheet(id));
    mishaps.push(unharmed, replyLost, proxyError);
    const ids = [];
    for await (const { id } of world.list('characters', { limit: 2 })) ids.push(id);
    expect(ids).toEqual(['ana', 'bo', 'cy', 'di', 'ed']);
    const { next } = await world.list('characters', { limit: 3 }).page();
    expect(await world.list('characters', { after: next! }).all()).toMatchObject([
      { id: 'di' },
      { id: 'ed' },
    ]);
  });

  it('keep a name inside its part of the path', async () => {
    const { world } = await table();
    expect(await world.get('spells', 'Putrefy Food & Water')).toMatchObject({ level: 1 });
    await expect(world.get('characters', '../tokens')).rejects.toMatchObject({ code: 'not-found' });
    expect(() => world.get('characters', '..')).toThrow('is not an id');
  });

  it('have only a token’s rights while acting as it', async () => {
    const { world } = await table();
    const { id } = await world.tokens.issue({ role: 'spectator', name: 'Guest' });
    expect(await world.actingAs(id).get('characters', 'ana')).toEqual({ id: 'ana', name: 'ana', level: 1 });
    expect(await corruption(world)).toBe(0);
  });
});

describe('the feed', () => {
  it('gives each event once and in order, across broken connections', async () => {
    const { world, mishaps } = await table();
    for (let count = 0; count < 4; count++) await world.send('AdjustCorruption', ONE_POINT);
    const log = await world.history.events().all();
    mishaps.push(cutAfter(2), requestLost, cutAfter(1));
    const states: string[] = [];
    const heard = [];
    for await (const event of world.feed({ after: 0, onState: (state) => states.push(state) })) {
      if (heard.push(event) === log.length) break;
    }
    expect(heard).toEqual(log);
    expect(states).toEqual(['live', 'reconnecting', 'reconnecting', 'live', 'reconnecting', 'live']);
  });

  it('misses nothing when it breaks before its first event', async () => {
    const { world, mishaps } = await table();
    mishaps.push(async (pass) => {
      const response = await pass();
      await response.body!.cancel();
      await served.api.world(world.id).send('CreateCharacter', sheet('bo'));
      return new Response('', response);
    });
    const feed = world.feed();
    expect((await feed.next()).value).toMatchObject({ stream: 'character/bo' });
    await feed.return();
  });

  it('ends quietly on its signal, and with a refusal when its token is revoked', async () => {
    const { world } = await table();
    const stop = new AbortController();
    expect(await world.feed({ signal: stop.signal, onState: () => stop.abort() }).next()).toMatchObject({
      done: true,
    });

    const { id, token } = await world.tokens.issue({ role: 'spectator', name: 'Guest' });
    const guest = new Leyline({ url: served.api.url, token }).world(world.id);
    const feed = guest.feed({ onState: (state) => state === 'live' && void world.tokens.revoke(id) });
    await expect(feed.next()).rejects.toMatchObject({ code: 'unauthenticated' });
  });
});

describe('a whole world', () => {
  it('streams from an export into an import', async () => {
    const { leyline, world } = await table();
    await world.send('AdjustCorruption', ONE_POINT);
    const copy = await leyline.importWorld(`${world.id}-copy`, await world.history.export());
    expect(await copy.get('characters', 'ana')).toEqual(await world.get('characters', 'ana'));
  });

  it('is forked, read as it was, and projected again', async () => {
    const { leyline, world } = await table();
    const atPosition = world.position;
    await world.send('AdjustCorruption', ONE_POINT);
    const { id, position } = await world.fork({ id: `${world.id}-fork`, atPosition });
    leyline.world(id).observe(position);
    expect(await corruption(leyline.world(id))).toBe(0);
    expect(await world.history.get('characters', 'ana', { atPosition })).toMatchObject({ corruption: 0 });
    expect((await world.history.explain('characters', 'ana')).corruption).toMatchObject([
      { change: 1, total: 1 },
    ]);
    await eventually(async () => (await corruption(world)) === 1);
    expect(await world.rebuildReadModel()).toMatchObject({ rebuild: null, position: world.position });
  });

  it('takes a roster once, after a dry run that records nothing', async () => {
    const { world, mishaps } = await table();
    const csv = 'name,kind,level,alignment\nBo,none,2,lawful\n';
    expect(await world.roster.import(csv, { dryRun: true })).toMatchObject({ created: 1 });
    mishaps.push(replyLost);
    expect(await world.roster.import(csv)).toMatchObject({ created: 1, updated: 0 });
    expect(await world.get('characters', 'bo')).toMatchObject({ level: 2 });
    expect(await world.roster.export()).toContain('Bo');
  });
});

describe('the demo campaign', () => {
  it('tells the same sound story each time', async () => {
    const { leyline } = overBadNetwork(served.api.url);
    const [first, second] = await Promise.all([
      playDemo(leyline, { id: 'one' }),
      playDemo(leyline, { id: 'two' }),
    ]);
    expect(await second.history.chronicle()).toBe(await first.history.chronicle());
    expect((await first.describe()).date.year).toBe(4);
    expect(await first.history.commands({ command: 'AdjustCorruption' }).all()).toMatchObject([
      { body: { character: 'pell' }, status: 'replaced' },
      { body: { character: 'maren' }, status: 'stands' },
    ]);
    expect(await first.history.verify()).toMatchObject({ ok: true });
    expect((await first.history.explain('characters', 'maren')).corruption.length).toBeGreaterThan(10);
  });
});

describe('a bad setting', () => {
  it('is named, and a secret is not repeated', async () => {
    expect(() => new Leyline({ url: 'localhost:3000' })).toThrow('The url must be like');
    const asking = new Leyline({ url: served.api.url, token: 'secret\n' }).caller();
    await expect(asking).rejects.toThrow(/^Authorization must be visible ASCII text\.$/);
  });
});
