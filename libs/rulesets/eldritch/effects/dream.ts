import { DAY, type Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { afflict } from '../conditions/afflict.js';
import { changeCorruption } from '../corruption/corruption.js';
import { rollAmount } from '../spells/descriptions/index.js';
import { hooksFor } from '../words/penalties.js';
import { causeOf, changeIn, secondsOf, type Casting } from './casting.js';
import { cureBy, penaltiesOf } from './enchant.js';

const DREAM = 'corrupting-dream';
const CAUSE = { cause: 'spell', spell: DREAM } as const;

/** The dreamer has a day to choose, or a player could escape both ends by never answering. */
export function tempt(id: string, casting: Casting): boolean {
  afflict(id, { condition: 'tempted', ...causeOf(casting), duration: DAY }, casting.world);
  return true;
}

export function doubt(id: string, world: Scene): void {
  const { modifiers, lasts, endedBy } = changeIn(DREAM, DREAM, world).doubt;
  const lasting = { hooks: hooksFor(penaltiesOf(modifiers)), cure: cureBy(endedBy) };
  afflict(
    id,
    { condition: 'doubting', ...CAUSE, ...lasting, duration: secondsOf(lasts, 1, id, world) },
    world,
  );
}

/** The character's next event records the die. */
export function rollTemptation(id: string, world: Scene): number {
  const { corruption } = changeIn(DREAM, DREAM, world);
  return rollAmount(corruption, 1, (sides) => world.roll(Character, id, 'effect', sides));
}

export function believe(id: string, points: number, world: Scene): void {
  changeCorruption(id, points, CAUSE, world);
}
