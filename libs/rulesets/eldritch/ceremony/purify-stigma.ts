import {
  chance,
  defineTimedCommand,
  field,
  HOUR,
  quantity,
  refuse,
  Warnings,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { drainTrinkets, purificationWarnings } from '../holdings/purification.js';
import { TO_WORK_MAGIC } from '../words/vocabulary.js';
import { StigmaPurified } from './events.js';
import { checkCeremonialist, usableImplements } from './traditions.js';

const REST = 8 * HOUR;
const RITES = HOUR;

class PurifyStigma extends withFields({ character: field.actor }) {}

export const purifyStigma = defineTimedCommand({
  name: 'PurifyStigma',
  summary:
    'Clears all stigma, by eight hours of rest and an hour of rites with the implements. It empties trinkets.',
  presentation: {
    topic: 'Ceremonies',
    keywords: 'cleanse clear purification',
    use: 'often',
    startsFrom: { character: { stigma: true } },
    headlines: [['The stigma is cleared', 'good']],
    leads: ['change'],
  },
  role: 'player',
  body: PurifyStigma,
  doing: 'purifying stigma',
  needs: TO_WORK_MAGIC,
  plan: Type.Object({ character: Type.String() }),
  result: Type.Object({
    outcome: Type.Literal('success'),
    change: quantity('modifier'),
    stigma: Type.Integer(),
    duration: quantity('span'),
  }),
  odds: {
    schema: Type.Object({
      success: chance('It takes no throw', { tone: 'good', extreme: 'best' }),
      duration: quantity('span'),
      warnings: Warnings,
    }),
    of({ character }, world) {
      const purified = world.get(Character, character);
      const warnings = [
        ...(purified.stigma === 0 ? [`${purified.name} has no stigma to purify.`] : []),
        ...purificationWarnings(purified, world),
      ];
      return { success: 1, duration: REST + RITES, warnings };
    },
  },

  begin(command, world) {
    const character = world.get(Character, command.character);
    const refusal = checkCeremonialist(character);
    if (refusal) return refusal;
    if (usableImplements(character).length === 0) {
      return refuse(
        'implements-inadequate',
        `${character.name} has no implements for the cleansing rites. The Judge can give them some.`,
      ).pointingTo('AcquireImplements');
    }
    return { participants: [character.id], duration: REST + RITES, plan: { character: character.id } };
  },

  resolve({ character }, world) {
    const total = 0;
    const change = total - world.get(Character, character).stigma;
    world.record(Character, character, StigmaPurified({ change, total, cause: 'purification' }));
    drainTrinkets(character, world);
    return { outcome: 'success' as const, change, stigma: total, duration: REST + RITES };
  },
});
