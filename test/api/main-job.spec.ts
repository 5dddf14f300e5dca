import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { tempFolder } from '../services/index.js';
import { problem } from './answers.fixture.js';
import { Api } from './api.fixture.js';
import { barrowWorld, CEREMONY, YEAR } from './barrow.fixture.js';
import { serve } from './serve.fixture.js';

it('runs a world with no configuration, and keeps all of it over a restart', async () => {
  const folder = tempFolder('restart');
  const env = { LEYLINE_DATA_DIR: folder.path, LEYLINE_OPERATOR_KEY: '' };
  const first = await serve(env);
  const keyFile = join(folder.path, 'operator.key');
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  const operatorKey = readFileSync(keyFile, 'utf8').trim();
  await expect(serve(env)).rejects.toThrow(/Another Leyline is using the data folder/);

  const world = await barrowWorld(new Api(first.api.url, operatorKey), { pacing: 'clocked' });
  const [player, revoked] = [await world.as('player', 'ra-ramses'), await world.as('judge')];
  await world.request('DELETE', `/tokens/${revoked.tokenId}`);
  await world.send('AdvanceTime', { by: { years: 1, days: 15 } });
  const key = { 'idempotency-key': 'before the restart' };
  const begun = await player.send('PerformCeremony', CEREMONY, key);
  const state = async (of: typeof world) => [await of.get(), await of.read('/characters'), await of.events()];
  const before = await state(world);
  expect(await world.read('/characters/ra-ramses')).toMatchObject({ corruption: 12 });
  await first.stop();

  const second = await serve(env);
  const again = ({ api }: typeof world) => new Api(second.api.url, api.secret).world(world.id);
  expect(await again(player).send('PerformCeremony', CEREMONY, key)).toEqual(begun);
  expect(await state(again(world))).toEqual(before);
  expect(await problem(again(revoked).request('GET', ''))).toBe('401 unauthenticated');

  const { events } = await again(world).send('AdvanceTime', { by: { days: 15 } });
  expect(events[0]).toMatchObject({ time: begun.result.completesAt });
  expect(events.findLast(({ type }: any) => type === 'CorruptionGained').time).toBe(YEAR + 30 * 86_400);
  await second.stop();
}, 180_000);
