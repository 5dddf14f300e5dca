import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import { serve, withRulesets, type Served } from './serve.fixture.js';

let served: Served;
beforeAll(async () => {
  served = await serve({}, await withRulesets('pious-magic'));
});
afterAll(() => served.stop());

it('an extension is served with its own state and spells, through time, a forecast and a retcon', async () => {
  const world = await served.api.createWorld({ ruleset: 'pious-magic' });
  await world.send('CreateCharacter', { name: 'Merlin', level: 4 });
  const { commandId } = await world.send('Pray', { character: 'merlin', rolls: { favour: [4] } });
  await world.send('AdvanceTime', { by: DAY });
  expect((await world.read('/characters/merlin')).piety).toEqual({ favour: 3, fadesAt: 2 * DAY });
  expect((await world.read('/spells/smite')).name).toBe('Smite');
  expect(await (await world.as('spectator')).read('/characters/merlin')).not.toHaveProperty('piety');

  const watch = ['characters/merlin/piety/favour'];
  const { series } = await world.post('/forecasts', { by: { days: 2 }, steps: 2, runs: 2, watch });
  expect(series[0].points.map(({ mean }: any) => mean)).toEqual([2, 1]);

  const changes = [{ commandId, body: { character: 'merlin', rolls: { favour: [2] } } }];
  await world.send('Retcon', { changes, reason: 'The die showed 2' });
  expect((await world.read('/characters/merlin')).piety.favour).toBe(1);
  expect(await world.read('/history/verify')).toMatchObject({ problems: [] });
});
