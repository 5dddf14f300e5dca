import { Refusal, type RuleContext, type TimedCommand } from '@leyline/kernel/public';
import type { TObject } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { BindingActForfeited } from './act-events.js';

export function forfeitAct(id: string, command: string, world: RuleContext): void {
  const { act } = world.get(Character, id);
  if (act && !act.forfeited) world.record(Character, id, BindingActForfeited({ command }));
}

/** A command that takes time. To stop for one fails a binding act, even if it is then cut short. */
export function defineDowntime<
  Body extends { character: string },
  Result extends TObject,
  Plan extends TObject,
>(command: TimedCommand<Body, Result, Plan>): TimedCommand<Body, Result, Plan> {
  return {
    ...command,
    alsoDoes: {
      ...command.alsoDoes,
      AbandonBindingAct: ({ character }, world) => world.get(Character, character).act?.forfeited === false,
    },
    begin(body, world) {
      const undertaking = command.begin(body, world);
      if (undertaking instanceof Refusal) return undertaking;
      world.beginAttempt();
      for (const id of undertaking.participants) forfeitAct(id, command.name, world);
      return undertaking;
    },
  };
}
