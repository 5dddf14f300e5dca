import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, range, type EventData } from '@leyline/kernel';
import { Rulesets } from '@leyline/platform';
import { listWorlds, openPostgres, unsweptWorlds } from '@leyline/store';
import type { App } from '../services/index.js';
import { startOn, type Bench } from './bench.js';
import { atMost, median, milliseconds, repeat, report, spread } from './figures.js';
import { Http } from './http.js';
import { createCharacters, forEachOf, must } from './workload.js';

const CHARACTERS = 1000;
const YEARS = 10;
/** A forsaken sinkhole gives a point a week. By this calendar, that is five million events in ten years. */
const CALENDAR = { daysPerWeek: 1, daysPerMonth: 30, daysPerSeason: 120, daysPerYear: 480 };
const MONTHS_A_YEAR = CALENDAR.daysPerYear / CALENDAR.daysPerMonth;
const MONTH = CALENDAR.daysPerMonth * DAY;
/** The residents move in over so many days, so that their streams are not all as far from a snapshot. */
const DAYS_OF_ARRIVALS = 100;
const TRIES = 100;
/** Verifying takes longer than making, so a larger world is left out. */
const MOST_VERIFIED = 600_000;
const W = '/v1/worlds/aged';

const sin = (character: number) => ({ character: `c${character}`, points: 1, reason: 'Sins' });

function command(http: Http, name: string, body: object): Promise<EventData> {
  return http.outlast('aged', `commands/${name}`, body);
}

/** Each month the Judge takes a command back, and each year corrects one that is a month old. */
async function live(http: Http, characters: number, years: number): Promise<void> {
  await http.json('/v1/worlds', { id: 'aged', ruleset: 'eldritch', seed: 'aged', calendar: CALENDAR });
  const send = await http.sender('aged');
  const places = Math.ceil(characters / 100);
  const power = { source: 'chaos', rank: 'supreme' };
  await forEachOf(places, (index) =>
    must(send, 'CreatePlace', { id: `p${index}`, name: `Barrow ${index}`, area: 2500, power }),
  );
  await createCharacters(send, characters, 32);
  for (const day of range(0, DAYS_OF_ARRIVALS - 1)) {
    const arriving = range(0, characters - 1).filter(
      (index) => Math.floor((index * DAYS_OF_ARRIVALS) / characters) === day,
    );
    await Promise.all(
      arriving.map((index) => must(send, 'Reside', { character: `c${index}`, place: `p${index % places}` })),
    );
    await http.advance('aged', { days: 1 });
  }
  for (const month of range(Math.ceil(DAYS_OF_ARRIVALS / CALENDAR.daysPerMonth), years * MONTHS_A_YEAR)) {
    const slip = await command(http, 'AdjustCorruption', sin(month % characters));
    await command(http, 'UndoCommand', { commandId: slip.commandId, reason: 'A slip' });
    const { commandId } = await command(http, 'AdjustCorruption', sin((7 * month) % characters));
    await command(http, 'AdvanceTime', { to: month * MONTH });
    if (month % MONTHS_A_YEAR === MONTHS_A_YEAR / 2)
      await command(http, 'Retcon', { changes: [{ commandId, drop: true }], reason: 'It never happened' });
  }
}

/** A world of some age in a database of its own, served by the standalone app. */
class AgedWorld {
  private constructor(
    readonly url: string,
    private readonly characters: number,
    readonly head: { readonly position: number; readonly time: number },
    private app: App,
    public http = new Http(app.url),
  ) {}

  static async of({ postgres }: Bench, characters: number, years: number): Promise<AgedWorld> {
    const url = await postgres.createDatabase();
    const [writer, projector] = await Promise.all([startOn(url, 'command'), startOn(url, 'projector')]);
    const [writing, projecting] = [new Http(writer.url), new Http(projector.url)];
    await live(writing, characters, years);
    const database = await openPostgres(url);
    const isBusy = async () =>
      (await projecting.metric('leyline_projection_lag_events')) > 0 ||
      (await unsweptWorlds(database, new Rulesets().stateVersions)).length > 0;
    while (await isBusy()) await sleep(500);
    const [head] = await listWorlds(database, { limit: 1 });
    if (!head) throw new Error('The world is gone.');
    await Promise.all([writing.close(), projecting.close(), database.close()]);
    await Promise.all([writer.stop(), projector.stop()]);
    return new AgedWorld(url, characters, head, await startOn(url, 'standalone'));
  }

  /** The tries of a run are spread over the characters, and over the whole of the past. */
  characterOf(turn: number): number {
    return (turn * 37) % this.characters;
  }

  shareOf(whole: number, turn: number): number {
    return Math.floor(whole * (0.3 + ((turn * 0.618) % 0.7)));
  }

