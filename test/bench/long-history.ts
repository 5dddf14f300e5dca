import { Readable } from 'node:stream';
import type { WorldEvent } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { request } from 'undici';
import { Engine, OPERATOR_KEY, startOn, type Bench } from './bench.js';
import { Emmett } from './emmett.js';
import { atLeast, atMost, median, milliseconds, repeat, report, spread } from './figures.js';
import { Http } from './http.js';
import { forEachOf, must, settle } from './workload.js';

const CHARACTERS = 1000;
/** How many reads each side has under way, so that the database works while the process folds. */
const READS_AT_ONCE = 4;
const STREAMS_A_READ = 10;

/** Residents of a sinkhole, left there until the log holds so many events. A month gives each about one. */
async function aged(engine: Engine, id: string, characters: number, events: number): Promise<KnownWorld> {
  const world = await engine.createWorld(id);
  await settle(engine.sender(world), characters, 1);
  const by = { months: Math.max(12, Math.ceil(events / characters / 100)) };
  while ((await world.log.head()).position < events) await must(engine.sender(world), 'AdvanceTime', { by });
  return world;
}

/** Gives the seconds that one takes. */
async function replays({ postgres, runs }: Bench, { log, setup }: KnownWorld): Promise<number> {
  const emmett = await new Emmett(await postgres.createDatabase(), setup).migrate();
  const streams: string[] = [];
  for await (const page of log.streams()) streams.push(...page);
  for (const stream of streams) {
    const events: WorldEvent[] = [];
    for await (const page of log.events.pages({ after: 0, stream })) events.push(...page);
    await emmett.append(stream, events);
  }
  const { position } = await log.head();
  let count = 0;
  const rate = async (reads: number, read: (index: number) => Promise<number[]>) => {
    count = 0;
    const time = await milliseconds(() =>
      forEachOf(
        reads,
        async (index) => (await read(index)).map((events) => (count += events)),
        READS_AT_ONCE,
      ),
    );
    return (count * 1000) / time;
  };
  const results = await repeat(runs, async () => ({
    theirs: await rate(streams.length, (index) =>
      Promise.all(streams.slice(index, index + 1).map((stream) => emmett.replay(stream))),
    ),
    ours: await rate(streams.length / STREAMS_A_READ, async (index) => {
      const entries = await log
        .asOf(position)
        .replay(streams.slice(index * STREAMS_A_READ, (index + 1) * STREAMS_A_READ));
      return entries.map(({ version }) => version);
    }),
  }));
  const [ours, theirs] = [results.map((each) => each.ours), results.map((each) => each.theirs)];
  report(
    `Replaying ${count.toLocaleString('en')} events`,
    spread(ours, '/s'),
    `Emmett: ${spread(theirs, '/s')}`,
    atLeast(1.4, ours, theirs),
  );
  await emmett.close();
  return count / median(ours);
}

/** Each try is in a new engine, which has already decided a command in that world. */
async function firstCommands({ runs }: Bench, url: string, events: string): Promise<void> {
  const first = async (id: string) => {
    const engine = await Engine.on(url);
    const send = engine.sender(await engine.world(id));
    await must(send, 'CreatePlace', { name: 'Elsewhere', area: 1 });
    const time = await milliseconds(() =>
      must(send, 'AdjustCorruption', { character: 'c0', points: -1, reason: 'Penance' }),
    );
    await engine.stop();
    return time;
  };
  const times = await repeat(runs, async () => {
    const tries = await repeat(9, async () => [await first('ancient'), await first('young')] as const);
    return [median(tries.map(([time]) => time)), median(tries.map(([, time]) => time))] as const;
  });
  const [ancient, young] = [times.map(([time]) => time), times.map(([, time]) => time)];
  report(
    `The first command on a character with ${events} events`,
    spread(ancient, ' ms'),
    `with 100: ${spread(young, ' ms')}`,
    atMost(2, ancient, young),
  );
}

async function carriedAway(url: string, events: number, replay: number): Promise<void> {
  const app = await startOn(url, 'chronicle');
  const http = new Http(app.url);
  const headers = { authorization: `Bearer ${OPERATOR_KEY}` };
  const measured = async (work: string, run: () => Promise<void>) => {
    let time = 0;
    const peak = await http.peakDuring(async () => (time = await milliseconds(run)));
    report(
      `${work} ${events.toLocaleString('en')} events`,
      `${spread([time / 1000], ' s')}, in ${spread([peak], ' MB')}`,
      `a replay: ${spread([replay], ' s')}`,
      atMost(3, [time / 1000], [replay]),
    );
  };
  await measured('Exporting, and at the same time importing,', async () => {
    const { body } = await request(`${app.url}/v1/worlds/old/history/export`, { headers });
    const answer = await request(`${app.url}/v1/imports?id=copy&keepSeed=true`, {
      method: 'POST',
      headers,
      body: Readable.from(body),
      headersTimeout: 0,
    });
    const text = await answer.body.text();
    if (!text.includes(`"position":${events}`)) throw new Error(`The import answered ${text}`);
  });
  await measured('Verifying', async () => {
    const verdict = await http.json('/v1/worlds/copy/history/verify');
    if (verdict.ok !== true) throw new Error(`The copy is not sound: ${JSON.stringify(verdict)}`);
  });
  await http.close();
  await app.stop();
}

export async function longHistory(bench: Bench): Promise<void> {
  const url = await bench.postgres.createDatabase();
  const engine = await Engine.on(url);
  const old = await aged(engine, 'old', CHARACTERS, 1_000_000 / bench.shrink);
  await aged(engine, 'ancient', 1, 100_000 / bench.shrink);
  await aged(engine, 'young', 1, 100);
  const replay = await replays(bench, old);
  const { position } = await old.log.head();
  await engine.stop();
  await firstCommands(bench, url, (100_000 / bench.shrink).toLocaleString('en'));
  await carriedAway(url, position, replay);
}
