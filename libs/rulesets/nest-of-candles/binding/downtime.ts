import type { Scene, TimedCommand } from '@leyline/kernel';
import type { TObject } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { BindingActForfeited } from './act-events.js';

export function forfeitAct(id: string, command: string, world: Scene): void {
  const { act } = world.get(Character, id);
  if (act && !act.forfeited) world.record(Character, id, BindingActForfeited({ command }));
}

/** A command that takes time. To stop for one fails a binding act, even if it is then cut short. */
export function defineDowntime<Body extends object, Result extends TObject, Plan extends TObject>(
  command: Omit<TimedCommand<Body, Result, Plan>, 'interrupt'>,
): TimedCommand<Body, Result, Plan> {
  const stop = (world: Scene, participants: readonly string[]) => {
    for (const id of participants) forfeitAct(id, command.name, world);
  };
  return {
    ...command,
    resolve(plan, world, participants) {
      stop(world, participants);
      return command.resolve(plan, world, participants);
    },
    interrupt: (_, world, participants) => stop(world, participants),
  };
}
