import { isJudge } from '../caller.js';
import { schemaOf } from '../input/body.js';
import { actsKeptFrom, alwaysDoneBy } from '../model/acts.js';
import type { CommandSignature } from '../model/signature.js';
import { titleOf } from '../presentation/titles.js';
import type { WorldRules } from '../model/world-rules.js';
import { Refusal, type SuggestedAct } from '../refusal.js';
import { streamsNamed } from '../streams-named.js';
import type { CommandCall } from './command-call.js';

function maySend(command: CommandSignature, { caller }: CommandCall, rules: WorldRules): boolean {
  const kept = actsKeptFrom(caller, rules);
  return (
    (isJudge(caller) || command.role === 'player') &&
    ![command.name, ...alwaysDoneBy(command)].some((act) => kept.includes(act))
  );
}

/** The fields of the refused body that name one thing, and would name the same in the other command. */
function sharedWith(other: CommandSignature, { command, body }: CommandCall): SuggestedAct['body'] {
  const named = (by: CommandSignature, field: string, value: unknown) =>
    [...streamsNamed(schemaOf(by.body), { [field]: value })].join();
  return Object.fromEntries(
    Object.entries(body).filter(([field, value]) => {
      const stream = typeof value === 'string' && named(command, field, value);
      return stream && stream === named(other, field, value);
    }),
  );
}

/** Keeps the acts that a refusal points to and its caller may send, each with its title and what is known of its body. */
export function withActsOffered(refusal: Refusal, call: CommandCall, rules: WorldRules): Refusal {
  const { acts: pointed, ...extras } = refusal.extras;
  if (!pointed) return refusal;
  const acts = pointed.flatMap(({ command: name, body }) => {
    // An extension may have taken it out.
    const command = rules.ruleset.commands.get(name);
    if (!command || !maySend(command, call, rules)) return [];
    return { command: name, title: titleOf(command), body: body ?? sharedWith(command, call) };
  });
  return new Refusal(refusal.code, refusal.detail, { ...extras, ...(acts.length > 0 && { acts }) });
}
