import { expect } from '@jest/globals';
import type { App } from '../services/index.js';
import { untilNoLag } from './audit.fixture.js';
import { Hold } from './hold.fixture.js';
import { kill } from './kills.fixture.js';
import { until, untilRisen } from './patience.fixture.js';
import { CEREMONIALIST } from './play.fixture.js';
import { metric, projectedFrom, readiness, type Stack } from './stack.fixture.js';
import type { Fault } from './trial.fixture.js';
import { administer } from './witness.fixture.js';

function untilProjectorsInGroup({ kafka }: Stack, count: number): Promise<void> {
  return until(async () => {
    const { groups } = await administer(kafka.brokers, (admin) =>
      admin.describeGroups(['leyline-projector']),
    );
    expect(groups.map(({ state, members }) => [state, members.length])).toEqual([['Stable', count]]);
  });
}

/** Of two apps that share the work, one may have none. Freezing that one would prove nothing. */
async function busyOneFirst(pair: App[], done: (app: App) => Promise<number>): Promise<App[]> {
  const before = await Promise.all(pair.map(done));
  return until(async () => {
    if ((await done(pair[0])) > before[0]) return pair;
    return (await done(pair[1])) > before[1] && pair.toReversed();
  });
}

function readModels(stack: Stack, world: string): Promise<{ id: number; stage: string; position: number }[]> {
  return stack.sql(
    `SELECT read_models.id, stage, position::integer FROM read_models JOIN worlds ON key = world
     WHERE worlds.id = $1 ORDER BY read_models.id`,
    [world],
  );
}

/** Faults of those that follow the log: the projector and the relay. */
export const FOLLOWER_FAULTS: Fault[] = [
  {
    name: 'one of two projectors frozen past its session timeout, then resumed',
    async strike({ stack, play, busy }) {
      const [first, second] = [stack.app('projector'), await play.restDuring(stack.add('projector'))];
      try {
        await untilProjectorsInGroup(stack, 2);
        const fed = (app: App) => projectedFrom('kafka', app);
        const [frozen, other] = await busyOneFirst([first, second], fed);
        frozen.freeze();
        await untilProjectorsInGroup(stack, 1);
        await untilRisen(() => fed(other), 10);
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
  {
    name: 'a rebuild killed halfway',
    async strike(trial) {
      const { stack, play } = trial;
      const year = await trial.year();
      const { world } = year;
      await year.begin().events();
      const late = `late-in-${world}`;
      const { reply } = await play.send(world, 'CreateCharacter', { id: late, name: late, ...CEREMONIALIST });
      const [reader] = play.ways(world, 'query');
      const before = await until(() => reader.get(`/characters?minPosition=${reply.position}`));

      // Frozen, the projector cannot begin before the hold is in place.
      stack.app('projector').freeze();
      await stack.operator('query').world(world).post('/read-model/rebuild');
      const [, building] = await readModels(stack, world);
      const hold = trial.keep(await Hold.view(stack.postgres.url, building.id, late));
      stack.app('projector').thaw();
      await hold.struck();
      await kill(stack.app('projector'));
      await hold.abort();
      await hold.release();

      const { rebuild } = await reader.get('/read-model');
      expect(rebuild.position).toBeGreaterThan(0);
      expect(rebuild.position).toBeLessThan(reply.position);
      expect(await reader.get('/characters')).toEqual(before);

      await play.restDuring(stack.app('projector').restart());
      await play.start([world]);
      await until(async () =>
        expect(await readModels(stack, world)).toMatchObject([{ id: building.id, stage: 'live' }]),
      );
    },
  },
  {
    name: 'a world that the relay and the projector cannot open, as in a rolling upgrade',
    async strike({ stack, play }) {
      const followers = [stack.app('relay'), stack.app('projector')];
      const renameRuleset = (world: string, from: string, to: string) =>
        stack.sql('UPDATE worlds SET settings = replace(settings::text, $2, $3)::json WHERE id = $1', [
          world,
          `"${from}"`,
          `"${to}"`,
        ]);
      for (const app of followers) app.freeze();
      const world = await play.found();
      await renameRuleset(world, 'eldritch', 'unreleased');
      try {
        for (const app of followers) app.thaw();
        for (const app of followers)
          await until(async () => expect(await metric(app, 'leyline_unavailable_worlds')).toBe(1));
        await untilRisen(() => projectedFrom('kafka', stack.app('projector')), 20);
        for (const app of followers) await until(async () => expect(await readiness(app)).toBe(200));
        await play.stop();
      } finally {
        await renameRuleset(world, 'unreleased', 'eldritch');
      }
    },
  },
  {
    name: 'one of two relays frozen past its leases, then resumed',
    slow: true,
    async strike({ stack, play, busy }) {
      const [first, second] = [stack.app('relay'), await play.restDuring(stack.add('relay'))];
      try {
        const published = (app: App) => metric(app, 'leyline_published_events_total');
        const [frozen, other] = await busyOneFirst([first, second], published);
        frozen.freeze();
        await untilRisen(() => published(other), 10);
        await play.stop();
        await until(async () => expect(await metric(other, 'leyline_relay_lag_events')).toBe(0));
        frozen.thaw();
        await play.start(busy);
      } finally {
        await stack.remove(second);
      }
    },
  },
];
