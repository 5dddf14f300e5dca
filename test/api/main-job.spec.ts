import { expect, it } from '@jest/globals';
import { RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { servedForAll } from './serve.fixture.js';

const served = servedForAll();

it('corrupts the resident of a sinkhole as a year passes', async () => {
  const world = await served.api.createWorld();
  await world.send('CreateCharacter', RA_RAMSES);
  await world.send('CreatePlace', { name: 'Barrow', area: 2500, power: { source: 'chaos', rank: 'major' } });
  await world.send('ResideInSinkhole', { character: 'ra-ramses', place: 'barrow' });
  await world.send('AdvanceTime', { by: { years: 1 } });
  expect(await world.read('/characters/ra-ramses')).toMatchObject({ corruption: 12 });
});
