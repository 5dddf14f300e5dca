import { Activity } from '../activity/activity.js';
import { checkAbleTo } from '../activity/gate.js';
import { AnyCharacter } from '../activity/participation.js';
import { checkReady, planFor, undertake } from '../activity/undertake.js';
import { isJudge } from '../caller.js';
import { visitReferences } from '../input/body.js';
import { alwaysDoneBy, checkActs } from '../model/acts.js';
import { decidesAtOnce, takesTime } from '../model/command.js';
import type { EventData } from '../model/event.js';
import { Abort, notFound, Refusal, refuse } from '../refusal.js';
import { RuleFault } from '../rule-fault.js';
import { ownValue } from '../words.js';
import { interruptTheBarred } from './barred.js';
import type { CommandCall } from './command-call.js';
import type { RecordingContext } from './recording-context.js';

/** The timer that frees a character is its activity's. Reading that makes it fire first, if it is due. */
function reachActivity(character: string, world: RecordingContext): void {
  const { activity } = world.get(AnyCharacter, character);
  if (activity && activity.completesAt <= world.now) world.get(Activity, activity.activityId);
}

/** Finds what the body names. To a player, a hidden aggregate is exactly as absent as a missing one. */
function resolveReferences(
  { command, body, caller }: CommandCall,
  world: RecordingContext,
): Refusal | undefined {
  const actors: string[] = [];
  visitReferences(body, ({ kind, actor }, name) => {
    const state = world.named(kind, name);
    if (!state || (!isJudge(caller) && world.rules.ruleset.modelOf(kind.name).isHidden(state))) {
      throw new Abort(notFound(kind.name, name));
    }
    if (kind.name === AnyCharacter.name) reachActivity(state.id, world);
    if (actor) actors.push(state.id);
    return state.id;
  });
  return actors
    .map((id) => checkReady(world.get(AnyCharacter, id)) ?? checkAbleTo(id, command, world))
    .find((unready) => unready !== undefined);
}

/** All that the kernel checks of an order before its rule is asked. */
function admit(call: CommandCall, world: RecordingContext): Refusal | undefined {
  const { command, body, caller } = call;
  const alsoDoes = takesTime(command) || decidesAtOnce(command) ? command.alsoDoes : undefined;
  const does = (act: string) => {
    const when = ownValue(alsoDoes ?? {}, act);
    return typeof when === 'function' && when(body, world);
  };
  const always = (act: string) => act === command.name || alwaysDoneBy(command).includes(act);
  const forbidden = checkActs(command, caller, world.rules, always);
  if (forbidden) return forbidden;
  const unready = world.disclose(() => resolveReferences(call, world));
  return checkActs(command, caller, world.rules, does) ?? unready;
}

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
  const answer = admit(call, world) ?? applyRule(call, world);
  if (answer instanceof Refusal) assertNoSecretSeen(call, world, 'a refusal');
  else interruptTheBarred(world);
  return answer;
}

/** The odds of a command, or the refusal that it would meet. Each call of `context` gives a fresh one to throw away. */
export function askOdds(call: CommandCall, context: () => RecordingContext): EventData | Refusal {
  const { command, body } = call;
  const world = context();
  const refusal = admit(call, world);
  if (refusal) return refusal;
  if (takesTime(command) && command.odds) {
    const undertaking = planFor(command, body, world);
    assertNoSecretSeen(call, world, 'odds');
    if (undertaking instanceof Refusal) return undertaking;
    world.guard.uncommit();
    return command.odds.of(undertaking.plan, world, undertaking.participants);
  }
  if (decidesAtOnce(command) && command.odds) {
    const result = decide(call, context());
    return result instanceof Refusal ? result : command.odds.of(body, world);
  }
  return refuse('no-throw', `${command.name} has no throw, and so no odds.`);
}
