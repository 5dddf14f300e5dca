import { planFor, undertake } from '../activity/undertake.js';
import { decidesAtOnce, takesTime } from '../model/command.js';
import type { EventData } from '../model/event.js';
import { Refusal, refuse } from '../refusal.js';
import { RuleFault } from '../rule-fault.js';
import { admit } from './admit.js';
import { interruptTheBarred } from './barred.js';
import type { CommandCall } from './command-call.js';
import type { RecordingContext } from './recording-context.js';
import { orRefusal } from './run-command.js';
import { withActsOffered } from './suggested-acts.js';

function assertNoSecretSeen({ command }: CommandCall, world: RecordingContext, what: string): void {
  if (world.guard.hasSeenSecrets)
    throw new RuleFault(world.rules.ruleset.id, `${command.name} gave ${what} after it had read a secret.`);
}

function applyRule({ command, body, rolls }: CommandCall, world: RecordingContext): EventData | Refusal {
  if (takesTime(command)) return undertake(command, body, rolls, world);
  if (decidesAtOnce(command)) return command.decide(body, world);
  throw new Error(`${command.name} is not decided by a rule.`);
}

export function decide(call: CommandCall, world: RecordingContext): EventData | Refusal {
  const answer = admit(call, world.rules.ruleset, world) ?? orRefusal(() => applyRule(call, world));
  if (answer instanceof Refusal) {
    assertNoSecretSeen(call, world, 'a refusal');
    return withActsOffered(answer, call, world.rules);
  }
  interruptTheBarred(world);
  return answer;
}

/** The odds of a command, or the refusal that it would meet. Each call of `context` gives a fresh one to throw away. */
export function askOdds(call: CommandCall, context: () => RecordingContext): EventData | Refusal {
  const { command, body } = call;
  const world = context();
  const refusal = admit(call, world.rules.ruleset, world);
  if (refusal) return withActsOffered(refusal, call, world.rules);
  if (takesTime(command) && command.odds) {
    const undertaking = orRefusal(() => planFor(command, body, world));
    assertNoSecretSeen(call, world, 'odds');
    if (undertaking instanceof Refusal) return withActsOffered(undertaking, call, world.rules);
    world.guard.uncommit();
    return command.odds.of(undertaking.plan, world, undertaking.participants);
  }
  if (decidesAtOnce(command) && command.odds) {
    const result = decide(call, context());
    return result instanceof Refusal ? result : command.odds.of(body, world);
  }
  return refuse('no-throw', 'That calls for no throw, and so has no odds.');
}
