import { modifiersOf, type Modifier } from '@leyline/kernel';
import type { Character } from '../characters/character.js';
import type { Penalty } from './affliction.js';

/** What a character's sheet adds to one of its rolls. */
export function penalties(
  character: Character,
  roll: 'complexity' | 'counterspell' | 'save' | 'corruption',
  daylight: boolean,
): Modifier[] {
  const times = (penalty: Penalty) =>
    character.corruptions.filter(({ marks }) => marks.penalty === penalty).length;
  return modifiersOf({
    chills: roll === 'complexity' ? -times('complexity-rolls') : 0,
    'light-sensitivity': daylight ? -times('rolls-in-daylight') : 0,
    sheet: roll === 'corruption' ? character.corruptionModifier : 0,
  });
}
