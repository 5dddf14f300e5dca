import { setTimeout as sleep } from 'node:timers/promises';
import { startApp, type App } from '../services/index.js';
import { Engine, SETTINGS, startOn, type Bench } from './bench.js';
import { atMost, median, milliseconds, repeat, report, spread } from './figures.js';
import { Http } from './http.js';
import { CALLERS, createCharacters, forEachOf, must, settle } from './workload.js';

const YEARS = 10;
const TRIES_A_RUN = 9;
const BARROW = { id: 'barrow', name: 'Barrow', area: 2500 };
const PROBE_EVERY_MS = 250;

const sin = (index: number, points: number) => ({ character: `c${index}`, points, reason: 'Sins' });

/** Gives the ids of some commands of the world's first day, each on a character of its own. */
async function decade(url: string, world: string, residents: number, tries: number): Promise<string[]> {
  const engine = await Engine.on(url);
  const known = await engine.createWorld(world);
  const send = engine.sender(known);
  await settle(send, residents, Math.ceil(residents / 100));
  const { position } = await known.log.head();
  await repeat(tries, (index) => must(send, 'AdjustCorruption', sin(index, 1)));
  const sins = await known.log.events.read({ after: position, limit: 10 * tries });
  await repeat(YEARS, () => must(send, 'AdvanceTime', { by: { years: 1 } }));
  await engine.stop();
  return [...new Set(sins.map(({ commandId }) => commandId))];
}

export async function narrowRetcon({ postgres, runs, shrink }: Bench): Promise<void> {
  const url = await postgres.createDatabase();
  const [residents, tries] = [10_000 / shrink, (runs + 1) * TRIES_A_RUN];
  const sins = {
    large: await decade(url, 'large', residents, tries),
    small: await decade(url, 'small', 100, tries),
  };
  const app = await startOn(url, 'command');
  const http = new Http(app.url);
  const correct = (world: keyof typeof sins, index: number) =>
    milliseconds(async () => {
      const changes = [{ commandId: sins[world][index], body: sin(index, 2) }];
      const answer = await http.outlast(world, 'commands/Retcon', { changes, reason: 'Misheard' });
      const text = JSON.stringify(answer);
      if (!text.includes('"differenceCount":1,')) throw new Error(`The retcon answered ${text}`);
    });
  const [, ...times] = await repeat(runs + 1, async (run) => {
    const pairs = await repeat(TRIES_A_RUN, async (each) => {
      const index = run * TRIES_A_RUN + each;
      return { large: await correct('large', index), small: await correct('small', index) };
    });
    return { large: median(pairs.map(({ large }) => large)), small: median(pairs.map(({ small }) => small)) };
  });
  const [large, small] = [times.map((each) => each.large), times.map((each) => each.small)];
  report(
    `A retcon of one character’s ten years, among ${residents.toLocaleString('en')} residents`,
    spread(large, ' ms'),
    `among 100: ${spread(small, ' ms')}`,
    atMost(2, large, small),
  );
  await http.close();
  await app.stop();
}

/** The longest that the app took to say that it was ready, until `work` ended. It fails if the app ever was not. */
async function slowestProbe(http: Http, work: Promise<unknown>): Promise<number> {
  let slowest = 0;
  do slowest = Math.max(slowest, await milliseconds(() => http.json('/health/ready')));
  while (!(await Promise.race([work.then(() => true), sleep(PROBE_EVERY_MS, false)])));
  return slowest;
}

/** A barrow was entered with too low a rank. With the right one, each resident gains a point a month. */
async function wrongRank(app: App, where: string, residents: number, months: number): Promise<void> {
  const http = new Http(app.url);
  const world = `barrow-${months}`;
  const ranked = (rank: string) => ({ ...BARROW, power: { source: 'chaos', rank } });
  await http.json('/v1/worlds', { id: world, ruleset: 'eldritch', seed: world });
  const send = await http.sender(world);
  const { commandId } = await http.outlast(world, 'commands/CreatePlace', ranked('minor'));
  await createCharacters(send, residents, 4 * CALLERS);
  await forEachOf(
    residents,
    (index) => must(send, 'Reside', { character: `c${index}`, place: BARROW.id }),
    4 * CALLERS,
  );
  await http.advance(world, { months });
  const head = async () => Number((await http.json(`/v1/worlds/${world}`)).position);
  const before = await head();

  const changes = [{ commandId, body: ranked('major') }];
  const retcon = milliseconds(() => http.outlast(world, 'commands/Retcon', { changes, reason: 'Misheard' }));
  const [time, probe, peak] = await Promise.all([
    retcon,
    slowestProbe(http, retcon),
    http.peakDuring(() => retcon),
  ]);
  const events = ((await head()) - before).toLocaleString('en');
  report(
    `${where} retcon of ${residents.toLocaleString('en')} residents’ ${months} months: ${events} events`,
    `${spread([time / 1000], ' s')}, in ${spread([peak], ' MB')}`,
    `the slowest readiness probe: ${spread([probe / 1000], ' s')}`,
  );
  await http.close();
}

export async function wideRetcon({ postgres, shrink }: Bench): Promise<void> {
  const onServer = async () => startOn(await postgres.createDatabase(), 'standalone');
  for (const [where, start] of [
    ['A', onServer],
    ['Embedded: a', () => startApp('standalone', SETTINGS)],
  ] as const) {
    const app = await start();
    await wrongRank(app, where, 10_000 / shrink, 21);
    await app.stop();
  }
}
