import { setTimeout as sleep } from 'node:timers/promises';
import { RealTime } from '../services/real-time.js';
import { appendFormerTicks } from '../services/former-ticks.js';
import { Engine, startOn, type Bench } from './bench.js';
import { atMost, milliseconds, repeat, report, spread, under } from './figures.js';
import { Http } from './http.js';
import { after, CALLERS, createCharacters, drive, forEachOf, inTurn, must } from './workload.js';

const IDLE_WORLDS = 1000;
/** Thirty days of them. */
const FORMER_TICKS = 518_400;
const READS_A_RUN = 20;
const RUNNING = { rate: 12 };

const counted = (count: number) => count.toLocaleString('en');

/** The database's clock is moved on a minute at a time, and the timekeeper has a round after each. */
async function idleHour({ postgres, shrink }: Bench): Promise<void> {
  const url = await postgres.createDatabase();
  const [app, engine] = [await startOn(url, 'standalone'), await Engine.on(url)];
  const [real, count] = [new RealTime(engine.database), IDLE_WORLDS / shrink];
  await real.pass(0);
  const start = async (index: number) =>
    must(engine.sender(await engine.createWorld(`w${index}`)), 'SetClock', RUNNING);
  await forEachOf(count, start, 8);
  await sleep(2000);
  const totals = () =>
    engine.database.rows<{ events: number; commits: number }>(
      'SELECT sum(position)::float8 AS events, sum(revision)::float8 AS commits FROM heads',
    );
  const [before] = await totals();
  await repeat(60 / shrink, () => real.pass(60 * shrink).then(() => sleep(600)));
  const [later] = await totals();
  const { time } = await (await engine.world('w0')).log.present();
  const appended = Number(later?.events) - Number(before?.events);
  report(
    `${counted(count)} idle running worlds, over an hour in which ${counted(time)} game seconds pass`,
    `${appended} events, in ${Number(later?.commits) - Number(before?.commits)} commits`,
    '',
    under(1, [appended], ' event'),
  );
  await Promise.all([app.stop(), engine.stop()]);
}

async function pastFormerTicks({ postgres, runs, shrink }: Bench): Promise<void> {
  const url = await postgres.createDatabase();
  const [app, engine] = [await startOn(url, 'standalone'), await Engine.on(url)];
  const [http, ticks] = [new Http(app.url), FORMER_TICKS / shrink];
  const slips = new Map<string, unknown>();
  for (const [id, count] of [
    ['few', 100],
    ['many', ticks],
  ] as const) {
    const world = await engine.createWorld(id);
    await createCharacters(engine.sender(world), 1);
    await must(engine.sender(world), 'SetClock', RUNNING);
    const slip = { character: 'c0', points: 1, reason: 'A slip' };
    slips.set(id, (await http.json(`/v1/worlds/${id}/commands/AdjustCorruption`, slip)).commandId);
    await appendFormerTicks(world.log, count);
    await http.json(`/v1/worlds/${id}?minPosition=${(await world.log.head()).position}`);
  }
  const reads: [work: string, path: string, isOfSlip?: true][] = [
    ['The chronicle', 'history/chronicle'],
    ['The events', 'history/events'],
    ['The journal', 'history/commands'],
    ['An as-of read', 'history/characters/c0?atTime=3000'],
    ['Planning an undo', 'previews/UndoCommand', true],
  ];
  for (const [work, path, isOfSlip] of reads) {
    const timed = async (id: string) => {
      const read = async () => {
        const { status, text } = await http.request(
          `/v1/worlds/${id}/${path}`,
          isOfSlip && { commandId: slips.get(id) },
        );
        if (status !== 200) throw new Error(`${path} answered ${status}: ${text}`);
      };
      await read();
      return (await milliseconds(() => repeat(READS_A_RUN, read))) / READS_A_RUN;
    };
    const times = await repeat(runs, async () => ({ few: await timed('few'), many: await timed('many') }));
    const [few, many] = [times.map((each) => each.few), times.map((each) => each.many)];
    report(
      `${work}, past ${counted(ticks)} ticks`,
      spread(many, ' ms'),
      `past 100: ${spread(few, ' ms')}`,
      atMost(1.5, many, few),
    );
  }
  await Promise.all([http.close(), app.stop(), engine.stop()]);
}

async function commandsWhileRunning({ postgres, runs, seconds }: Bench): Promise<void> {
  const engine = await Engine.on(await postgres.createDatabase());
  const rateOf = async (id: string, clock: Record<string, unknown>) => {
    const send = engine.sender(await engine.createWorld(id));
    await createCharacters(send, CALLERS);
    await must(send, 'SetClock', clock);
    return (
      await drive(
        inTurn(CALLERS, () => send),
        after(seconds),
      )
    ).perSecond;
  };
  await rateOf('warming', RUNNING);
  const rates = await repeat(runs, async (run) => ({
    paused: await rateOf(`paused-${run}`, { paused: true }),
    running: await rateOf(`running-${run}`, RUNNING),
  }));
  report(
    'Commands in one world whose clock runs',
    spread(
      rates.map(({ running }) => running),
      '/s',
    ),
    `paused: ${spread(
      rates.map(({ paused }) => paused),
      '/s',
    )}`,
  );
  await engine.stop();
}

export async function idleClock(bench: Bench): Promise<void> {
  await idleHour(bench);
  await pastFormerTicks(bench);
  await commandsWhileRunning(bench);
}
