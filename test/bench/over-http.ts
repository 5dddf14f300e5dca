import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { startApp } from '../services/index.js';
import { SETTINGS, startOn, type Bench } from './bench.js';
import { atLeast, atMost, milliseconds, repeat, report, spread, under } from './figures.js';
import { Http } from './http.js';
import { after, CALLERS, createCharacters, drive, inTurn, type Turn } from './workload.js';

/** A new world of 1,000 characters, played with tokens and idempotency keys. */
export async function table(http: Http, id: string): Promise<Turn> {
  await http.json('/v1/worlds', { id, ruleset: 'eldritch', seed: id });
  const senders = await repeat(CALLERS, () => http.sender(id));
  const [first] = senders;
  if (!first) throw new Error('There are no callers.');
  await createCharacters(first, 1000, CALLERS);
  return inTurn(1000, (caller) => senders[caller] ?? first);
}

/** The two take turns, so that a slow spell of the machine falls on both. */
async function besideEmpty(
  { runs, seconds }: Bench,
  http: Http,
  rest: () => Promise<unknown>,
): Promise<[number[], number[]]> {
  const child = fork(new URL('empty-app.js', import.meta.url));
  const empty = new Http(String((await once(child, 'message'))[0]));
  const post = async () =>
    (await empty.request('/', { character: 'c1', spell: 'bless' })).status === 200 ? undefined : 'failed';
  const turns = [await table(http, 'http'), inTurn(1000, () => post)];
  const round = (length: number) =>
    repeat(turns.length, async (side) => {
      const { perSecond } = await drive(turns[side] ?? inTurn(1, () => post), after(length));
      await rest();
      return perSecond;
    });
  await round(2 * seconds);
  const rates = await repeat(runs, () => round(seconds));
  await empty.close();
  child.disconnect();
  return [rates.map(([ours = 0]) => ours), rates.map(([, theirs = 0]) => theirs)];
}

export async function overHttp(bench: Bench): Promise<void> {
  const app = await startOn(await bench.postgres.createDatabase(), 'command');
  const http = new Http(app.url);
  const [ours, theirs] = await besideEmpty(bench, http, () => Promise.resolve());
  report(
    'Commands over HTTP, with tokens and keys',
    spread(ours, '/s'),
    `an empty POST: ${spread(theirs, '/s')}`,
    atLeast(0.3, ours, theirs),
  );
  await http.close();
  await app.stop();
}

export async function embedded(bench: Bench): Promise<void> {
  const started = performance.now();
  const app = await startApp('standalone', SETTINGS);
  const firstStart = performance.now() - started;
  const idle: number[] = [];
  const starts = await repeat(bench.runs, async () => {
    const time = await milliseconds(() => app.restart());
    await sleep(2000);
    const probe = new Http(app.url);
    idle.push(await probe.megabytes());
    await probe.close();
    return time;
  });
  const http = new Http(app.url);
  const projected = async () => {
    while ((await http.metric('leyline_projection_lag_events')) > 0) await sleep(100);
  };
  const [ours, theirs] = await besideEmpty(bench, http, projected);
  const cost = (rates: number[]) => rates.map((rate) => 1e6 / rate);
  report(
    'Embedded: a command over HTTP, projected too',
    spread(cost(ours), ' µs'),
    `an empty POST: ${spread(cost(theirs), ' µs')}`,
    atMost(8, cost(ours), cost(theirs)),
  );
  report('… a restart', spread(starts, ' ms'), `the first start: ${spread([firstStart], ' ms')}`);
  report('… memory when idle', spread(idle, ' MB'), '', under(300, idle, ' MB'));
  await http.close();
  await app.stop();
}
