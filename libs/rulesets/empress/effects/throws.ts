import { capitalized, defineEvent, modifiersOf, on, oneOf, type RuleContext } from '@leyline/kernel/public';
import {
  challengeOf,
  diceFor,
  modifiersTo,
  oddsOf,
  throwAgainst,
  ThrowResult,
  type Challenge,
  type ThrowOdds,
} from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { isReadied } from '../sheet/effect.js';
import { THROWS } from '../words.js';
import { influencesOn } from './effects.js';
import { presentUnder } from './innate.js';

/** The text does not define a Luck test. By house rule it passes as often as a d20 is no higher than Luck. */
export const LUCK_DC = 21;

/** A throw that is asked of someone, before their modifiers are known. */
export interface Trial extends Pick<Challenge, 'dc' | 'penaltyDie'> {
  readonly ability: (typeof THROWS)[number];
  readonly bonus?: number;
  /** What it is made against. */
  readonly circumstances?: readonly string[];
}

export const Throw = Type.Object({ ability: oneOf(THROWS), ...ThrowResult.properties });
export type Throw = Static<typeof Throw>;

export const ThrowMade = defineEvent(
  'ThrowMade',
  'A save, a Luck test or a Cantrips check. It uses up any readied Luck.',
  Throw.properties,
  {
    shownTo: { owner: ['ability', 'dc', 'roll', 'modifiers', 'total', 'passed'] },
    tell: ({ ability, dc, total, passed }, { subject }) =>
      `${subject} ${passed ? 'passed' : 'failed'} a ${capitalized(ability)} throw, with ${total} against DC ${dc}.`,
  },
);

/** The character as a later throw of the same act will find it. */
export function afterAThrow(character: Character): Character {
  const { effects: borne } = character;
  return borne.some(isReadied)
    ? { ...character, effects: borne.filter((each) => !isReadied(each)) }
    : character;
}

export const throwReducer = on(ThrowMade, afterAThrow);

/** Without a character it is that of a creature which Leyline does not keep, whose modifier is the `bonus`. */
export function challengeFor(character: Character | undefined, trial: Trial): Challenge {
  const { ability, dc, penaltyDie, bonus = 0, circumstances } = trial;
  if (!character) return challengeOf(dc, { circumstances: bonus });
  const influences = influencesOn(character);
  const { mind, spirit, luck, cantrips } = presentUnder(character, influences);
  const abilities = { ...character.modifiers, mind, spirit, luck, cantrips: cantrips ?? 0 };
  const others = [
    ...modifiersTo(influences, ability, circumstances),
    ...modifiersOf({ circumstances: bonus }),
  ];
  return { ...challengeOf(dc, { [ability]: abilities[ability] }, others), penaltyDie };
}

export function makeThrow(id: string, purpose: string, trial: Trial, world: RuleContext): Throw {
  world.beginAttempt();
  const verdict = throwAgainst(
    challengeFor(world.get(Character, id), trial),
    diceFor(Character, id, purpose, world),
  );
  const thrown = { ability: trial.ability, ...verdict };
  world.record(Character, id, ThrowMade(thrown));
  return thrown;
}

export function throwOdds(
  character: Character | undefined,
  trial: Trial,
  warnings: string[] = [],
): ThrowOdds {
  const odds = oddsOf(challengeFor(character, trial), warnings);
  return odds.success > 0 ? odds : { ...odds, warnings: ['No roll of the die can pass.', ...warnings] };
}
