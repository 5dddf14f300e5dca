import {
  defineCommand,
  field,
  hinted,
  ownValue,
  quote,
  Refusal,
  refuse,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Character, inPlay } from '../characters/character.js';
import { weaknessRow } from '../characters/weakness-table.js';
import { changeScore } from '../conditions/scores.js';
import { CORRUPTION_ROLLS } from '../words/rolls.js';
import { Taint, taintOf } from './corruption.js';
import { takenByLast, WeaknessRemoved } from './events.js';
import { reckon } from './stages.js';

/** Takes away one instance of a weakness that the character has, and gives back what it drained. */
export function liftWeakness(
  before: Character,
  weakness: string,
  reason: string,
  world: RuleContext,
): Character {
  const { id, weaknesses } = before;
  const times = (ownValue(weaknesses, weakness) ?? 1) - 1;
  world.record(Character, id, WeaknessRemoved({ weakness, times, reason }));
  const { drains } = weaknessRow(weakness, world.rules);
  if (drains) changeScore(id, drains.ability, takenByLast(before, weakness) ?? drains.points, 'cure', world);
  return reckon(world.get(Character, id), world);
}

class RemoveWeakness extends withFields({
  character: field.ref(Character),
  weakness: hinted(required(field.openWord(), 'From the table `weaknesses`'), {
    suggests: { from: 'character', list: 'weaknesses' },
  }),
  reason: field.prose,
}) {}

export const removeWeakness = defineCommand({
  name: 'RemoveWeakness',
  summary:
    'Takes away one instance of a weakness, and gives back what it drained. One that is owed takes its place.',
  presentation: {
    title: 'Remove a weakness',
    topic: 'Corruption',
    keywords: 'cure mutation atone',
    use: 'seldom',
    headlines: [['The weakness is gone', 'good']],
    leads: ['weaknesses'],
  },
  role: 'judge',
  body: RemoveWeakness,
  rolls: CORRUPTION_ROLLS,
  result: Taint,
  decide({ character: id, weakness, reason }, world) {
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    if (ownValue(character.weaknesses, weakness) === undefined) {
      return refuse(
        'nothing-to-cure',
        `${character.name} has no weakness ${quote(weakness)}. See the sheet.`,
      );
    }
    return taintOf(liftWeakness(character, weakness, reason, world));
  },
});
