import { readBody } from '../input/body.js';
import { decidesAtOnce } from '../model/command.js';
import type { EventData } from '../model/event.js';
import type { RuleContext } from '../model/rule-context.js';
import { Abort, Refusal } from '../refusal.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { admit } from './admit.js';

/** It is thrown, because a rule that went on would keep what the refused command had recorded. */
class InnerRefusal extends Abort {}

/**
 * Decides one of `ruleset`'s commands as a part of the present one, whatever its role, and returns its result.
 * If it is refused, so is the present one.
 */
export function runCommand(ruleset: Ruleset, name: string, json: object, world: RuleContext): EventData {
  const command = ruleset.commands.get(name);
  if (!command || !decidesAtOnce(command))
    throw new Error(`The ${ruleset.id} ruleset has no command ${name} that takes no time.`);
  const body = readBody(command.body, json);
  if (body instanceof Refusal) throw new Error(`A rule ran ${name} with a wrong body: ${body.detail}`);
  const answer =
    admit({ command, body, caller: world.caller }, ruleset, world) ?? command.decide(body, world);
  if (answer instanceof Refusal) throw new InnerRefusal(answer);
  return answer;
}

/** Gives the refusal of a command that `rule` ran as the rule's own, which must not depend on a secret. */
export function orRefusal<Answer>(rule: () => Answer): Answer | Refusal {
  try {
    return rule();
  } catch (thrown) {
    if (thrown instanceof InnerRefusal) return thrown.refusal;
    throw thrown;
  }
}
