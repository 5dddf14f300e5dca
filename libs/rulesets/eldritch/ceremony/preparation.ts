import {
  invalid,
  isJudge,
  plus,
  Refusal,
  refuse,
  type Caller,
  type RuleContext,
} from '@leyline/kernel/public';
import { Character, knows } from '../characters/character.js';
import { holdsOwnCodex } from '../holdings/texts.js';
import { formOf } from '../spells/reverses.js';
import { isRitual, type Spell } from '../spells/spell.js';
import { castingTime, planOf, type Working } from '../spells/working.js';
import { checkAssistants } from './assistants.js';
import { meansOf } from './means.js';
import { ceremonyDuration, paceRow, type Pace } from './paces.js';
import type { CeremonyPlan } from './plan.js';
import { checkStigma } from './stigma.js';
import { checkCeremonialist, traditionIssues } from './traditions.js';
import { mayReadUntrained, untrainedMeans } from './untrained.js';

export interface CeremonyRequest extends Working {
  readonly pace?: Pace;
  readonly tradition?: string;
  readonly assistants?: readonly string[];
  readonly codex?: boolean;
  /** The lead's modifiers, if the ceremony is to go into a trinket. */
  readonly storing?: Record<string, number>;
}

export function checkNotRitual(spell: Spell): Refusal | undefined {
  if (!isRitual(spell)) return undefined;
  return refuse('not-a-ceremony', `${spell.name} is a ritual of level ${spell.level}, and has no ceremony.`);
}

function checkKnown(
  lead: Character,
  spell: Spell,
  request: CeremonyRequest,
  caller: Caller,
): Refusal | undefined {
  const { codex, storing } = request;
  if (knows(lead, spell) || (codex && (isJudge(caller) || holdsOwnCodex(lead, spell)))) return undefined;
  const fromCodex = codex
    ? 'Nor do they hold a codex with it; the Judge can give them one.'
    : 'Learn it, or choose to risk it from a codex.';
  return refuse(
    'not-in-repertoire',
    `${lead.name} does not know ${spell.name}. ${storing ? 'Learn it first.' : fromCodex}`,
  );
}

/** Checks that a ceremony may begin, whether it is to take effect or to be stored. */
export function prepareCeremony(request: CeremonyRequest, world: RuleContext): CeremonyPlan | Refusal {
  const { rules } = world;
  const { tradition, assistants = [], codex = false, sunlight = false, storing } = request;
  const issues = tradition === undefined ? [] : traditionIssues(tradition, 'tradition', rules);
  if (issues.length > 0) return invalid(issues);
  const lead = world.get(Character, request.character);
  const form = formOf(request, world);
  if (form instanceof Refusal) return form;
  const { spell } = form;
  const pace = paceRow(request.pace ?? 'regular', rules);
  const untrained = codex && mayReadUntrained(lead, rules);

  const means =
    (untrained ? undefined : (checkCeremonialist(lead) ?? checkStigma(lead))) ??
    checkNotRitual(spell) ??
    (untrained ? undefined : checkKnown(lead, spell, request, world.caller)) ??
    checkAssistants(assistants, { lead, spell, pace }, world) ??
    (untrained ? untrainedMeans(lead, spell, tradition, world) : meansOf(lead, spell, tradition));
  if (means instanceof Refusal) return means;

  return plus(planOf(request, form, ceremonyDuration(castingTime(form, rules), pace, rules)), {
    pace: pace.pace,
    ...means,
    unknown: untrained || !knows(lead, spell),
    sunlight,
    ...(storing && { storing }),
  });
}
