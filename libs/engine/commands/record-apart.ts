import { ERASE_CHARACTER, readCall, retcon } from '@leyline/kernel';
import { accepted, tasksIn, type JobInput, type TaskContext } from '@leyline/platform';
import type { Outcome } from '../batch/submission.js';
import { submitApart } from '../writer/apart.js';
import { EVENTS_SHOWN } from './send-command.js';

// The commands that read much of the past, and so are decided off the main thread.

function recording(name: string) {
  return (
    context: TaskContext,
    { id, body, key }: JobInput & { readonly key: string | null },
  ): Promise<Outcome> => {
    const call = accepted(readCall(context.world.setup.ruleset, context.caller, name, body));
    return submitApart(context, { commandId: id, call, key }, EVENTS_SHOWN);
  };
}

const task = tasksIn('libs/engine/commands/record-apart.js');

export const recordRetcon = task('retcon', recording(retcon.name), { holds: 'everything' });
export const recordErasure = task('erasure', recording(ERASE_CHARACTER), { holds: 'everything' });
