import {
  chance,
  chanceOf,
  defineEvent,
  Modifier,
  modifiersOf,
  on,
  oneOf,
  refuse,
  totalOf,
  Warnings,
  type Refusal,
  type Reducer,
  type Scene,
  type WorldRules,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { SorceryOptions } from '../options.js';
import { Character, has, intModifier } from './character.js';

const TITLES = {
  spellcraft: 'Spellcraft check',
  alchemy: 'Alchemy check',
  useMagicDevice: 'Use Magic Device check',
  treatInjury: 'Treat Injury check',
  intelligence: 'Intelligence check',
  will: 'Will save',
  fortitude: 'Fortitude save',
};

type Skill = 'spellcraft' | 'alchemy' | 'useMagicDevice' | 'treatInjury';

export const Check = Type.Object({
  check: oneOf([
    'spellcraft',
    'alchemy',
    'useMagicDevice',
    'treatInjury',
    'intelligence',
    'will',
    'fortitude',
  ]),
  dc: Type.Integer(),
  modifiers: Type.Array(Modifier),
  roll: Type.Integer(),
  total: Type.Integer(),
  passed: Type.Boolean(),
});
export type Check = Static<typeof Check>;

/** A d20 check or save that has yet to be rolled. */
export type Test = Pick<Check, 'check' | 'dc' | 'modifiers'>;

const CheckRolled = defineEvent('CheckRolled', 'The character rolled a check or a save.', Check.properties, {
  shownTo: { owner: ['check', 'dc', 'modifiers', 'roll', 'total', 'passed'] },
  tell: ({ check, dc, total, passed }, { subject }) =>
    `${subject} ${passed ? 'passed' : 'failed'} a DC ${dc} ${TITLES[check]} with ${total}.`,
});

export const checkReducers: Reducer<Character>[] = [on(CheckRolled)];

export function skillModifiers(character: Character, skill: Skill, rules: WorldRules): Modifier[] {
  return modifiersOf({
    [skill]: character[skill] ?? 0,
    shaken: has(character, 'shaken') ? -rules.options(SorceryOptions).shakenPenalty : 0,
  });
}

export function skillTest(character: Character, skill: Skill, dc: number, rules: WorldRules): Test {
  return { check: skill, dc, modifiers: skillModifiers(character, skill, rules) };
}

export function intelligenceTest(character: Character, dc: number): Test {
  return { check: 'intelligence', dc, modifiers: modifiersOf({ intelligence: intModifier(character) }) };
}

export function save(character: Character, check: 'will' | 'fortitude', dc: number): Test {
  return { check, dc, modifiers: modifiersOf({ [check]: character[check] }) };
}

/** The least face that passes, not clamped. */
export function neededFor({ dc, modifiers }: Test): number {
  return dc - totalOf(modifiers);
}

export function chanceToPass(test: Test): number {
  return chanceOf([20], (face) => face >= neededFor(test));
}

export function rollCheck(id: string, test: Test, world: Scene, purpose: string = test.check): Check {
  const roll = world.roll(Character, id, purpose, 20);
  const check = { ...test, roll, total: roll + totalOf(test.modifiers), passed: roll >= neededFor(test) };
  world.record(Character, id, CheckRolled(check));
  return check;
}

export const CheckOutcome = oneOf(['success', 'failure']);

export function outcomeOf({ passed }: Pick<Check, 'passed'>): Static<typeof CheckOutcome> {
  return passed ? 'success' : 'failure';
}

export const CheckOdds = Type.Object({
  dc: Type.Integer(),
  modifiers: Type.Array(Modifier),
  needed: Type.Integer(),
  success: chance('The check is passed'),
  warnings: Warnings,
});

export function checkOdds(test: Test, ...warnings: string[]): Static<typeof CheckOdds> {
  return {
    dc: test.dc,
    modifiers: test.modifiers,
    needed: neededFor(test),
    success: chanceToPass(test),
    warnings,
  };
}

export function checkTrained(character: Character, skill: Skill): Refusal | undefined {
  if (character[skill] !== null) return undefined;
  return refuse(
    'untrained',
    `${character.name} is not trained in ${skill}. The Judge can add it to the sheet.`,
  );
}
