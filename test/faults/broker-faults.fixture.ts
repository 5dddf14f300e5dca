import { expect } from '@jest/globals';
import { untilNoLag } from './audit.fixture.js';
import { until, untilRisen } from './patience.fixture.js';
import { projectedFrom, type Stack } from './stack.fixture.js';
import type { Fault } from './trial.fixture.js';
import { administer } from './witness.fixture.js';

/** Does something that empties the topic, and waits for the relay to say that it noticed. */
export async function losingRecords(stack: Stack, lose: () => Promise<void>): Promise<void> {
  const warnings = () => stack.app('relay').output().split('The events topic has lost records').length;
  const before = warnings();
  await lose();
  await until(() => expect(warnings()).toBeGreaterThan(before));
}

function untilProjectorsInGroup({ kafka }: Stack, count: number): Promise<void> {
  return until(async () => {
    const { groups } = await administer(kafka.brokers, (admin) =>
      admin.describeGroups(['leyline-projector']),
    );
    expect(groups.map(({ state, members }) => [state, members.length])).toEqual([['Stable', count]]);
  });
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
    name: 'one of two projectors frozen past its session timeout, then resumed',
    async strike({ stack, play, busy }) {
      const [first, second] = [stack.app('projector'), await stack.add('projector')];
      try {
        await untilProjectorsInGroup(stack, 2);
        // It is the one with work in hand that freezes.
        const fed = (app) => projectedFrom('kafka', app);
        const before = await fed(first);
        const frozen = await until(async () =>
          (await fed(second)) > 0 ? second : (await fed(first)) > before && first,
        );
        frozen.freeze();
        await untilProjectorsInGroup(stack, 1);
        await untilRisen(() => fed(frozen === first ? second : first), 10);
        await untilRisen(() => play.reads.query.served, 2 * busy.length);

        frozen.thaw();
        await untilProjectorsInGroup(stack, 2);
        await play.progress(busy);
        await play.stop();
        await untilNoLag(stack);
      } finally {
        await stack.remove(second);
      }
    },
  },
];
