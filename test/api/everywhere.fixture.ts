import { Database } from '@leyline/store';
import { eventually } from '../services/index.js';
import type { World } from './api.fixture.js';
import { Listener } from './history.fixture.js';
import type { Served } from './serve.fixture.js';

/** The tables, of all that the catalogue lists, that have a row with the text. */
export async function tablesHolding({ app }: Served, text: string): Promise<string[]> {
  const database = app.nest.get(Database);
  const tables = await database.rows<{ name: string }>(
    'SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1',
  );
  const holding: string[] = [];
  for (const { name } of tables) {
    const rows = await database.rows(`SELECT FROM "${name}" AS row WHERE row::text ILIKE $1 LIMIT 1`, [
      `%${text}%`,
    ]);
    if (rows.length > 0) holding.push(name);
  }
  return holding;
}

async function wholeFeed(world: World, position: number): Promise<string> {
  const listener = await Listener.open(world, '?after=0&sentences=true');
  await eventually(() => listener.ids.includes(position));
  await listener.close();
  return listener.text;
}

/**
 * The GET routes of a world, of all that OpenAPI lists, that answer the Judge with the text. Each is asked for every
 * one of `ids`, now and at a past position. It throws for a route that fails.
 */
export async function routesHolding(
  world: World,
  text: string,
  ids: readonly string[],
  past: number,
): Promise<string[]> {
  const { position } = await world.get();
  await world.read('/characters');
  const { paths } = (await world.api.request('GET', '/openapi.json')).body;
  const holding = new Set<string>();
  for (const [route, { get }] of Object.entries<any>(paths)) {
    if (!get || !route.startsWith('/v1/worlds/{world}')) continue;
    const path = route.slice('/v1/worlds/{world}'.length);
    const takes = (name: string) => get.parameters?.some((each: any) => each.name === name);
    const always = [takes('limit') && 'limit=1000', takes('sentences') && 'sentences=true'];
    const moments = [false, takes('atPosition') && `atPosition=${past}`, takes('format') && 'format=json'];
    const urls = new Set(
      ids.flatMap((id) =>
        moments.map(
          (moment) => `${path.replace(/\{\w+\}/g, id)}?${[...always, moment].filter(Boolean).join('&')}`,
        ),
      ),
    );
    const replies = path.endsWith('/feed') ? [await wholeFeed(world, position)] : [];
    for (const url of replies.length > 0 ? [] : urls) {
      const { status, text: reply } = await world.request('GET', url);
      if (status !== 200 && status !== 404) throw new Error(`${url} answered ${reply}`);
      replies.push(reply);
    }
    if (replies.some((reply) => reply.toLowerCase().includes(text.toLowerCase()))) holding.add(path);
  }
  return [...holding];
}
