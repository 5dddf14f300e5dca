import type { OpenWorld } from '../context.js';
import { Failure } from '../failure.js';
import { isRecord } from '../kernel.js';

export const WHICH_COMMAND = 'its id, or the position of any of its events';

/** An event that a retcon told again is the retcon's as recorded, and another command's in the story. */
export async function commandIdOf(
  { world }: OpenWorld,
  which: string,
  as: 'recorded' | 'told',
): Promise<string> {
  if (!/^\d{1,15}$/.test(which)) return which;
  const position = Number(which);
  const [event] = (await world.history.events({ after: Math.max(0, position - 1), limit: 1 }).page()).items;
  const missing = (detail: string) => new Failure('notFound', detail, { code: 'not-found' });
  if (event?.position !== position) throw missing(`There is no event at position ${position}.`);
  const { retold } = event.data;
  if (as === 'recorded' || !isRecord(retold)) return event.commandId;
  if (typeof retold.commandId === 'string') return retold.commandId;
  throw missing(
    `Time brought about the event at position ${position}. "leyline journal" lists the commands.`,
  );
}
