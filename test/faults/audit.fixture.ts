import { expect } from '@jest/globals';
import { Replay } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';
import { discrepancies, fingerprint, flawsIn } from './discrepancies.fixture.js';
import { until } from './patience.fixture.js';
import type { Play } from './play.fixture.js';
import { metric, type Stack } from './stack.fixture.js';

/** Checks a world's log against what the play's clients were told, and returns it. */
export async function auditLog(play: Play, world: string): Promise<any[]> {
  const log = await until(() => play.ways(world, 'chronicle')[0].events());
  const entries = play.ledger.entries.filter((entry) => entry.world === world);
  expect([...play.ledger.surprises, ...flawsIn(log), ...discrepancies(entries, log)]).toEqual([]);
  return log;
}

/** Only reads. Whatever is behind must catch up by itself. */
export async function untilNoLag(stack: Stack): Promise<void> {
  await until(async () => {
    expect(await metric(stack.app('relay'), 'leyline_relay_lag_events')).toBe(0);
    expect(await metric(stack.app('projector'), 'leyline_projection_lag_events')).toBe(0);
  });
}

async function auditReadModel(stack: Stack, world: string, log: readonly any[]): Promise<void> {
  const ruleset = RULESETS.get('eldritch');
  const replay = new Replay(ruleset);
  for (const event of log) replay.apply(event);
  const replayed = replay.entries().filter(({ stream }) => ruleset.modelOf(stream).collection);
  // The rows at version 0 are the ruleset's own spells.
  const rows = await stack.sql(
    `SELECT kind || '/' || views.id AS stream, version::integer, state
     FROM worlds JOIN read_models ON world = key AND stage = 'live' JOIN views ON model = read_models.id
     WHERE worlds.id = $1 AND version > 0`,
    [world],
  );
  const byStream = (all) =>
    Object.fromEntries(all.map(({ stream, version, state }) => [stream, { version, state }]));
  expect(rows.length).toBeGreaterThan(0);
  expect(byStream(rows)).toEqual(byStream(replayed));
}

/** All that must hold once play has stopped, whatever befell it. */
export async function audit(stack: Stack, plays: readonly Play[]): Promise<void> {
  await untilNoLag(stack);
  for (const play of plays) {
    for (const world of play.worlds) {
      const log = await auditLog(play, world);
      await auditReadModel(stack, world, log);
      // Until the relay has noticed that a topic is new, it reports no lag.
      await until(async () => {
        if (stack.witness.events.get(world)?.length >= log.length) return true;
        await stack.witness.catchUp();
        expect(stack.witness.events.get(world)?.length).toBeGreaterThanOrEqual(log.length);
      });
      expect(stack.witness.events.get(world)).toEqual(log.map(fingerprint));
    }
  }
  expect(stack.witness.malformed).toEqual([]);
  expect(await metric(stack.app('projector'), 'leyline_parked_worlds')).toBe(0);
  expect(stack.deaths.splice(0)).toEqual([]);
}
