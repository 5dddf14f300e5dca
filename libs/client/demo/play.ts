import { isRefusal } from '../errors.js';
import type { Leyline } from '../leyline.js';
import { randomKey } from '../transport.js';
import type { World } from '../world.js';
import { STORY, type Step } from './story.js';

export const DEMO = { name: 'The Barrow Years', seed: 'the barrow years' };

export interface DemoOptions {
  /** By default, a free one made from the name. */
  readonly id?: string;
  /** With the key of a call that broke off, it goes on in the same world. */
  readonly idempotencyKey?: string;
  readonly onProgress?: (done: number, all: number) => void;
}

/** The dice may leave someone unfit for the next ceremony. As at a table, the story goes on without it. */
async function play(world: World, [command, body]: Step, idempotencyKey: string): Promise<void> {
  try {
    await world.send(command, body, { idempotencyKey });
  } catch (error) {
    if (isRefusal(error, 'stigmatized'))
      await world.send('PurifyStigma', { character: body.character }, { idempotencyKey });
    // The last is a step that an earlier call replaced with a purification.
    else if (!isRefusal(error, 'implements-inadequate', 'cannot-assist', 'idempotency-key-reused'))
      throw error;
  }
}

/** Creates an eldritch world and plays three years in it, through real commands. It needs the operator key. */
export async function playDemo(
  leyline: Leyline,
  { id, idempotencyKey = randomKey(), onProgress }: DemoOptions = {},
): Promise<World> {
  const created = await leyline.createWorld({ id, ...DEMO, ruleset: 'eldritch' }, { idempotencyKey });
  const world = leyline.world(created.id);
  for (const [index, step] of STORY.entries()) {
    await play(world, step, `demo-${index}`);
    onProgress?.(index + 1, STORY.length);
  }
  return world;
}
