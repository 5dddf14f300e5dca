import { expect } from '@jest/globals';
import type { Exit, Service } from '../services/index.js';
import { untilNoLag } from './audit.fixture.js';
import { Hold } from './hold.fixture.js';
import { until, untilRisen } from './patience.fixture.js';
import { metric, readiness } from './stack.fixture.js';
import type { Fault, Trial } from './trial.fixture.js';
import { Year, YEAR } from './year.fixture.js';

const TICKS = '/history/events?type=TimeAdvanced';

export async function kill(service: Service): Promise<void> {
  const exit = new Promise<Exit>((resolve) => service.onExit(resolve));
  expect(service.running).toBe(true);
  await service.crash();
  expect(await exit).toMatchObject({ signal: 'SIGKILL' });
}

/** Waits until the busy worlds have gone ten events further than the positions in `table`. */
function untilBehind({ stack, busy }: Trial, table: string): Promise<unknown> {
  const behind = `SELECT FROM worlds JOIN heads ON key = heads.world LEFT JOIN ${table} AS follower USING (world)
    WHERE worlds.id = ANY ($1) AND heads.position >= coalesce(follower.position, 0) + 10`;
  return until(async () => expect(await stack.sql(behind, [busy])).toHaveLength(busy.length));
}

function killOf(
  victim: string,
  strike: (trial: Trial, release: () => Promise<void>) => Promise<void>,
): Fault {
  return {
    name: `kill -9 of ${victim}, under load and in the middle of a year’s advance`,
    async strike(trial) {
      const hold = await trial.midAdvance();
      await strike(trial, () => hold.release());
    },
  };
}

export const KILLS: Fault[] = [
  killOf('the command app', async ({ stack, play, busy }, release) => {
    await kill(stack.app('command'));
    await release();
    await untilRisen(() => play.ledger.count('unknown'));
    await untilRisen(() => play.reads.query.served);
    await play.restDuring(stack.app('command').restart());
    await play.progress(busy);
  }),

  killOf('the relay', async (trial, release) => {
    const { stack, play } = trial;
    await stack.witness.catchUp();
    const { repeats } = stack.witness;
    // It dies having published events, and before it can write that down.
    const unrecorded = trial.keep(await Hold.table(stack.postgres.url, 'relay_offsets'));
    await unrecorded.struck();
    await kill(stack.app('relay'));
    await unrecorded.abort();
    await Promise.all([unrecorded.release(), release()]);
    await untilBehind(trial, 'relay_cursors');
    await untilRisen(() => play.reads.query.served);
    await play.stop();
    await stack.app('relay').restart();
    await untilNoLag(stack);
    await stack.witness.catchUp();
    expect(stack.witness.repeats).toBeGreaterThan(repeats);
  }),

  killOf('the projector', async (trial, release) => {
    await kill(trial.stack.app('projector'));
    await release();
    await untilBehind(trial, 'read_models');
    await Promise.all([trial.play.stop(), trial.stack.app('projector').restart()]);
  }),

  killOf('the query and chronicle apps', async ({ stack, play, busy }, release) => {
    const readers = ['query', 'chronicle'] as const;
    for (const name of readers) await kill(stack.app(name));
    await release();
    for (const name of readers) await untilRisen(() => play.reads[name].failed);
    await play.progress(busy);
    await play.restDuring(Promise.all(readers.map((name) => stack.app(name).restart())));
    for (const name of readers) await untilRisen(() => play.reads[name].served);
  }),

  {
    name: 'kill -9 of the timekeeper, under load and in the middle of a year’s advance',
    async strike(trial) {
      const { stack, play } = trial;
      const year = await Year.prepare(play);
      const { world } = year;
      await play.send(world, 'SetClock', { schedule: { cron: '* * * * * *', by: { years: 1 } } });
      const hold = trial.keep(await year.hold(stack.postgres.url));
      const timekeeper = await play.restDuring(
        stack.add('timekeeper', { LEYLINE_COMMAND_URLS: stack.site.command.join() }),
      );
      try {
        await hold.struck();
        await play.progress(trial.busy);
        await kill(timekeeper);
        expect(await year.time()).toBeLessThan(YEAR);
        await hold.release();
        await until(async () => expect(await year.time()).toBe(YEAR));
        // Another run of the schedule has come while no timekeeper ran.
        await play.send(world, 'SetClock', { rate: 60, tick: 1 });
        await until(async () => expect(await year.time()).toBeGreaterThanOrEqual(2 * YEAR));
        const ticks = async () => (await play.ways(world, 'chronicle')[0].get(TICKS)).items.length;
        const before = await ticks();
        await play.restDuring(timekeeper.restart());
        await until(async () => expect(await ticks()).toBeGreaterThan(before));
        await play.send(world, 'SetClock', { paused: true });
      } finally {
        await stack.remove(timekeeper);
      }
      const { items } = await play.ways(world, 'chronicle')[0].get(TICKS);
      expect(items.map(({ data }) => data.from)).toEqual([
        0,
        ...items.slice(0, -1).map(({ data }) => data.to),
      ]);
      expect(items.filter(({ data }) => data.to - data.from >= YEAR)).toHaveLength(2);
    },
  },

  killOf('the database', async ({ stack, play, busy }) => {
    const recoveries = () => stack.postgres.output().split('automatic recovery in progress').length;
    const before = recoveries();
    await kill(stack.postgres);
    await untilRisen(() => play.ledger.unanswered, 3);
    for (const app of stack.apps()) expect(await readiness(app)).toBe(503);
    await stack.postgres.restart();
    expect(recoveries()).toBe(before + 1);
    await play.progress(busy);
  }),

  killOf('the broker, which stays down a while', async ({ stack, play, busy }, release) => {
    const { unanswered } = play.ledger;
    await kill(stack.kafka);
    await release();
    await until(async () => expect(await readiness(stack.app('relay'))).toBe(503));
    await until(async () => expect(await readiness(stack.app('projector'))).toBe(503));
    await untilRisen(() => metric(stack.app('relay'), 'leyline_relay_lag_events'), 10);

    // Commands are accepted all along, and the projector falls back on the log.
    await play.progress(busy);
    await untilRisen(() => play.reads.query.served, 2 * busy.length);
    await play.stop();
    expect(play.ledger.unanswered).toBe(unanswered);
    await stack.kafka.restart();
  }),
];
