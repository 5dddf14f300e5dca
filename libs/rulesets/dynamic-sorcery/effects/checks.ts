import {
  defineEvent,
  diceIn,
  on,
  oneOf,
  refuse,
  term,
  type Refusal,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import {
  challengeOf,
  diceFor,
  modifiersTo,
  throwAgainst,
  ThrowResult,
  withFailedCheck,
  type Challenge,
} from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { CHECKS, type SAVES, type Skill } from '../vocabulary.js';
import { effects, modifierOf } from './effects.js';

type CheckName = (typeof CHECKS)[number];

const TITLES: Record<CheckName, string> = {
  spellcraft: 'Spellcraft check',
  alchemy: 'Alchemy check',
  useMagicDevice: 'Use Magic Device check',
  treatInjury: 'Treat Injury check',
  intelligence: 'Intelligence check',
  will: 'Will save',
  fortitude: 'Fortitude save',
  reflex: 'Reflex save',
};

export const Check = Type.Object({ check: oneOf(CHECKS), ...ThrowResult.properties });
export type Check = Static<typeof Check>;

/** A check or a save that has yet to be rolled. */
export interface Test extends Challenge {
  readonly check: CheckName;
}

/** Only the purpose of its die says that a check was an assistant's, for whom a natural 1 in Spellcraft is a blunder. */
function checkInWords({ check, dc, roll, total, passed }: Check, purpose: string | undefined): string {
  const test = `a DC ${dc} ${TITLES[check]}`;
  const told = `${passed ? 'passed' : 'failed'} ${test} with ${total}`;
  if (purpose !== 'assist' && purpose !== 'aid') return told;
  if (check === 'spellcraft' && roll === 1) return `rolled a natural 1 on ${test}, and so wrecked the ritual`;
  if (purpose === 'assist') return `${told}, and ${passed ? 'kept up with' : 'faltered in'} the ritual`;
  return `${told}, and ${passed ? 'aided' : 'added nothing to'} the ritual`;
}

export const CheckRolled = defineEvent(
  'CheckRolled',
  'The character rolled a check or a save.',
  {
    ...Check.properties,
    failedAt: Type.Optional(term({ description: 'What a clocked world now bars until the next round' })),
  },
  {
    shownTo: { owner: ['check', 'dc', 'modifiers', 'roll', 'total', 'passed', 'failedAt'] },
    tell: (data, { subject }) => `${subject} ${checkInWords(data, diceIn(data).at(-1)?.purpose)}.`,
  },
);

export const checkReducers = [
  on(CheckRolled, (character: Character, { failedAt }, time) =>
    failedAt === undefined ? character : withFailedCheck(character, failedAt, time),
  ),
];

export function testOf(
  character: Character,
  check: CheckName,
  dc: number,
  rules: WorldRules,
  circumstances: readonly string[] = [],
): Test {
  const bonus = check === 'intelligence' ? modifierOf(character, 'int') : (character[check] ?? 0);
  const fromEffects = modifiersTo(effects.influencesOn(character, rules), check, circumstances);
  return { check, ...challengeOf(dc, { [check]: bonus }, fromEffects) };
}

/** `attempt` names an act that takes no time, which a failure then bars for the round. */
export function rollCheck(
  id: string,
  test: Test,
  world: RuleContext,
  purpose: string = test.check,
  attempt?: string,
): Check {
  const check = { check: test.check, ...throwAgainst(test, diceFor(Character, id, purpose, world)) };
  const barred = !check.passed && attempt !== undefined && { failedAt: attempt };
  world.record(Character, id, CheckRolled({ ...check, ...barred }));
  return check;
}

export function saves(
  id: string,
  save: (typeof SAVES)[number],
  dc: number,
  world: RuleContext,
  circumstances?: readonly string[],
): boolean {
  return rollCheck(id, testOf(world.get(Character, id), save, dc, world.rules, circumstances), world).passed;
}

export const CheckOutcome = oneOf(['success', 'failure']);

export function outcomeOf({ passed }: Pick<Check, 'passed'>): Static<typeof CheckOutcome> {
  return passed ? 'success' : 'failure';
}

export function checkTrained(character: Character, skill: Skill): Refusal | undefined {
  if (character[skill] !== null) return undefined;
  return refuse(
    'untrained',
    `${character.name} is not trained in ${TITLES[skill].replace(' check', '')}. The Judge can add it to the sheet.`,
  ).pointingTo('UpdateCharacter');
}
