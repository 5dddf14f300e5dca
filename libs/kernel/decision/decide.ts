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
import { own } from '../words.js';
import { interruptTheBarred } from './barred.js';
import type { Order } from './order.js';
import type { RecordingScene } from './recording-scene.js';

/** The timer that frees a character is its activity's. Reading that makes it fire first, if it is due. */
function reachActivity(character: string, world: RecordingScene): void {
  const { activity } = world.get(AnyCharacter, character);
  if (activity && activity.completesAt <= world.now) world.get(Activity, activity.activityId);
}

/** Finds what the body names. To a player, a hidden aggregate is exactly as absent as a missing one. */
function resolveReferences({ command, body, caller }: Order, world: RecordingScene): Refusal | undefined {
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
function admit(order: Order, world: RecordingScene): Refusal | undefined {
  const { command, body, caller } = order;
  const alsoDoes = takesTime(command) || decidesAtOnce(command) ? command.alsoDoes : undefined;
  const does = (act: string) => {
    const when = own(alsoDoes ?? {}, act);
    return typeof when === 'function' && when(body, world);
  };
  const always = (act: string) => act === command.name || alwaysDoneBy(command).includes(act);
  const forbidden = checkActs(command, caller, world.rules, always);
  if (forbidden) return forbidden;
  const unready = world.disclose(() => resolveReferences(order, world));
  return checkActs(command, caller, world.rules, does) ?? unready;
}

function assertNoSecretSeen({ command }: Order, world: RecordingScene, what: string): void {
  if (world.guard.hasSeenSecrets) throw new Error(`${command.name} gave ${what} after it had read a secret.`);
}

function applyRule({ command, body, rolls }: Order, world: RecordingScene): EventData | Refusal {
  if (takesTime(command)) return undertake(command, body, rolls, world);
  if (decidesAtOnce(command)) return command.decide(body, world);
  throw new Error(`${command.name} is not decided by a rule.`);
}

export function decide(order: Order, world: RecordingScene): EventData | Refusal {
  const answer = admit(order, world) ?? applyRule(order, world);
  if (answer instanceof Refusal) assertNoSecretSeen(order, world, 'a refusal');
  else interruptTheBarred(world);
  return answer;
}

/** The odds of an order, or the refusal that it would meet. Each call of `scene` gives a fresh one to throw away. */
export function weigh(order: Order, scene: () => RecordingScene): EventData | Refusal {
  const { command, body } = order;
  const world = scene();
  const refusal = admit(order, world);
  if (refusal) return refusal;
  if (takesTime(command) && command.odds) {
    const undertaking = planFor(command, body, world);
    assertNoSecretSeen(order, world, 'odds');
    if (undertaking instanceof Refusal) return undertaking;
    world.guard.uncommit();
    return command.odds.of(undertaking.plan, world, undertaking.participants);
  }
  if (decidesAtOnce(command) && command.odds) {
    const result = decide(order, scene());
    return result instanceof Refusal ? result : command.odds.of(body, world);
  }
  return refuse('no-throw', `${command.name} has no throw, and so no odds.`);
}
