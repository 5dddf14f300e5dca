import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, it } from '@jest/globals';
import { OPERATOR, refuse, type Refusal } from '@leyline/kernel';
import {
  Jobs,
  JobTimes,
  Rulesets,
  Worlds,
  type JobKind,
  type JobRequest,
  type Supervision,
} from '@leyline/platform';
import { Database, DatabaseUnavailable } from '@leyline/store';
import { eventually } from '../services/index.js';
import { problem } from './answers.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_LOG_LEVEL: 'silent' });
const sql = (text: string, ...values: unknown[]) => served.app.nest.get(Database).rows(text, values);
const instances: Jobs[] = [];

afterEach(() => Promise.all(instances.splice(0).map((jobs) => jobs.onApplicationShutdown())));

interface Work extends Supervision {
  readonly request: JobRequest;
  end(answer: object | Refusal): void;
  fail(error: unknown): void;
}

/** A world, and a kind of work that ends when the test says so. */
async function setting(stopsWhenLeft = false) {
  const api = await served.api.createWorld();
  const { nest } = served.app;
  const world = await nest.get(Worlds).get(api.id);
  const works: Work[] = [];
  const kind: JobKind = {
    name: `chore-${api.id}`,
    stopsWhenLeft,
    run: (request, supervision) =>
      new Promise((end, fail) => {
        works.push({ request, ...supervision, end, fail });
        supervision.signal.addEventListener('abort', () => fail(new Error('Stopped')));
      }),
  };
  function instance(times: Partial<JobTimes> = {}, database = nest.get(Database)) {
    const jobs = new Jobs(database, nest.get(Worlds), nest.get(Rulesets), {
      ...new JobTimes(),
      patience: 20,
      heartbeat: 20,
      ...times,
    });
    instances.push(jobs);
    jobs.register(kind);
    const ask = (more: Partial<JobRequest> = {}, left?: AbortSignal): Promise<any> =>
      jobs.answer(kind, { id: randomUUID(), world, caller: OPERATOR, body: { n: 1 }, ...more }, left);
    return { jobs, ask };
  }
  const view = (id: string) => api.get(`/jobs/${id}`);
  const ended = (id: string) =>
    eventually(async () => (await view(id)).state !== 'running').then(() => view(id));
  const begun = (count: number) => eventually(() => works.length >= count).then(() => works[count - 1]);
  const rows = () => sql('SELECT id FROM background_jobs WHERE world = $1', world.key);
  return { api, kind, works, instance, view, ended, begun, rows };
}

describe('work that ends in time', () => {
  it('is answered at once, and leaves nothing stored', async () => {
    const { instance, begun, rows } = await setting();
    const answer = instance({ patience: 30_000 }).ask();
    (await begun(1)).end({ done: true });
    expect([await answer, await rows()]).toEqual([{ done: true }, []]);
  });

  it.each([true, false])('stops when its caller hangs up: %s, as its kind says', async (stopsWhenLeft) => {
    const { instance, begun } = await setting(stopsWhenLeft);
    const leaving = new AbortController();
    const answer = instance({ patience: 30_000 }).ask({}, leaving.signal);
    const work = await begun(1);
    leaving.abort();
    expect(work.signal.aborted).toBe(stopsWhenLeft);
    await sleep(0);
    work.end({ done: true });
    expect(await answer).toMatchObject(stopsWhenLeft ? { code: 'job-abandoned' } : { done: true });
  });
});

