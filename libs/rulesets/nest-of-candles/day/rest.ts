import { Field, field, HOUR, Refusal } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { defineDowntime } from '../binding/downtime.js';
import { Character } from '../characters/character.js';
import { able } from '../characters/health.js';
import { endAspectOf } from '../vaudin/end-aspect.js';
import { DayEnded, Rested } from './events.js';

const REST = 8 * HOUR;

class Rest {
  @Field(field.actor) character!: string;
}

export const rest = defineDowntime({
  name: 'Rest',
  summary: 'Rests for eight hours. It readies an arcanist to study, and forfeits a binding act.',
  role: 'player',
  body: Rest,
  alsoDoes: { EndAspect: ({ character }, world) => world.get(Character, character).aspect !== null },
  plan: Type.Object({ character: Type.String() }),
  result: Type.Object({ outcome: Type.Literal('success'), duration: Type.Integer() }),

  begin({ character }, world) {
    const found = able(character, world);
    return found instanceof Refusal
      ? found
      : { participants: [character], duration: REST, plan: { character } };
  },

  resolve({ character: id }, world) {
    endAspectOf(id, world);
    const { today } = world.record(Character, id, Rested({}));
    // At a table no midnight comes unless the Judge calls it, so there a night's rest ends the day.
    if (world.rules.pacing === 'instant' && today.endsAt !== null) world.record(Character, id, DayEnded({}));
    return { outcome: 'success' as const, duration: REST };
  },
});
