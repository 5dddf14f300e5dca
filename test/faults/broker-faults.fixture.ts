import { expect } from '@jest/globals';
import { untilNoLag } from './audit.fixture.js';
import { until, untilRisen } from './patience.fixture.js';
import { projectedFrom, readiness, type Stack } from './stack.fixture.js';
import type { Fault } from './trial.fixture.js';

/** Does something that empties the topic, and waits for the relay to say that it noticed. */
async function losingRecords(stack: Stack, lose: () => Promise<void>): Promise<void> {
  const warnings = () => stack.app('relay').output().split('The events topic has lost records').length;
  const before = warnings();
  await lose();
  await until(() => expect(warnings()).toBeGreaterThan(before));
}

export const BROKER_FAULTS: Fault[] = [
  {
    name: 'the topic deleted under load',
    reachesBack: true,
    async strike({ stack, play, busy }) {
      await untilRisen(() => projectedFrom('kafka', stack.app('projector')));
      await losingRecords(stack, () => stack.deleteTopic());
      await play.progress(busy);
    },
  },
  {
    name: 'the topic deleted while nobody writes',
    reachesBack: true,
    async strike({ stack, play }) {
      await play.stop();
      await untilNoLag(stack);
      await losingRecords(stack, () => stack.deleteTopic());
    },
  },
  {
    name: 'a start against a brand-new broker',
    reachesBack: true,
    async strike({ stack, play }) {
      await play.stop();
      await untilNoLag(stack);
      const apps = [stack.app('relay'), stack.app('projector')];
      await Promise.all(apps.map((app) => app.crash()));
      await stack.replaceBroker();
      await losingRecords(stack, async () => void (await Promise.all(apps.map((app) => app.restart()))));
    },
  },
  {
    name: 'the broker frozen, with its connections left open',
    slow: true,
    async strike({ stack, play, busy }) {
      stack.kafka.freeze();
      await until(async () => expect(await readiness(stack.app('relay'))).toBe(503));
      await untilRisen(() => projectedFrom('log', stack.app('projector')), 200);
      await play.progress(busy);
      await play.stop();
      expect(play.ledger.unanswered).toBe(0);
      stack.kafka.thaw();
    },
  },
];
