import { AnyCharacter } from '../activity/participation.js';
import { checkIdle, undertake } from '../activity/undertake.js';
import { isJudge } from '../caller.js';
import { visitReferences } from '../input/body.js';
import type { Order } from '../input/order.js';
import { takesTime, type Command, type CommandSignature } from '../model/command.js';
import type { EventData } from '../model/event.js';
import { Abort, notFound, type Refusal } from '../refusal.js';
import type { Scene } from './scene.js';

function decidesAtOnce(command: CommandSignature): command is Command {
  return 'decide' in command;
}

/** Finds what the body names. To a player, a hidden aggregate is exactly as absent as a missing one. */
function resolveReferences({ body, caller }: Order, world: Scene): Refusal | undefined {
  const actors: string[] = [];
  visitReferences(body, ({ kind, actor }, name) => {
    const state = world.named(kind, name);
    if (!state || (!isJudge(caller) && world.rules.ruleset.modelOf(kind.name).isHidden(state))) {
      throw new Abort(notFound(kind.name, name));
    }
    if (actor) actors.push(state.id);
    return state.id;
  });
  return actors.map((id) => checkIdle(world.get(AnyCharacter, id))).find((busy) => busy !== undefined);
}

export function decide(order: Order, world: Scene): EventData | Refusal {
  const { command, body, rolls } = order;
  const refusal = resolveReferences(order, world);
  if (refusal) return refusal;
  if (takesTime(command)) return undertake(command, body, rolls, world);
  if (decidesAtOnce(command)) return command.decide(body, world);
  throw new Error(`${command.name} is not decided by a rule.`);
}
