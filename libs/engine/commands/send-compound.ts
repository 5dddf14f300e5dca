import { Refusal, type CommandSignature, type EventData } from '@leyline/kernel';
import type { TaskContext } from '@leyline/platform';
import { Type } from '@sinclair/typebox';
import { rehearse, REHEARSAL } from '../pending/rehearsal.js';
import type { Decider, Outcome, Submission } from '../pending/submission.js';
import { decideCompound, type Compound } from '../compound/compound.js';
import { submitApart } from '../writer/apart.js';

/** Its body is no JSON, so its sender publishes it under a route of its own, and only the name is used. */
function signatureOf({ name }: Compound): CommandSignature {
  return { name, summary: name, role: 'judge', body: Object, result: Type.Object({}) };
}

/** For a task of `Writers.runApart`. Its caller must have been admitted as a Judge: nothing is withheld. */
export function sendCompound(
  context: TaskContext,
  compound: Compound,
  { commandId, key }: Pick<Submission, 'commandId' | 'key'>,
): Promise<Outcome> {
  const { caller } = context;
  const call = {
    command: signatureOf(compound),
    body: compound,
    json: compound.digest(),
    rolls: {},
    caller,
    mentions: [],
  };
  const decider: Decider = {
    standsAlone: true,
    decide: (pending, _, origin) => decideCompound(pending, compound, origin),
  };
  return submitApart(context, { commandId, call, key, decider }, 0);
}

/** The same, but it records nothing. */
export function tryCompound(
  { database, world }: TaskContext,
  compound: Compound,
): Promise<{ result: EventData; position: number } | Refusal> {
  return rehearse(database, world, async (pending) => {
    const { position } = pending.simulation;
    const decided = await decideCompound(pending, compound, REHEARSAL);
    return decided instanceof Refusal ? decided : { result: decided.result, position };
  });
}
