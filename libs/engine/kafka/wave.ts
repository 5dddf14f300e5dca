import { deciderOf } from '../commands/deciders.js';
import type { SendCommand } from '../commands/send-command.js';

type Queued = Pick<SendCommand, 'name'> & {
  readonly admission: { readonly caller: { readonly id: string } };
};

/**
 * How many of the commands, from the first, a writer can be given at once and still decide in this order.
 * Its queue serves callers in turn, so Ann, Bo, Ann, Bo come out as they went in, and Ann, Ann, Bo do not.
 * A queue that already holds commands has turns of its own, and then only one caller's order is sure.
 */
export function waveLength(commands: readonly Queued[], queueIsEmpty: boolean): number {
  const lanes = new Map<string, { readonly place: number; turns: number }>();
  let previous = { turn: 0, place: -1 };
  for (const [index, { name, admission }] of commands.entries()) {
    const lane = lanes.get(admission.caller.id) ?? { place: lanes.size, turns: 0 };
    lanes.set(admission.caller.id, lane);
    const served = { turn: lane.turns++, place: lane.place };
    const keepsOrder =
      served.turn > previous.turn || (served.turn === previous.turn && served.place > previous.place);
    if (!keepsOrder || (lanes.size > 1 && !queueIsEmpty)) return index;
    const { apart, goesOn } = deciderOf(name);
    if (apart) return Math.max(index, 1);
    if (goesOn) return index + 1;
    previous = served;
  }
  return commands.length;
}
