import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { getPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { Abort, OPERATOR, range, refuse } from '@leyline/kernel';
import { Rulesets, TaskLimits, TaskReplies, Tasks, Worlds, type Admission } from '@leyline/platform';
import { Database } from '@leyline/store';
import Fastify from 'fastify';
import { Registry } from 'prom-client';
import { recordApart } from '../../libs/engine/commands/record-apart.js';
import { RightOfWay } from '../../libs/platform/tasks/right-of-way.js';
import { Runner } from '../../libs/platform/tasks/runner.js';
import type { TaskLink } from '../../libs/platform/tasks/task.js';
import { problem } from '../api/answers.fixture.js';
import type { World } from '../api/api.fixture.js';
import { barrowWorld, corrupt } from '../api/barrow.fixture.js';
import { servedOnAnyDatabase } from '../api/serve.fixture.js';
import { eventually } from '../services/index.js';
import { count, countHeedlessly, hang, scribble } from './chores.js';

const served = servedOnAnyDatabase({ LEYLINE_LOG_LEVEL: 'silent' });
const ENOUGH = refuse('enough', 'That will do.');
const endings: (() => unknown)[] = [];

afterEach(() => Promise.all(endings.splice(0).map((end) => end())));

async function gauge(name: string, registry = served.app.nest.get(Registry)): Promise<number> {
  return (await registry.getSingleMetric(`leyline_${name}`)!.get()).values[0].value;
}

async function admissionTo({ id, tokenId }: World): Promise<Admission> {
  const world = await served.app.nest.get(Worlds).get(id);
  return { world, caller: { ...OPERATOR, id: tokenId ?? OPERATOR.id } };
}

async function chore(steps = Infinity) {
  const database = served.app.nest.get(Database);
  const sequence = `chore_${randomBytes(4).toString('hex')}`;
  await database.rows(`CREATE SEQUENCE ${sequence}`);
  const done = async () =>
    (await database.rows<{ done: number }>(`SELECT last_value AS done FROM ${sequence}`))[0].done;
  const isStill = async () => (await done()) === (await sleep(200).then(done));
  return { request: { sequence, steps }, done, isStill };
}

/** Work without end, until its caller leaves. */
async function toil(world: World, tasks = served.app.nest.get(Tasks), times = 1) {
  const [admission, { request, ...progress }] = [await admissionTo(world), await chore()];
  const leaving = new AbortController();
  const answers = range(1, times).map(() =>
    tasks.run(countHeedlessly, admission, request, { signal: leaving.signal }),
  );
  const leave = () => (leaving.abort(new Abort(ENOUGH)), Promise.all(answers));
  endings.push(leave);
  await eventually(async () => (await progress.done()) > 10);
  return { ...progress, answers, leave, admission };
}

function ownTasks(limits: Partial<TaskLimits>) {
  const [{ nest }, registry] = [served.app, new Registry()];
  const tasks = new Tasks(
    nest.get(Database),
    nest.get(Rulesets),
    { ...new TaskLimits(), ...limits },
    registry,
  );
  endings.push(() => tasks.onApplicationShutdown());
  return { tasks, threads: () => gauge('worker_threads', registry) };
}

it('a command has the right of way while its token is checked, and while it is decided', async () => {
  const world = await barrowWorld(served.api);
  const taken = jest.spyOn(served.app.nest.get(Tasks).rightOfWay, 'take');
  endings.push(() => taken.mockRestore());
  await world.get();
  expect(taken).not.toHaveBeenCalled();
  await world.send('AdjustCorruption', corrupt('peasant'));
  expect(taken).toHaveBeenCalledTimes(2);
});

describe('with no thread up', () => {
  it('a short task needs none, a long one moves to one, and that ends when it is idle', async () => {
    const { tasks, threads } = ownTasks({ idle: 500 });
    const admission = await admissionTo(await served.api.createWorld());
    expect(await tasks.run(count, admission, (await chore(64)).request)).toMatchObject({
      isMainThread: true,
    });
    expect(await threads()).toBe(0);

    const long = await chore(2000);
    const priority = getPriority();
    expect(await tasks.run(count, admission, long.request)).toEqual({
      isMainThread: false,
      priority: process.platform === 'linux' ? Math.min(19, priority + 10) : priority,
    });
    expect([getPriority(), await threads()]).toEqual([priority, 1]);
    await eventually(async () => (await threads()) === 0);
  });

  it('a flood of short tasks starts one, and a shutdown leaves its task to be tried again', async () => {
    const { tasks, threads } = ownTasks({});
    const world = await served.api.createWorld();
    const [admission, { request }] = [await admissionTo(world), await chore(60)];
    for (let floods = 0; floods < 9; floods++) await tasks.run(count, admission, request);
    await eventually(async () => (await threads()) === 1);

    const { answers } = await toil(world, tasks);
    await tasks.onApplicationShutdown();
    expect([await answers[0], await tasks.run(count, admission, request)]).toMatchObject([
      { code: 'unavailable' },
      { code: 'unavailable' },
    ]);
  });

  it('one caller’s tasks start one together, though none is long', async () => {
    const { tasks, threads } = ownTasks({});
    const [admission, { request }] = [await admissionTo(await served.api.createWorld()), await chore(45)];
    await Promise.all(range(1, 3).map(() => tasks.run(count, admission, request)));
    await eventually(async () => (await threads()) === 1);
  });

  it('a retcon is recorded once, at whichever step it is broken off and begun again', async () => {
    const world = await barrowWorld(served.api);
    const { commandId, position } = await world.send('AdvanceTime', { by: { years: 1 } });
    const admission = await admissionTo(world);
    const changes = [{ before: commandId, command: 'AdjustCorruption', body: corrupt('peasant') }];
    const request = { id: randomUUID(), name: 'Retcon', body: { changes, reason: 'Forgotten' }, key: null };
    const runner = new Runner(served.app.nest.get(Database), served.app.nest.get(Rulesets), new RightOfWay());
    const link = { signal: new AbortController().signal } as TaskLink;
    const runFor = (steps: number) =>
      runner.run({ task: recordApart, requester: admission, request }, link, () =>
        steps-- > 0 ? Promise.resolve() : Promise.reject(new Abort(ENOUGH)),
      );
    for (let steps = 0; (await world.get()).position === position; steps++)
      await runFor(steps).catch((thrown: Abort) => expect(thrown.refusal).toBe(ENOUGH));
    expect(await runFor(Infinity)).toMatchObject({ entry: { commandId: request.id } });
    expect(await world.read('/characters/peasant')).toMatchObject({ corruption: 1 });
  });

  it('a task that is stuck fails with its thread', async () => {
    const { tasks, threads } = ownTasks({ shortSteps: 0, silent: 500 });
    const admission = await admissionTo(await served.api.createWorld());
    expect(await tasks.run(hang, admission, undefined)).toMatchObject({ code: 'internal-error' });
    expect(await threads()).toBe(0);
  });
});

describe('on a thread', () => {
  beforeAll(() => void Object.assign(served.app.nest.get(TaskLimits), { shortSteps: 0 }));

  it('work stops when its caller leaves, in the database too, and gives no answer of its own', async () => {
    const { leave, isStill } = await toil(await served.api.createWorld());
    expect([await leave(), await isStill()]).toEqual([[ENOUGH], true]);
  });

  it('a world’s tasks can be stopped, those that wait too, and no others', async () => {
    const [doomed, other] = [
      await toil(await served.api.createWorld(), undefined, 9),
      await toil(await served.api.createWorld()),
    ];
    const gone = refuse('not-found', 'It is gone.');
    served.app.nest.get(Tasks).stopAllOf(doomed.admission.world.key, gone);
    expect(await Promise.all(doomed.answers)).toEqual(range(1, 9).map(() => gone));
    expect([await doomed.isStill(), await other.leave()]).toEqual([true, [ENOUGH]]);
  });

  it('a caller with many tasks gets no more turns than one with a single task', async () => {
    const world = await served.api.createWorld();
    const [many, one] = [
      await toil(await world.as('spectator'), undefined, 8),
      await toil(await world.as('spectator')),
    ];
    const before = [await many.done(), await one.done()];
    await eventually(async () => (await one.done()) > before[1] + 1000);
    expect(((await many.done()) - before[0]) / ((await one.done()) - before[1])).toBeLessThan(3);
  });

  it('a caller’s 65th request gets 429 while others are served, and those that it gives up never run', async () => {
    const world = await served.api.createWorld();
    const [greedy, modest] = [await world.as('spectator'), await world.as('spectator')];
    const { leave } = await toil(greedy, undefined, 8);
    const leaving = new AbortController();
    const waiting = range(9, 64).map(() =>
      fetch(`${served.api.url}/v1/worlds/${world.id}/history/chronicle`, {
        headers: { authorization: `Bearer ${greedy.api.secret}` },
        signal: leaving.signal,
      }).catch(() => 'left'),
    );
    await eventually(async () => (await gauge('thread_tasks')) === 64);
    const refused = await greedy.request('GET', '/history/rules');
    expect([await problem(refused), refused.headers.get('retry-after')]).toEqual([
      '429 too-many-requests',
      '1',
    ]);
    expect(await modest.get('/history/chronicle')).toMatch(/^# The chronicle/);

    leaving.abort();
    expect(new Set(await Promise.all(waiting))).toEqual(new Set(['left']));
    await eventually(async () => (await gauge('thread_tasks')) === 8);
    await leave();
    expect((await greedy.request('GET', '/history/rules')).status).toBe(200);
  });

  describe('a reply of any length', () => {
    async function scribbling(steps: number) {
      const [admission, work] = [await admissionTo(await served.api.createWorld()), await chore(steps)];
      const replies = served.app.nest.get(TaskReplies);
      const server = Fastify({ forceCloseConnections: true }).get('/', (_, reply) =>
        replies.read(reply, admission, scribble, work.request),
      );
      endings.push(() => server.close());
      return { ...work, url: await server.listen({ host: '127.0.0.1', port: 0 }) };
    }

    it('is made no faster than it is read, and no longer', async () => {
      const { url, done, isStill } = await scribbling(5000);
      const [body]: IncomingMessage[] = await once(get(url), 'response');
      await eventually(isStill);
      const unread = await done();
      expect(unread).toBeLessThan(1000);

      let bytes = 0;
      for await (const chunk of body) if ((bytes += chunk.length) > (unread + 1) * 2 ** 16) break;
      await eventually(async () => (await gauge('thread_tasks')) === 0);
      expect(await done()).toBeLessThan(unread + 1000);
    });

    it('breaks off at a fault, or is a problem if it has not begun', async () => {
      await expect(fetch((await scribbling(3)).url).then((answer) => answer.text())).rejects.toThrow();
      const unbegun = await fetch((await scribbling(0)).url);
      expect([unbegun.status, await unbegun.text()]).toEqual([500, expect.not.stringContaining('ink')]);
    });
  });
});
