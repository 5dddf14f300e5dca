import { expect } from '@jest/globals';
import { untilNoLag } from './audit.fixture.js';
import { Hold } from './hold.fixture.js';
import { until, untilRisen } from './patience.fixture.js';
import { adjustment } from './play.fixture.js';
import { metric } from './stack.fixture.js';
import type { Fault } from './trial.fixture.js';

const HELD_SECONDS = 3;

export const DATABASE_FAULTS: Fault[] = [
  {
    name: 'commits whose replies are cut',
    async strike(trial) {
      const { stack, play, busy } = trial;
      // With no key and no second try by the client, it is the writer that must find its receipt.
      for (const world of [...busy, ...busy]) {
        const body = adjustment();
        const [entry] = await Promise.all([
          play.ledger.once(play.ways(world)[0], 'AdjustCorruption', body),
          stack.proxy.cutReplyTo(body.reason),
        ]);
        expect(entry.outcome).toBe('acknowledged');
      }
      for (const text of ['AdvanceTime', 'TimeAdvanced']) {
        const year = await trial.year();
        const cut = stack.proxy.cutReplyTo(text);
        await Promise.all([cut, year.begin().events()]);
      }
    },
  },
  {
    name: 'a commit whose reply is cut, and the database out of reach until the client is told 503',
    async strike({ stack, play, busy }) {
      const [judge] = play.ways(busy[0]);
      const [body, key] = [adjustment(), { 'idempotency-key': 'in-doubt' }];
      const cut = stack.proxy.cutReplyTo(body.reason);
      const answer = judge.attempt('AdjustCorruption', body, key);
      await cut;
      stack.proxy.down = true;
      stack.proxy.cutAll();
      expect(await answer).toMatchObject({ status: 503, body: { code: 'unavailable' } });
      const stored = await stack.sql('SELECT command_id FROM events WHERE strpos(data::text, $1) > 0', [
        body.reason,
      ]);

      stack.proxy.mend();
      const { commandId } = await until(async () => {
        const entry = await play.ledger.once(judge, 'AdjustCorruption', body, key);
        return entry.outcome !== 'unknown' && entry;
      });
      expect(stored).toEqual([{ command_id: commandId }]);
    },
  },
  {
    name: 'a commit held for seconds while other worlds’ commits pass',
    async strike(trial) {
      const { stack, play, busy } = trial;
      const world = await play.found();
      const { position } = await play.ways(world, 'query')[0].get();
      const hold = trial.keep(await Hold.commit(stack.postgres.url, world, position + 1));
      const sent = play.send(world, 'AdjustCorruption', adjustment());
      await hold.struck();
      await play.progress(busy);
      await untilRisen(() => metric(stack.app('relay'), 'leyline_published_events_total'), 10);
      await untilRisen(() => play.reads.query.served, 2 * busy.length);
      await hold.struck(HELD_SECONDS);

      // It commits last, behind all that has passed it, and nothing follows to draw attention to it.
      await play.stop();
      await untilNoLag(stack);
      expect(play.ledger.count('unknown', world)).toBe(1);
      await hold.release();
      await sent;
    },
  },
  {
    name: 'the database connections cut, then a single command and silence',
    async strike({ stack, play, busy }) {
      const listeners = () =>
        stack.sql(`SELECT FROM pg_stat_activity WHERE application_name = 'leyline signals'`);
      await play.stop();
      await untilNoLag(stack);
      // The command's notification is lost for certain, so only polling can find it.
      stack.proxy.deaf = true;
      expect(stack.proxy.cutAll()).toBeGreaterThanOrEqual(stack.apps().length);
      const { outcome, reply } = await play.ledger.insist(
        play.ways(busy[0]),
        'AdjustCorruption',
        adjustment(),
      );
      expect(outcome).toBe('acknowledged');
      await untilNoLag(stack);
      await play.ways(busy[0], 'query')[0].get(`/characters?minPosition=${reply.position}`);

      stack.proxy.mend();
      await until(async () => expect(await listeners()).toHaveLength(stack.apps().length));
    },
  },
  {
    name: 'the database connections gone silent, as after a failover',
    slow: true,
    async strike({ stack, play, busy }) {
      expect(stack.proxy.silenceAll()).toBeGreaterThanOrEqual(stack.apps().length);
      await untilRisen(() => play.ledger.unanswered + play.reads.query.failed + play.reads.chronicle.failed);
      await play.progress(busy);
    },
  },
];
