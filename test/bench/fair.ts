import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRecord, range } from '@leyline/kernel';
import { Pool } from 'undici';
import { startApp, type App } from '../services/index.js';
import { OPERATOR_KEY, SETTINGS, startOn, type Bench } from './bench.js';
import { atMost, median, milliseconds, repeat, report, spread } from './figures.js';
import { Http } from './http.js';
import { after, CALLERS, createCharacters, drive, forEachOf, inTurn, must } from './workload.js';

const YEAR = 360 * 86_400;
const YEARS = 3;
const COMMANDS_A_SECOND = 100;
/** Until the load's requests have all arrived. */
const SETTLING_MS = 500;
const READ_EVERY_MS = 200;
const OLD = '/v1/worlds/old';
const barrow = (rank: string) => ({
  id: 'barrow',
  name: 'Barrow',
  area: 2500,
  power: { source: 'chaos', rank },
});

interface Load {
  readonly name: string;
  readonly token: string;
  readonly atOnce?: number;
  readonly path: (turn: number) => string;
  readonly body?: (turn: number) => object | string;
}

/** Makes a world whose residents each gain a point of corruption a month, and gives all that can be asked of it. */
async function loadsOn(http: Http, residents: number): Promise<Load[]> {
  await http.json('/v1/worlds', { id: 'old', ruleset: 'eldritch', seed: 'old' });
  const send = await http.sender('old');
  const place = await http.json(`${OLD}/commands/CreatePlace`, barrow('major'));
  await createCharacters(send, residents, CALLERS);
  await forEachOf(
    residents,
    (index) => must(send, 'Reside', { character: `c${index}`, place: 'barrow' }),
    CALLERS,
  );
  const sin = (points: number) => ({ character: 'c0', points, reason: 'Sins' });
  const sinned = (await http.json(`${OLD}/commands/AdjustCorruption`, sin(1))).commandId;
  await http.advance('old', { years: YEARS });
  await http.json(`${OLD}/characters/c0?minPosition=${String((await http.json(OLD)).position)}`);
  const tokenOf = async (role: string) =>
    String((await http.json(`${OLD}/tokens`, { role, name: role })).token);
  const [spectator, judge] = [await tokenOf('spectator'), await tokenOf('judge')];
  const [file, roster] = [await http.request(`${OLD}/history/export`), await http.request(`${OLD}/roster`)];
  const read = (name: string, token: string, path: string): Load => ({ name, token, path: () => OLD + path });
  const post = (name: string, path: string, body: object | string): Load => ({
    ...read(name, judge, path),
    atOnce: 16,
    body: () => body,
  });
  const watch = range(0, 5).map((index) => `characters/c${index}/corruption`);
  const one = { token: OPERATOR_KEY, atOnce: 1 };
  return [
    read('chronicles', spectator, '/history/chronicle'),
    read('as-of lists', judge, `/history/characters?limit=1000&atTime=${2 * YEAR}`),
    read('as-of reads', spectator, `/history/characters/c1?atTime=${2 * YEAR}`),
    read('explanations', judge, '/history/characters/c1/explain'),
    read('pages of events', spectator, '/history/events?limit=1000&sentences=true'),
    read('searches of events', spectator, '/history/events?type=CommandUndone'),
    read('feeds from the start', spectator, '/history/feed?after=0&sentences=true'),
    read('verifications', judge, '/history/verify'),
    read('exports', judge, '/history/export'),
    read('roster exports', judge, '/roster'),
    post('roster dry runs', '/roster?dryRun=true', roster.text),
    post('previews of an advance', '/previews/AdvanceTime', { by: { years: 1 } }),
    post('previews of an undo', '/previews/UndoCommand', { commandId: sinned }),
    post('previews of a retcon', '/previews/Retcon', {
      changes: [{ commandId: place.commandId, body: barrow('minor') }],
    }),
    post('forecasts', '/forecasts', { by: { years: 5 }, watch }),
    {
      ...post('retcons of one character', '/commands/Retcon', {}),
      atOnce: 1,
      body: () => ({
        changes: [{ before: sinned, command: 'AdjustCorruption', body: sin(1) }],
        reason: 'Forgotten',
      }),
    },
    { ...one, name: 'forks', path: () => `${OLD}/forks`, body: (turn) => ({ id: `fork-${turn}` }) },
    { ...one, name: 'imports', path: (turn) => `/v1/imports?id=import-${turn}`, body: () => file.text },
    {
      ...post('retcons of the whole world', '/commands/Retcon', {
        changes: [{ before: sinned, command: 'AdvanceTime', body: { by: { months: 1 } } }],
        reason: 'Forgotten',
      }),
      atOnce: 1,
    },
  ];
}

