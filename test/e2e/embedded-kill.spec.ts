import { expect, it } from '@jest/globals';
import { OPERATOR_KEY } from '../api/api.fixture.js';
import { auditLog } from '../faults/audit.fixture.js';
import { Chance } from '../faults/chance.fixture.js';
import { kill } from '../faults/kills.fixture.js';
import { SCENARIO_TIMEOUT_MS, until, untilRisen } from '../faults/patience.fixture.js';
import { CAST, Play } from '../faults/play.fixture.js';
import { startApp } from '../services/index.js';

it(
  'counts each acknowledged command once through kill -9 of the standalone app on its embedded database',
  async () => {
    const app = await startApp('standalone', { LEYLINE_OPERATOR_KEY: OPERATOR_KEY });
    const play = new Play(
      { command: [app.url], query: [app.url], chronicle: [app.url] },
      new Chance('embedded'),
    );
    const busy = [await play.found(), await play.found()];
    try {
      await play.start(busy);
      for (let crash = 0; crash < 2; crash++) {
        await kill(app);
        await untilRisen(() => play.ledger.unanswered);
        await play.restDuring(app.restart());
        await play.progress(busy, 10 + play.chance.below(20));
      }
    } finally {
      await play.stop();
    }

    for (const world of busy) {
      await auditLog(play, world);
      const [judge] = play.ways(world);
      expect(await judge.get('/history/verify')).toMatchObject({ ok: true, problems: [] });
      for (const id of CAST)
        expect(await until(() => judge.read(`/characters/${id}`))).toEqual(
          await judge.get(`/history/characters/${id}`),
        );
    }
    expect(await app.stop()).toBe(0);
  },
  SCENARIO_TIMEOUT_MS,
);
