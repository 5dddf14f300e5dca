import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { readConfig, startApp as startInProcess } from '@leyline/platform';
import { COMMAND } from '../../apps/command/app.js';
import { Api, OPERATOR_KEY } from '../api/api.fixture.js';
import { eventually, startApp, startPostgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { serve } from '../api/serve.fixture.js';

const RATE = 1000;
const CATCH_UP = 3000;

describeWith(['postgres'], 'timekeepers', () => {
  it('never double an advance or turn the time back on any instance, and after being killed make up no more than the cap', async () => {
    const postgres = await startPostgres();
    const shared = { DATABASE_URL: postgres.url, LEYLINE_OPERATOR_KEY: OPERATOR_KEY };
    const command = await startApp('command', shared);
    const env = { ...shared, LEYLINE_COMMAND_URLS: command.url };
    const timekeepers = await Promise.all([startApp('timekeeper', env), startApp('timekeeper', env)]);
    const world = await new Api(command.url).createWorld();
    const other = await startInProcess(
      COMMAND,
      readConfig({ ...shared, PORT: '0', LEYLINE_LOG_LEVEL: 'error' }),
    );
    const readings: number[] = [];
    const time = async () => {
      for (const instance of [new Api(other.url).world(world.id), world])
        readings.push((await instance.get('/clock')).time);
      return readings.at(-1)!;
    };
    await world.send('SetClock', { rate: RATE, tick: 1, catchUp: CATCH_UP });
    await eventually(async () => (await time()) >= 4 * RATE);

    await Promise.all(timekeepers.map((each) => each.crash()));
    await sleep((CATCH_UP / RATE) * 1000 + 500);
    const before = await time();
    await sleep(1000);
    expect(await time()).toBe(before);
    await Promise.all([command, ...timekeepers].map((each) => each.restart()));
    await eventually(async () => (await time()) > before);
    await world.send('SetClock', { paused: true });
    await time();
    expect(readings).toEqual(readings.toSorted((a, b) => a - b));

    const reader = await serve({ DATABASE_URL: postgres.url });
    const events = (await reader.api.world(world.id).events()).slice(1, -1).map(({ data }) => data);
    const advances = events.slice(1).map(({ from, to, keptUntil }, index) => ({
      passed: to - from,
      owed: Math.round(((keptUntil - events[index].keptUntil) * RATE) / 1000),
    }));
    for (const { passed, owed } of advances) {
      expect(passed).toBeLessThanOrEqual(owed);
      expect(passed).toBeGreaterThanOrEqual(Math.min(owed, CATCH_UP));
    }
    expect(advances.some(({ passed, owed }) => passed <= owed - RATE)).toBe(true);
    await Promise.all([reader, other, command, ...timekeepers].map((each) => each.stop()));
    await postgres.stop();
  }, 240_000);
});