  async restart(): Promise<number> {
    await this.stop();
    return milliseconds(async () => {
      this.app = await startOn(this.url, 'standalone');
      this.http = new Http(this.app.url);
      const { position } = await command(this.http, 'AdjustCorruption', sin(0));
      await this.http.json(`${W}/characters/c0?minPosition=${String(position)}`);
      await this.http.json(`${W}/history/characters/c0?atTime=${this.shareOf(this.head.time, 0)}`);
    });
  }

  async stop(): Promise<void> {
    await this.http.close();
    await this.app.stop();
  }
}

/** Gives the milliseconds that one try took. */
type Work = (world: AgedWorld, turn: number) => Promise<number>;

const read =
  (path: (world: AgedWorld, turn: number) => string): Work =>
  (world, turn) =>
    milliseconds(async () => {
      const { status, text } = await world.http.request(W + path(world, turn));
      if (status !== 200) throw new Error(`${path(world, turn)} answered ${text}`);
    });

const asOf = (moment: (world: AgedWorld, turn: number) => string) =>
  read((world, turn) => `/history/characters/c${world.characterOf(turn)}?${moment(world, turn)}`);

const WORKS: readonly (readonly [name: string, tries: number, work: Work])[] = [
  ['A read', TRIES, read((world, turn) => `/characters/c${world.characterOf(turn)}`)],
  ['An as-of read, by time', TRIES, asOf((world, turn) => `atTime=${world.shareOf(world.head.time, turn)}`)],
  ['… by position', TRIES, asOf((world, turn) => `atPosition=${world.shareOf(world.head.position, turn)}`)],
  [
    'A month’s chronicle',
    3,
    read((world, turn) => {
      const from = world.shareOf(world.head.time - MONTH, turn);
      return `/history/chronicle?fromTime=${from}&toTime=${from + MONTH - 1}`;
    }),
  ],
  [
    'A command',
    TRIES,
    (world, turn) =>
      milliseconds(() => command(world.http, 'AdjustCorruption', sin(world.characterOf(turn)))),
  ],
  [
    'An undo',
    TRIES,
    async (world, turn) => {
      const { commandId } = await command(world.http, 'AdjustCorruption', sin(world.characterOf(turn)));
      return milliseconds(() => command(world.http, 'UndoCommand', { commandId, reason: 'A slip' }));
    },
  ],
  ['A restart, with a first command, read and as-of read', 1, (world) => world.restart()],
];

async function reportStorage(url: string): Promise<void> {
  const database = await openPostgres(url);
  const [sizes] = await database.rows<{ events: number; snapshots: number }>(
    `SELECT pg_total_relation_size('events') AS events, pg_total_relation_size('stream_snapshots') AS snapshots`,
  );
  await database.close();
  const megabytes = (bytes = 0) => spread([bytes / 2 ** 20], ' MB');
  report(
    '… its snapshots, with their index',
    megabytes(sizes?.snapshots),
    `its events, with theirs: ${megabytes(sizes?.events)}`,
  );
}

export async function oldWorld(bench: Bench): Promise<void> {
  const characters = Math.ceil(CHARACTERS / bench.shrink);
  const started = performance.now();
  const young = await AgedWorld.of(bench, characters, YEARS / 10);
  const old = await AgedWorld.of(bench, characters, YEARS);
  const events = ({ head }: AgedWorld) => `${head.position.toLocaleString('en')} events`;
  report(
    `A world of ${YEARS} years and ${characters.toLocaleString('en')} characters`,
    events(old),
    `of one year: ${events(young)}; both made in ${spread([(performance.now() - started) / 1000], ' s')}`,
  );
  await reportStorage(old.url);
  for (const [name, tries, work] of WORKS) {
    let turn = 0;
    const run = async () => {
      const times = await repeat(
        tries,
        async () => [await work(old, ++turn), await work(young, turn)] as const,
      );
      return [median(times.map(([time]) => time)), median(times.map(([, time]) => time))] as const;
    };
    if (tries > 1) await run();
    const runs = await repeat(bench.runs, run);
    const [inOld, inYoung] = [runs.map(([time]) => time), runs.map(([, time]) => time)];
    report(
      name,
      spread(inOld, ' ms'),
      `in the young world: ${spread(inYoung, ' ms')}`,
      atMost(1.5, inOld, inYoung),
    );
  }
  for (const world of [young, old]) {
    const verdict = world.head.position <= MOST_VERIFIED && (await world.http.json(`${W}/history/verify`));
    if (verdict && verdict.ok !== true) throw new Error(`The world is not sound: ${JSON.stringify(verdict)}`);
    await world.stop();
  }
}
