import { Activity } from '../activity/activity.js';
import { checkAbleTo } from '../activity/gate.js';
import { AnyCharacter } from '../activity/participation.js';
import { checkReady } from '../activity/undertake.js';
import { isJudge } from '../caller.js';
import { visitReferences } from '../input/body.js';
import { alwaysDoneBy, checkActs } from '../model/acts.js';
import { decidesAtOnce, takesTime } from '../model/command.js';
import type { RuleContext } from '../model/rule-context.js';
import { Abort, notFound, type Refusal } from '../refusal.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { ownValue } from '../records.js';
import type { CommandCall } from './command-call.js';

type Asked = Pick<CommandCall, 'command' | 'body' | 'caller'>;

/** The timer that frees a character is its activity's. Reading that makes it fire first, if it is due. */
function reachActivity(character: string, world: RuleContext): void {
  const { activity } = world.get(AnyCharacter, character);
  if (activity && activity.completesAt <= world.now) world.get(Activity, activity.activityId);
}

/** Finds what the body names. To a player, a hidden aggregate is exactly as absent as a missing one. */
function resolveReferences(
  { command, body, caller }: Asked,
  ruleset: Ruleset,
  world: RuleContext,
): Refusal | undefined {
  const actors: string[] = [];
  visitReferences(body, ({ kind, actor }, name) => {
    const state = world.named(kind, name);
    if (!state || (!isJudge(caller) && ruleset.modelOf(kind.name).isHidden(state))) {
      throw new Abort(notFound(kind.name, name));
    }
    if (kind.name === AnyCharacter.name) reachActivity(state.id, world);
    if (actor) actors.push(state.id);
    return state.id;
  });
  return actors
    .map((id) => checkReady(world.get(AnyCharacter, id), world) ?? checkAbleTo(id, command, world))
    .find((unready) => unready !== undefined);
}

/** All that the kernel checks of a command before its rule is asked. */
export function admit(call: Asked, ruleset: Ruleset, world: RuleContext): Refusal | undefined {
  const { command, body, caller } = call;
  const alsoDoes = takesTime(command) || decidesAtOnce(command) ? command.alsoDoes : undefined;
  const does = (act: string) => {
    const when = ownValue(alsoDoes ?? {}, act);
    return typeof when === 'function' && when(body, world);
  };
  const always = (act: string) => act === command.name || alwaysDoneBy(command).includes(act);
  const forbidden = checkActs(command, caller, world.rules, always);
  if (forbidden) return forbidden;
  const unready = world.disclose(() => resolveReferences(call, ruleset, world));
  return checkActs(command, caller, world.rules, does) ?? unready;
}
