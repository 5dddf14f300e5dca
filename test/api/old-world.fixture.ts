import { Worlds, type KnownWorld } from '@leyline/platform';
import { completeSnapshots, type WorldLog } from '@leyline/store';
import { BALBUS } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import type { Api, World } from './api.fixture.js';
import type { Served } from './serve.fixture.js';

export const RESIDENTS = ['ann', 'bob', 'cat'];

/** Each resident gains a point a week, so ten years give each some 550 events. Ann's sinkhole is hidden. */
export async function settlement(api: Api): Promise<World> {
  const world = await api.createWorld();
  const power = { source: 'chaos', rank: 'supreme' };
  await world.send('CreatePlace', { id: 'pit', name: 'The Pit', area: 2500, power, hidden: true });
  await world.send('CreatePlace', { id: 'barrow', name: 'The Barrow', area: 2500, power });
  for (const id of RESIDENTS) {
    await world.send('CreateCharacter', { ...BALBUS, id, name: id.toUpperCase(), abilities: { wis: 18 } });
    await world.send('Reside', { character: id, place: id === 'ann' ? 'pit' : 'barrow' });
  }
  return world;
}

export function known({ app }: Pick<Served, 'app'>, { id }: World): Promise<KnownWorld> {
  return app.nest.get(Worlds).get(id);
}

/** Does at once what the projector would within seconds. */
export async function swept(log: WorldLog): Promise<WorldLog> {
  await completeSnapshots(log);
  return log;
}
