import { field, HOUR, quantity, withFields } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { defineDowntime } from '../binding/downtime.js';
import { effects } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { aspectOn } from '../sheet/effect.js';
import { DayEnded, Rested } from './events.js';

const REST = 8 * HOUR;

class Rest extends withFields({ character: field.actor }) {}

export const rest = defineDowntime({
  name: 'Rest',
  summary: 'Rests for eight hours. It readies an arcanist to study, and forfeits a binding act.',
  presentation: {
    topic: 'Health',
    keywords: 'sleep night recover',
    use: 'often',
    headlines: [['Rested', 'good']],
  },
  role: 'player',
  body: Rest,
  doing: 'resting',
  rolls: { amount: { title: 'Effect of a spell that ends', sides: 100, rare: true } },
  alsoDoes: { EndAspect: ({ character }, world) => aspectOn(world.get(Character, character)) !== null },
  plan: Type.Object({ character: Type.String() }),
  result: Type.Object({ outcome: Type.Literal('success'), duration: quantity('span') }),

  begin: ({ character }) => ({ participants: [character], duration: REST, plan: { character } }),

  resolve({ character: id }, world) {
    effects.endOn(id, 'rested', world);
    const { today } = world.record(Character, id, Rested({}));
    // At a table no midnight comes unless the Judge calls it, so there a night's rest ends the day.
    if (world.rules.pacing === 'instant' && today.endsAt !== null) world.record(Character, id, DayEnded({}));
    return { outcome: 'success' as const, duration: REST };
  },
});
