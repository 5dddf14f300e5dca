import { OPERATOR } from '@leyline/kernel';
import { tasksIn, type TaskContext } from '@leyline/platform';
import { DatabaseUnavailable, sweepSnapshots, WorldGone } from '@leyline/store';
import { checkpointsOf } from '../checkpoints.js';
import { project } from './project.js';

/** More events than this are long work. */
export const FAR_BEHIND = 5000;
/** A task ends after this long, so that what it has done is counted, and other worlds have their turn. */
const SLICE_MS = 1000;

/** It has turns of its own among long work. */
export const PROJECTOR = { ...OPERATOR, id: 'projector' };

/** Gives the number of events that it applied. At a fault it only stops: the main thread meets that too, and parks the world. */
async function applySlice({ world, database }: TaskContext, readModel: number): Promise<number> {
  let applied = 0;
  for (const ends = performance.now() + SLICE_MS; performance.now() < ends;) {
    const { head, checkpoints } = await checkpointsOf(database, world.key);
    const checkpoint = checkpoints.find(({ id }) => id === readModel);
    if (!checkpoint || checkpoint.position >= head) break;
    const events = await world.log.events.wholeCommands(checkpoint.position).catch(() => []);
    if (events.length === 0 || !(await project(database, world, checkpoint, events).catch(() => false)))
      break;
    applied += events.length;
  }
  return applied;
}

async function sweepSlice({ world }: TaskContext): Promise<{ more: boolean; fault?: string }> {
  try {
    for (const ends = performance.now() + SLICE_MS; performance.now() < ends;)
      if (!(await sweepSnapshots(world.log))) return { more: false };
    return { more: true };
  } catch (error) {
    if (error instanceof DatabaseUnavailable || error instanceof WorldGone) throw error;
    return { more: false, fault: String(error) };
  }
}

const task = tasksIn('libs/read-models/projection/tasks.js');

export const catchUp = task('projection', applySlice);
export const sweep = task('snapshots', sweepSlice);
