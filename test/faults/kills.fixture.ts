import { expect } from '@jest/globals';
import type { Exit, Service } from '../services/index.js';
import { until, untilRisen } from './patience.fixture.js';
import { metric, readiness } from './stack.fixture.js';
import type { Fault, Trial } from './trial.fixture.js';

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

function killOfReader(name: 'query' | 'chronicle'): Fault {
  return killOf(`the ${name} app`, async ({ stack, play, busy }, release) => {
    await kill(stack.app(name));
    await release();
    await untilRisen(() => play.reads[name].failed);
    await play.progress(busy);
    await stack.app(name).restart();
    await untilRisen(() => play.reads[name].served);
  });
}

export const KILLS: Fault[] = [
  killOf('the command app', async ({ stack, play, busy }, release) => {
    await kill(stack.app('command'));
    await release();
    await untilRisen(() => play.ledger.count('unknown'));
    await untilRisen(() => play.reads.query.served);
    await stack.app('command').restart();
    await play.progress(busy);
  }),

  killOf('the relay', async (trial, release) => {
    await kill(trial.stack.app('relay'));
    await release();
    await untilBehind(trial, 'relay_cursors');
    await untilRisen(() => trial.play.reads.query.served);
    await trial.play.stop();
    await trial.stack.app('relay').restart();
  }),

  killOf('the projector', async (trial, release) => {
    await kill(trial.stack.app('projector'));
    await release();
    await untilBehind(trial, 'read_models');
    await Promise.all([trial.play.stop(), trial.stack.app('projector').restart()]);
  }),

  killOfReader('query'),
  killOfReader('chronicle'),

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
