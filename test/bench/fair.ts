import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '@leyline/kernel';
import { startApp, type App } from '../services/index.js';
import { OPERATOR_KEY, SETTINGS, startOn, type Bench } from './bench.js';
import { atMost, median, milliseconds, repeat, report, spread } from './figures.js';
import { Http } from './http.js';
import type { Load } from './load-app.js';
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
  const read = (name: string, token: string, path: string): Load => ({
    name,
    token,
    atOnce: 50,
    path: OLD + path,
  });
  const post = (name: string, path: string, body: object | string): Load => ({
    ...read(name, judge, path),
    atOnce: 16,
    body,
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
      ...post('retcons of one character', '/commands/Retcon', {
        changes: [{ before: sinned, command: 'AdjustCorruption', body: sin(1) }],
        reason: 'Forgotten',
      }),
      atOnce: 1,
    },
    { ...one, name: 'forks', path: `${OLD}/forks`, body: { id: 'fork-{turn}' } },
    { ...one, name: 'imports', path: '/v1/imports?id=import-{turn}', body: Buffer.from(file.text) },
    {
      ...post('retcons of the whole world', '/commands/Retcon', {
        changes: [{ before: sinned, command: 'AdvanceTime', body: { by: { months: 1 } } }],
        reason: 'Forgotten',
      }),
      atOnce: 1,
    },
  ];
}

/** Keeps its requests open until `measure` has ended, and then hangs up. */
async function under<T>(
  url: string,
  load: Load,
  measure: () => Promise<T>,
): Promise<{ measured: T; answered: number }> {
  const child = fork(new URL('load-app.js', import.meta.url), { serialization: 'advanced' });
  const failed = once(child, 'exit').then(() => Promise.reject(new Error(`The ${load.name} failed.`)));
  const answered = async (message: object) => {
    child.send(message);
    return Number((await Promise.race([once(child, 'message'), failed]))[0]);
  };
  await answered([url, load]);
  await sleep(SETTLING_MS);
  const outcome = { measured: await Promise.race([measure(), failed]), answered: await answered({}) };
  child.disconnect();
  return outcome;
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
      `${where}: p99 of another world’s commands under ${load.name}, ${load.atOnce} at once (${answered} answered)`,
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
