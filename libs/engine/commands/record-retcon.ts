import { readCall, retcon } from '@leyline/kernel';
import { accepted, tasksIn, type JobInput, type TaskContext } from '@leyline/platform';
import type { Outcome } from '../batch/submission.js';
import { submitApart } from '../writer/apart.js';
import { EVENTS_SHOWN } from './send-command.js';

function record(
  context: TaskContext,
  { id, body, key }: JobInput & { readonly key: string | null },
): Promise<Outcome> {
  const call = accepted(readCall(context.world.setup.ruleset, context.caller, retcon.name, body));
  return submitApart(context, { commandId: id, call, key }, EVENTS_SHOWN);
}

const task = tasksIn('libs/engine/commands/record-retcon.js');

export const recordRetcon = task('retcon', record, { holds: 'everything' });
