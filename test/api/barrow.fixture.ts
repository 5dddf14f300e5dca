import { PEASANT, RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import type { Api, World } from './api.fixture.js';

export const BARROW = { name: 'Barrow', area: 2500, power: { source: 'chaos', rank: 'major' } };
export const CEREMONY = { character: 'ra-ramses', spell: 'choking-grip' };
export const YEAR = 360 * 86_400;

export const corrupt = (character: string, points = 1) => ({ character, points, reason: 'Dark deeds' });

/** Ra-Ramses resides in the Barrow, which gives a point of corruption a month. A peasant looks on. */
export async function barrowWorld(api: Api, choices: object = {}): Promise<World> {
  const world = await api.createWorld(choices);
  await world.send('CreateCharacter', RA_RAMSES);
  await world.send('CreateCharacter', PEASANT);
  await world.send('CreatePlace', BARROW);
  await world.send('ResideInSinkhole', { character: 'ra-ramses', place: 'barrow' });
  return world;
}
