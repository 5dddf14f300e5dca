import { isRefusal } from '../errors.js';
import type { Leyline } from '../leyline.js';
import { randomKey } from '../transport.js';
import type { World } from '../world.js';
import { MISTAKE, STORY, type Step } from './story.js';

export const DEMO = { name: 'The Barrow Years', seed: 'the barrow years' };

export interface DemoOptions {
  /** By default, a free one made from the name. */
  readonly id?: string;
  /** With the key of a call that broke off, it goes on in the same world. */
  readonly idempotencyKey?: string;
  readonly onProgress?: (done: number, all: number) => void;
}

/** The dice may leave someone unfit for the next ceremony. As at a table, the story goes on without it, and it has no id. */
async function play(
  world: World,
  [command, body]: Step,
  idempotencyKey: string,
): Promise<string | undefined> {
  try {
    return (await world.send(command, body, { idempotencyKey })).commandId;
  } catch (error) {
    if (isRefusal(error, 'stigmatized'))
      await world.send('PurifyStigma', { character: body.character }, { idempotencyKey });
    // The last is a step that an earlier call replaced with a purification.
    else if (!isRefusal(error, 'implements-inadequate', 'cannot-assist', 'idempotency-key-reused'))
      throw error;
    return undefined;
  }
}

/** Creates an eldritch world, plays three years in it through real commands, and corrects one. It needs the operator key. */
export async function playDemo(
  leyline: Leyline,
  { id, idempotencyKey = randomKey(), onProgress }: DemoOptions = {},
): Promise<World> {
  const created = await leyline.createWorld({ id, ...DEMO, ruleset: 'eldritch' }, { idempotencyKey });
  const world = leyline.world(created.id);
  const commandIds = new Map<Step, string | undefined>();
  for (const [index, step] of STORY.entries()) {
    commandIds.set(step, await play(world, step, `demo-${index}`));
    onProgress?.(index + 1, STORY.length + 1);
  }
  const { step, body, reason } = MISTAKE;
  const changes = [{ commandId: commandIds.get(step), body }];
  await world.send('Retcon', { changes, reason }, { idempotencyKey: 'demo-retcon' });
  onProgress?.(STORY.length + 1, STORY.length + 1);
  return world;
}