describe('a job', () => {
  it('shows its progress and then its result, to the Judge of its world alone', async () => {
    const { api, kind, works, instance, view, ended } = await setting();
    const { job } = await instance().ask();
    expect(job).toEqual({ id: expect.any(String), kind: kind.name, state: 'running' });
    works[0].report(0.25);
    await eventually(async () => (await view(job.id)).progress === 0.25);
    works[0].end({ done: true });
    expect(await ended(job.id)).toEqual({ ...job, state: 'done', progress: 1, result: { done: true } });
    expect(await problem((await api.as('player')).request('GET', `/jobs/${job.id}`))).toBe('403 forbidden');
    expect(await problem((await served.api.createWorld()).request('GET', `/jobs/${job.id}`))).toBe(
      '404 not-found',
    );
  });

  it('fails with the problem that the request would have had, and keeps a fault’s own words back', async () => {
    const { works, instance, ended } = await setting();
    const { ask } = instance();
    const [refused, broken] = [await ask(), await ask()];
    works[0].end(refuse('has-dependents', 'Others stand on it.'));
    works[1].fail(new Error('open sesame'));
    expect(await ended(refused.job.id)).toMatchObject({
      state: 'failed',
      problem: { status: 422, code: 'has-dependents', detail: 'Others stand on it.' },
    });
    const failed = await ended(broken.job.id);
    expect([failed.problem.status, JSON.stringify(failed)]).toEqual([
      500,
      expect.not.stringContaining('sesame'),
    ]);
  });

  it('is tried again after an outage, and when there was no room for it', async () => {
    const { instance, ended, begun } = await setting();
    const { job } = await instance().ask();
    (await begun(1)).fail(new DatabaseUnavailable('gone'));
    (await begun(2)).end(refuse('too-many-requests', 'Not now.'));
    (await begun(3)).end({ done: true });
    expect((await ended(job.id)).result).toEqual({ done: true });
  });

  it('is taken up from its stored request by one other instance, when its own falls silent', async () => {
    const { works, instance, ended, begun } = await setting();
    const database = served.app.nest.get(Database);
    let isCutOff = false;
    const rows: Database['rows'] = (...statement) =>
      isCutOff ? Promise.reject(new DatabaseUnavailable('cut off')) : database.rows(...statement);
    const caller = { id: 'ann', role: 'judge', characters: [] } as const;
    const { job } = await instance({ lease: 200 }, { rows } as Database).ask({ caller, key: 'k' });
    isCutOff = true;
    instance();
    instance();
    expect((await begun(2)).request).toEqual(works[0].request);

    isCutOff = false;
    await eventually(() => works[0].signal.aborted);
    works[1].end({ by: 'the second' });
    expect([(await ended(job.id)).result, works.length]).toEqual([{ by: 'the second' }, 2]);
  });

  it('is handed over by an instance that stops', async () => {
    const { works, instance, view, ended, begun } = await setting(true);
    const first = instance({ lease: 600_000 });
    const { job } = await first.ask();
    await first.jobs.onApplicationShutdown();
    expect([works[0].signal.aborted, (await view(job.id)).state]).toEqual([true, 'running']);
    instance();
    (await begun(2)).end({ done: true });
    expect((await ended(job.id)).state).toBe('done');
  });

  it('answers for its key while it runs, from any instance', async () => {
    const { works, instance } = await setting();
    const [one, other] = [instance(), instance()];
    const [first, racing] = await Promise.all([one.ask({ key: 'k' }), other.ask({ key: 'k' })]);
    expect(racing.job.id).toBe(first.job.id);
    const count = works.length;
    expect([(await other.ask({ key: 'k' })).job.id, works.length]).toEqual([first.job.id, count]);
    expect(works.filter(({ signal }) => !signal.aborted).map(({ request }) => request.id)).toEqual([
      first.job.id,
    ]);
    expect((await other.ask({ key: 'k', body: { n: 2 } })).code).toBe('idempotency-key-reused');
    const stranger = await other.ask({ key: 'k', caller: { ...OPERATOR, id: 'ann' } });
    expect(stranger.job.id).not.toBe(first.job.id);
  });

  it.each([true, false])('stops once no one asks after it: %s, as its kind says', async (stopsWhenLeft) => {
    const { works, instance, view, ended } = await setting(stopsWhenLeft);
    const { job } = await instance().ask();
    const askedAgo = (ago: string) =>
      sql(`UPDATE background_jobs SET asked_at = now() - $2::interval WHERE id = $1`, job.id, ago);
    const beats = async (progress: number) => {
      works[0].report(progress);
      const beaten = 'SELECT FROM background_jobs WHERE id = $1 AND (progress = $2 OR outcome IS NOT NULL)';
      await eventually(async () => (await sql(beaten, job.id, progress)).length > 0);
    };
    await askedAgo('20 s');
    await view(job.id);
    await sql(`UPDATE background_jobs SET asked_at = asked_at - interval '20 s' WHERE id = $1`, job.id);
    await beats(0.1);
    await beats(0.2);
    expect(works[0].signal.aborted).toBe(false);

    await askedAgo('31 s');
    await beats(0.3);
    await beats(0.4);
    works[0].end({ done: true });
    expect(await ended(job.id)).toMatchObject(
      stopsWhenLeft ? { problem: { status: 410, code: 'job-abandoned' } } : { state: 'done' },
    );
  });

  it('is cleared some time after its end', async () => {
    const { works, instance, ended, rows } = await setting();
    const kept = await instance().ask();
    await instance({ kept: 0 }).ask();
    works[0].end({});
    await ended(kept.job.id);
    works[1].end({});
    await eventually(async () => (await rows()).length === 1);
    expect(await rows()).toEqual([{ id: kept.job.id }]);
  });
});
