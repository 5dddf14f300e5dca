import { describe, expect, it } from '@jest/globals';
import { Database } from '@leyline/store';
import type { World } from './api.fixture.js';
import {
  campaign,
  corrupt,
  DAY,
  dropping,
  expectSound,
  giving,
  RA,
  retcon,
  undo,
} from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

const diceOf = async (world: World) => (await world.events()).flatMap(({ data }) => data.dice ?? []);

/** A ceremony's die is thrown under one seed, and kept by a retcon under the next. */
async function corrected() {
  const world = await campaign(served.api);
  const mistake = await corrupt(world, 1);
  await world.send('AdvanceTime', { by: { months: 2 } });
  await world.send('PerformCeremony', { ...RA, spell: 'animate-dead' });
  await world.send('RevealSeed');
  await retcon(world, dropping(mistake));
  return world;
}

describe('verification of a corrected log', () => {
  it('passes kept dice, and counts each throw once', async () => {
    const world = await corrected();
    await expectSound(world);
    const dice = await diceOf(world);
    const thrown = dice.filter(({ keptFrom }) => keptFrom === undefined);
    expect(thrown.length).toBeLessThan(dice.length);
    expect((await world.get('/history/verify')).dice).toBe(thrown.length);
  });

  it.each([1, 5])('passes a retcon that makes an advance %i months, and its undoing', async (months) => {
    const world = await campaign(served.api);
    const advance = await world.send('AdvanceTime', { by: { months: 3 } });
    const correction = await retcon(world, giving(advance, { by: { months } }));
    await expectSound(world);
    expect((await undo(world, correction)).body.time).toBe(90 * DAY);
    await expectSound(world);
  });

  it('passes a retcon that drops another, which leaves the world’s own stream alone', async () => {
    const world = await corrected();
    const [earlier] = (await world.get('/history/commands?command=Retcon')).items;
    await undo(world, await corrupt(world, 1, 'balbus'));
    await retcon(world, dropping(earlier));
    expect((await world.read('/characters/ra-ramses')).corruption).toBeGreaterThan(2);
    await expectSound(world);
  });

  const inDice = (field: string, value: string) =>
    `data = jsonb_set(data::jsonb, '{dice,0,${field}}', to_jsonb(${value}))::json WHERE data::text LIKE '%keptFrom%'`;
  const RETOLD = `data -> 'retold' IS NOT NULL`;

  it.each([
    ['false-die', /not thrown at/, inDice('face', `(data #>> '{dice,0,face}')::int % 20 + 1`)],
    ['false-die', /not thrown at position 2/, inDice('keptFrom', '2')],
    ['false-die', /not thrown at/, inDice('keptFrom', 'position')],
    ['log-broken', /time goes back/, `time = 0 WHERE type = 'SeedRevealed'`],
    ['log-broken', /retcon’s time goes back/, `time = 0 WHERE data::text LIKE '%keptFrom%'`],
    ['log-broken', /after the time that it leaves/, `time = time + ${DAY} WHERE ${RETOLD}`],
    ['log-broken', /restore first/, `time = 0 WHERE type = 'StateRestored'`],
    ['log-broken', /interrupts/, `data = (data::jsonb - 'retold')::json WHERE ${RETOLD}`],
    ['log-broken', /must end with/, `last = true WHERE ${RETOLD}`],
    [
      'cannot-replay',
      /out of order/,
      `data = jsonb_set(data::jsonb, '{toVersion}', to_jsonb(version - 1))::json WHERE type = 'StateRestored'`,
    ],
  ])('reports %s, %s', async (code, detail, change) => {
    const world = await corrected();
    await served.app.nest
      .get(Database)
      .rows(`UPDATE events SET ${change} AND world = (SELECT key FROM worlds WHERE id = $1)`, [world.id]);
    expect((await world.get('/history/verify')).problems).toContainEqual(
      expect.objectContaining({ code, detail: expect.stringMatching(detail) }),
    );
  });

  it('reports an undo that moves the clock though what it undid did not', async () => {
    const world = await campaign(served.api);
    await world.send('AdvanceTime', { by: { days: 2 } });
    const { commandId } = (await undo(world, await corrupt(world, 1))).body;
    await served.app.nest.get(Database).rows('UPDATE events SET time = 0 WHERE command_id = $1', [commandId]);
    expect(JSON.stringify(await world.get('/history/verify'))).toContain('without cause');
  });
});