async function ask(pool: Pool, { token, path, body }: Load, turn: number): Promise<void> {
  const headers = { authorization: `Bearer ${token}` };
  const sent = body?.(turn);
  const text = typeof sent === 'object' ? JSON.stringify(sent) : sent;
  const answer = await pool.request({ path: path(turn), method: text ? 'POST' : 'GET', headers, body: text });
  // An undo is refused only once its whole reach has been read.
  if (answer.statusCode >= 300 && !(answer.statusCode === 422 && path(turn).endsWith('UndoCommand')))
    throw new Error(`${path(turn)} answered ${await answer.body.text()}`);
  await finished(answer.body.resume());
  const job = answer.headers.location;
  for (let isRunning = answer.statusCode === 202; isRunning && typeof job === 'string';) {
    await sleep(500);
    const view = await (await pool.request({ path: job, method: 'GET', headers })).body.json();
    isRunning = isRecord(view) && view.state === 'running';
  }
}

/** Keeps its requests open until `measure` has ended, and then hangs up. */
async function under<T>(
  url: string,
  load: Load,
  measure: () => Promise<T>,
): Promise<{ measured: T; answered: number }> {
  const pool = new Pool(url, { headersTimeout: 0, bodyTimeout: 0 });
  let [turns, answered] = [0, 0];
  const asking = Promise.all(
    range(1, load.atOnce ?? 50).map(async () => {
      for (; ; answered++) await ask(pool, load, turns++);
    }),
  );
  const measured = await Promise.race([sleep(SETTLING_MS).then(measure), asking.then(measure)]);
  await pool.destroy();
  return { measured, answered };
}

async function fairOn(app: App, where: string, { runs, seconds, shrink }: Bench): Promise<void> {
  const http = new Http(app.url);
  const only = process.env.BENCH_LOADS?.split(',');
  const loads = (await loadsOn(http, 1000 / shrink)).filter(({ name }) => only?.includes(name) ?? true);
  await http.json('/v1/worlds', { id: 'other', ruleset: 'eldritch', seed: 'other' });
  const send = await http.sender('other');
  await createCharacters(send, 10 * CALLERS, CALLERS);
  const play = async () =>
    (
      await drive(
        inTurn(10 * CALLERS, () => send),
        after(seconds),
        COMMANDS_A_SECOND,
      )
    ).p99;
  const readAsOf = async () => {
    await sleep(READ_EVERY_MS);
    return milliseconds(() => http.json('/v1/worlds/other/history/characters/c0?atTime=0'));
  };
  await play();

  for (const load of loads) {
    const idle = await repeat(runs, play);
    const { measured, answered } = await under(app.url, load, async () => ({
      p99: await repeat(runs, play),
      read: median(await repeat(5, readAsOf)),
    }));
    report(
      `${where}: p99 of another world’s commands under ${load.name}, ${load.atOnce ?? 50} at once (${answered} answered)`,
      spread(measured.p99, ' ms'),
      `idle: ${spread(idle, ' ms')}. An as-of read under it: ${spread([measured.read], ' ms')}`,
      atMost(3, measured.p99, idle),
    );
    // A job goes on until no one has asked after it for a while, and a new world has still to be projected.
    while (
      (await http.metric('leyline_thread_tasks')) + (await http.metric('leyline_projection_lag_events')) >
      0
    )
      await sleep(200);
  }
  await http.close();
  await app.stop();
}

export async function fair(bench: Bench): Promise<void> {
  await fairOn(await startOn(await bench.postgres.createDatabase(), 'standalone'), 'On PostgreSQL', bench);
}

export async function fairEmbedded(bench: Bench): Promise<void> {
  await fairOn(await startApp('standalone', SETTINGS), 'Embedded', bench);
}
