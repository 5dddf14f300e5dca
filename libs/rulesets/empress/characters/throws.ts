import {
  capitalized,
  chance,
  chanceOf,
  defineEvent,
  Modifier,
  modifiersOf,
  on,
  oneOf,
  signed,
  totalOf,
  Warnings,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { hasTrait } from '../marks/mark.js';
import { ABILITIES } from './abilities.js';
import { Character, NOTHING_READIED } from './character.js';
import { present } from './present.js';

export const D20 = 20;
const SUNLIGHT_PENALTY = -2;

/** The text does not define a Luck test. By house rule it passes as often as a d20 is no higher than Luck. */
export const LUCK_DC = 21;

const THROWN = [...ABILITIES, 'luck', 'cantrips'] as const;
type Thrown = (typeof THROWN)[number];

export interface Challenge {
  readonly ability: Thrown;
  readonly dc: number;
  /** The worse of two dice counts. */
  readonly penaltyDie?: boolean;
  readonly bonus?: number;
}

export const Throw = Type.Object({
  ability: oneOf(THROWN),
  dc: Type.Integer(),
  roll: Type.Integer(),
  modifiers: Type.Array(Modifier),
  total: Type.Integer(),
  passed: Type.Boolean(),
});
export type Throw = Static<typeof Throw>;

const ThrowMade = defineEvent(
  'ThrowMade',
  'A save, a Luck test or a Cantrips check. It uses up any readied Luck.',
  Throw.properties,
  {
    shownTo: { owner: ['ability', 'dc', 'roll', 'modifiers', 'total', 'passed'] },
    tell: ({ ability, dc, total, passed }, { subject }) =>
      `${subject} ${passed ? 'passed' : 'failed'} a ${capitalized(ability)} throw, with ${total} against DC ${dc}.`,
  },
);

const LuckReadied = defineEvent(
  'LuckReadied',
  'A hex or a charm will bear on the next throw that Leyline makes for the character.',
  { modifier: Type.Integer() },
  {
    shownTo: { owner: ['modifier'] },
    tell: ({ modifier }, { subject }) => `${subject} was given ${signed(modifier)} on the next throw.`,
  },
);

export const throwReducers = [
  on(ThrowMade, afterAThrow),
  // The greatest of each counts, so that a permanent hex can neither be heaped on one throw nor wipe out a curse.
  on(LuckReadied, (character: Character, { modifier }) => ({
    ...character,
    readiedLuck: {
      bonus: Math.max(character.readiedLuck.bonus, modifier),
      penalty: Math.min(character.readiedLuck.penalty, modifier),
    },
  })),
];

export function readyLuck(id: string, modifier: number, world: Scene): void {
  world.record(Character, id, LuckReadied({ modifier }));
}

export function modifiersFor(character: Character, { ability, bonus = 0 }: Challenge): Modifier[] {
  const { mind, spirit, luck, cantrips } = present(character);
  const abilities = { ...character.modifiers, mind, spirit, luck, cantrips: cantrips ?? 0 };
  const conditions = character.marks.flatMap(({ condition }) => condition ?? []);
  return modifiersOf({
    [ability]: abilities[ability],
    ...Object.fromEntries(conditions.map(({ name, rolls = 0 }) => [name, rolls])),
    sunlight: character.inSunlight && hasTrait(character, 'sun-shy') ? SUNLIGHT_PENALTY : 0,
    'readied-luck': character.readiedLuck.bonus + character.readiedLuck.penalty,
    circumstances: bonus,
  });
}

export function judged({ ability, dc }: Challenge, roll: number, modifiers: Modifier[]): Throw {
  const total = roll + totalOf(modifiers);
  return { ability, dc, roll, modifiers, total, passed: total >= dc };
}

export function makeThrow(id: string, purpose: string, challenge: Challenge, world: Scene): Throw {
  const faces = diceOf(challenge).map((sides) => world.roll(Character, id, purpose, sides));
  const thrown = judged(challenge, Math.min(...faces), modifiersFor(world.get(Character, id), challenge));
  world.record(Character, id, ThrowMade(thrown));
  return thrown;
}

export const ThrowOdds = Type.Object({
  dc: Type.Integer(),
  modifiers: Type.Array(Modifier),
  needed: Type.Integer({ description: 'On the die; not clamped' }),
  success: chance('The throw passes'),
  failure: chance('The throw fails'),
  warnings: Warnings,
});
export type ThrowOdds = Static<typeof ThrowOdds>;

export function oddsWith(modifiers: Modifier[], challenge: Challenge, warnings: string[] = []): ThrowOdds {
  const { dc } = challenge;
  const needed = dc - totalOf(modifiers);
  const success = chanceOf(diceOf(challenge), (...faces) => Math.min(...faces) >= needed);
  const failure = chanceOf(diceOf(challenge), (...faces) => Math.min(...faces) < needed);
  const hopeless = success === 0 ? ['No roll of the die can pass.'] : [];
  return { dc, modifiers, needed, success, failure, warnings: [...hopeless, ...warnings] };
}

export function throwOdds(character: Character, challenge: Challenge, warnings?: string[]): ThrowOdds {
  return oddsWith(modifiersFor(character, challenge), challenge, warnings);
}

/** The character as a later throw of the same act will find it. */
export function afterAThrow(character: Character): Character {
  return { ...character, readiedLuck: NOTHING_READIED };
}

function diceOf({ penaltyDie }: Challenge): number[] {
  return penaltyDie ? [D20, D20] : [D20];
}
