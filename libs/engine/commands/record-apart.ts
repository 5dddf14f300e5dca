import { readCall } from '@leyline/kernel';
import { accepted, tasksIn, type JobInput, type TaskContext } from '@leyline/platform';
import type { Outcome } from '../pending/submission.js';
import { submitApart } from '../writer/apart.js';
import { deciderOf } from './deciders.js';
import { EVENTS_SHOWN } from './send-command.js';

interface Request extends JobInput {
  readonly name: string;
  readonly key: string | null;
}

/** Only plain data passes between threads, so the call is read again here. */
function record(context: TaskContext, { id, name, body, key }: Request): Promise<Outcome> {
  const call = accepted(readCall(context.world.setup.ruleset, context.caller, name, body));
  return submitApart(context, { commandId: id, call, key, decider: deciderOf(name) }, EVENTS_SHOWN);
}

const task = tasksIn('libs/engine/commands/record-apart.js');

export const recordApart = task('command', record, { holds: 'everything' });
