import { defineCommand, field, quantity, Refusal, withFields } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character, inPlay } from '../characters/character.js';
import { CORRUPTION_ROLLS } from '../words/rolls.js';
import { changeCorruption, Taint, taintOf } from './corruption.js';

class AdjustCorruption extends withFields({
  character: field.ref(Character),
  points: field.integer(-10_000, 10_000),
  reason: field.prose,
}) {}

export const adjustCorruption = defineCommand({
  name: 'AdjustCorruption',
  summary: 'Gives corruption or takes it away, for a cause that only the Judge knows of.',
  presentation: {
    topic: 'Corruption',
    keywords: 'taint points stage atone',
    use: 'often',
    headlines: [
      ['Corruption grows', 'bad', { change: { atLeast: 1 } }],
      ['Corruption ebbs', 'good', { change: { atMost: -1 } }],
      ['Corruption is unchanged', 'plain'],
    ],
    leads: ['change', 'corruption'],
  },
  role: 'judge',
  body: AdjustCorruption,
  rolls: CORRUPTION_ROLLS,
  result: Type.Object({ change: quantity('modifier'), ...Taint.properties }),
  decide({ character, points, reason }, world) {
    const before = inPlay(character, world);
    if (before instanceof Refusal) return before;
    const after = changeCorruption(character, points, { cause: 'judge', reason }, world);
    return { change: after.corruption - before.corruption, ...taintOf(after) };
  },
});
