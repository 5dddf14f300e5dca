import type { World } from './api.fixture.js';

export const send = (world: World, body: string | Uint8Array, query = '') =>
  world.request('POST', `/roster${query}`, { body, headers: { 'content-type': 'text/csv' } });

export const sheets = async (world: World) => (await world.read('/characters?limit=1000')).items;

export const pathsOf = (issues: readonly { path: string }[]) => issues.map(({ path }) => path);
