import { defineTimedCommand, field, HOUR, idOf, quantity, withFields } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { setHealth } from '../health/health.js';
import { Character } from '../sheet/character.js';
import { CharacterSlept } from './events.js';
import { forgetAll } from './forgetting.js';

const duration = 8 * HOUR;

class Sleep extends withFields({ character: field.actor }) {}

export const sleep = defineTimedCommand({
  name: 'Sleep',
  summary: 'Sleeps for 8 hours. Memorized spells are lost and, by a house rule, health is restored.',
  presentation: {
    topic: 'Health',
    keywords: 'rest heal recover night',
    use: 'often',
    headlines: [['Rested', 'good']],
    leads: ['health', 'forgotten'],
  },
  role: 'player',
  body: Sleep,
  doing: 'sleeping',
  plan: Type.Object({ sleeper: idOf(Character) }),
  result: Type.Object({ health: Type.Integer(), forgotten: Type.Integer(), duration: quantity('span') }),
  begin: ({ character }) => ({ participants: [character], duration, plan: { sleeper: character } }),
  resolve({ sleeper: id }, world) {
    const sleeper = world.record(Character, id, CharacterSlept({}));
    forgetAll(sleeper, 'sleep', world);
    setHealth(id, sleeper.maxHealth, 'sleep', world);
    return { health: sleeper.maxHealth, forgotten: sleeper.memorized.length, duration };
  },
  interrupt: ({ sleeper }, world) => forgetAll(world.get(Character, sleeper), 'sleep', world),
});
