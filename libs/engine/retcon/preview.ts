import { readBody, RetconPreview, type RetconReport } from '@leyline/kernel';
import { accepted, tasksIn, type JobInput, type TaskContext } from '@leyline/platform';
import { rehearse } from '../pending/rehearsal.js';
import { workOut } from './correct-past.js';

async function preview(
  { database, world, caller }: TaskContext,
  { id, body }: JobInput,
): Promise<RetconReport> {
  const { changes } = accepted(readBody(RetconPreview, body));
  const origin = { commandId: id, actor: caller.id };
  return accepted(await rehearse(database, world, (pending) => workOut(pending, changes, origin))).report;
}

const task = tasksIn('libs/engine/retcon/preview.js');

export const previewRetcon = task('retcon-preview', preview, { holds: 'everything' });
