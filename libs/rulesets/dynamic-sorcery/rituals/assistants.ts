import {
  assumptionAbout,
  chanceOf,
  counted,
  idOf,
  invalidField,
  modifiersOf,
  oneOf,
  refuse,
  type Refusal,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { checkConsent, neededFor } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { rollCheck, testOf, type Test } from '../effects/checks.js';
import { modifierOf } from '../effects/effects.js';
import { Character } from '../sheet/character.js';

const KEEP_UP_DC = 12;
const AID_DC = 10;

export const Assistance = Type.Object({
  character: idOf(Character),
  outcome: oneOf(['aided', 'kept-up', 'faltered', 'blundered'], {
    description: 'To blunder is to fail critically',
  }),
});
export type Assistance = Static<typeof Assistance>;
type Outcome = Assistance['outcome'];

export function checkAssistants(
  lead: Character,
  assistants: readonly string[],
  world: RuleContext,
): Refusal | undefined {
  if (new Set([lead.id, ...assistants]).size <= assistants.length)
    return invalidField('assistants', 'must name others, each once');
  const most = Math.max(0, 3 + modifierOf(lead, 'int'));
  if (assistants.length > most)
    return refuse('too-many-assistants', `${lead.name} can lead ${counted(most, 'assistant')}. Name fewer.`);
  return assistants.map((id) => checkConsent(id, lead, world)).find((refusal) => refusal !== undefined);
}

/** First to keep up, by the likelier of two ways; then to be of use. */
function testsOf(assistant: Character, rules: WorldRules): { keepUp: Test; aid: Test } {
  const by = (check: 'spellcraft' | 'intelligence', dc: number) =>
    testOf(assistant, check, dc, rules, ['casting']);
  const byWit = by('intelligence', 14);
  if (assistant.spellcraft === null) return { keepUp: byWit, aid: by('intelligence', AID_DC) };
  const bySkill = by('spellcraft', KEEP_UP_DC);
  return { keepUp: neededFor(byWit) < neededFor(bySkill) ? byWit : bySkill, aid: by('spellcraft', AID_DC) };
}

/** What the odds assume of an assistant of whom only the level is known. */
function assumedTests({ level }: Character): ReturnType<typeof testsOf> {
  const modifiers = modifiersOf({ spellcraft: level });
  return {
    keepUp: { check: 'spellcraft', dc: KEEP_UP_DC, modifiers },
    aid: { check: 'spellcraft', dc: AID_DC, modifiers },
  };
}

export function assumptionsAbout(assistants: readonly string[], world: RuleContext): string[] {
  return assistants
    .filter((id) => !world.knows(Character, id))
    .map((id) => assumptionAbout(world.get(Character, id), 'a Spellcraft modifier equal to their level'));
}

function outcomeOf(
  { keepUp, aid }: ReturnType<typeof testsOf>,
  roll: (test: Test, purpose: 'assist' | 'aid') => number,
): Outcome {
  const isBlunder = ({ check }: Test, face: number) => check === 'spellcraft' && face === 1;
  const first = roll(keepUp, 'assist');
  if (isBlunder(keepUp, first)) return 'blundered';
  if (first < neededFor(keepUp)) return 'faltered';
  const second = roll(aid, 'aid');
  if (isBlunder(aid, second)) return 'blundered';
  return second < neededFor(aid) ? 'kept-up' : 'aided';
}

export function assist(id: string, world: RuleContext): Assistance {
  const tests = testsOf(world.get(Character, id), world.rules);
  return {
    character: id,
    outcome: outcomeOf(tests, (test, purpose) => rollCheck(id, test, world, purpose).roll),
  };
}

/** `byAid[n]` is the chance that all keep up and n of them aid. */
export function assistanceOdds(
  assistants: readonly string[],
  world: RuleContext,
): { byAid: number[]; disrupted: number; wrecked: number } {
  let byAid = [1];
  let unwrecked = 1;
  for (const id of assistants) {
    const assistant = world.get(Character, id);
    const tests = world.knows(Character, id) ? testsOf(assistant, world.rules) : assumedTests(assistant);
    const of = (outcome: Outcome) =>
      chanceOf(
        [20, 20],
        (first, second) =>
          outcomeOf(tests, (_, purpose) => (purpose === 'assist' ? first : second)) === outcome,
      );
    const [aided, keptUp, before] = [of('aided'), of('kept-up'), byAid];
    byAid = [...before, 0].map((chance, aid) => chance * keptUp + (before[aid - 1] ?? 0) * aided);
    unwrecked *= 1 - of('blundered');
  }
  const smooth = byAid.reduce((sum, chance) => sum + chance, 0);
  return { byAid, disrupted: Math.max(0, unwrecked - smooth), wrecked: 1 - unwrecked };
}
