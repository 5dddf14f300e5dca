import { expect, it } from '@jest/globals';
import { Leyline, type World } from '@leyline/client';
import { PEASANT } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { Api, OPERATOR_KEY } from '../api/api.fixture.js';
import { startApp, startPostgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { Hold, query } from './hold.fixture.js';
import { kill } from './kills.fixture.js';
import { SCENARIO_TIMEOUT_MS, until } from './patience.fixture.js';

const sin = (character: string, points: number) => ({ character, points, reason: 'A test' });

/** Leaves a retcon of two characters waiting in mid-commit, as a job, and a command waiting behind it. */
async function midRetcon(server: string, database: string, id: string) {
  const leyline = new Leyline({ url: server, token: OPERATOR_KEY, retries: 100 });
  const world: World = leyline.world((await leyline.createWorld({ id, ruleset: 'eldritch' })).id);
  for (const name of ['ann', 'bo']) await world.send('CreateCharacter', { ...PEASANT, id: name });
  const { commandId, position } = await world.send('AdjustCorruption', sin('ann', 1));
  const hold = await Hold.commit(database, id, position + 2);
  const retcon = { changes: [{ commandId, body: sin('bo', 2) }], reason: 'It was Bo' };
  // It has no key, and is not sent again: only its job can bring it about.
  const { job } = (await new Api(server).world(id).attempt('Retcon', retcon)).body;
  await hold.struck();
  return { world, position, hold, job, meanwhile: world.send('AdjustCorruption', sin('bo', 4)) };
}

describeWith(['postgres'], 'a retcon', () => {
  it(
    'is recorded whole and once through kill -9, whether or not its commit lands, and loses no command',
    async () => {
      const postgres = await startPostgres({ settings: { fsync: 'off' } });
      const app = await startApp('standalone', {
        DATABASE_URL: postgres.url,
        LEYLINE_OPERATOR_KEY: OPERATOR_KEY,
      });
      const typesAfter = async (position: number, { id }: World) => {
        const text = `SELECT type FROM events JOIN worlds ON key = world WHERE id = $1 AND position > $2 ORDER BY position`;
        return (await query(postgres.url, text, [id, position])).map(({ type }) => type);
      };
      try {
        const trials = await Promise.all(
          ['lost', 'landed'].map((id) => midRetcon(app.url, postgres.url, id)),
        );
        const [lost, landed] = trials;
        await kill(app);
        await lost.hold.abort();
        for (const { hold } of trials) await hold.release();
        const whole = ['StateRestored', 'CorruptionGained', 'PastCorrected'];
        await until(async () => expect(await typesAfter(landed.position, landed.world)).toEqual(whole));
        expect(await typesAfter(lost.position, lost.world)).toEqual([]);
        await app.restart();

        for (const { world, job, meanwhile } of trials) {
          await meanwhile;
          await until(async () =>
            expect(await world.backgroundJob(job.id)).toMatchObject({
              state: 'done',
              result: { commandId: job.id, result: { differenceCount: 2 } },
            }),
          );
          expect(await world.history.events({ type: 'PastCorrected' }).all()).toHaveLength(1);
          const sheets = await world.history.list('characters').all();
          expect(sheets.map(({ corruption }) => corruption)).toEqual([0, 6]);
          expect(await world.history.verify()).toMatchObject({ problems: [] });
        }
      } finally {
        await app.stop();
        await postgres.stop();
      }
    },
    SCENARIO_TIMEOUT_MS,
  );
});
