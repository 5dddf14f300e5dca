import {
  defineTimedCommand,
  field,
  invalid,
  isJudge,
  Optional,
  Refusal,
  refuse,
  type Caller,
} from '@leyline/kernel';
import { Character, knows } from '../characters/character.js';
import { fitTo } from '../conditions/fitness.js';
import { MISHAP_ROLLS } from '../mishaps/mishap.js';
import { checkLimitOfUse } from '../spells/limit-of-use.js';
import { formOf } from '../spells/reverses.js';
import { isRitual, type Spell } from '../spells/spell.js';
import { planOf, SUNLIGHT, Working } from '../spells/working.js';
import { holdsOwnCodex } from '../study/texts.js';
import { THROW_DIE } from '../throws.js';
import { checkAssistants } from './assistants.js';
import { CeremonyOdds, ceremonyOdds } from './odds.js';
import { ceremonyDuration, paceRow, PACES, type Pace } from './paces.js';
import { CeremonyPlan, CeremonyResult, resolveCeremony } from './resolution.js';
import { checkStigma } from './stigma.js';
import { checkCeremonialist, traditionIssues, usableImplements } from './traditions.js';

class PerformCeremony extends Working {
  @Optional(field.word(PACES), 'By default, regular') pace?: Pace;
  @Optional(field.openWord(), 'By default, the one with the best implements') tradition?: string;
  @Optional(field.listOf(field.ref(Character), 100), 'Up to the ceremony’s level') assistants?: string[];
  @Optional(field.flag, 'Read it from a codex, if it is not in the repertoire') codex?: boolean;
  @Optional(field.flag, SUNLIGHT) sunlight?: boolean;
}

function checkSpell(lead: Character, spell: Spell, codex: boolean, caller: Caller): Refusal | undefined {
  if (isRitual(spell)) {
    return refuse(
      'not-a-ceremony',
      `${spell.name} is a ritual of level ${spell.level}, and has no ceremony.`,
    );
  }
  if (knows(lead, spell) || (codex && (isJudge(caller) || holdsOwnCodex(lead, spell)))) return undefined;
  const wayOut = codex
    ? 'Nor do they hold a codex with it; the Judge can give them one.'
    : 'Learn it, or send codex: true to risk it from a codex.';
  return refuse('not-in-repertoire', `${lead.name} does not know ${spell.name}. ${wayOut}`);
}

function traditionFor(lead: Character, spell: Spell, asked: string | undefined): string | Refusal {
  const best = usableImplements(lead).find(({ tradition }) => asked === undefined || tradition === asked);
  if (best && best.level >= spell.level) return best.tradition;
  const held = best
    ? `${best.tradition} implements of level ${best.level}`
    : `no ${asked === undefined ? '' : `${asked} `}implements that they are trained to use`;
  return refuse(
    'implements-inadequate',
    `${spell.name} needs implements of level ${spell.level}, and ${lead.name} has ${held}. The Judge can send AcquireImplements.`,
  );
}

export const performCeremony = defineTimedCommand({
  name: 'PerformCeremony',
  summary: 'Performs a ceremony where its lead resides, alone or with assistants.',
  role: 'player',
  body: PerformCeremony,
  rolls: { assist: THROW_DIE, ceremony: THROW_DIE, ...MISHAP_ROLLS },
  plan: CeremonyPlan,
  result: CeremonyResult,
  odds: { schema: CeremonyOdds, of: ceremonyOdds },

  begin(command, world) {
    const { rules } = world;
    const { assistants = [], codex = false, sunlight = false, interrupted = false } = command;
    const issues =
      command.tradition === undefined ? [] : traditionIssues(command.tradition, 'tradition', rules);
    const lead = issues.length > 0 ? invalid(issues) : fitTo('magic', command.character, world);
    if (lead instanceof Refusal) return lead;
    const form = formOf(command, world);
    if (form instanceof Refusal) return form;
    const { spell } = form;
    const pace = paceRow(command.pace ?? 'regular', rules);

    const tradition =
      checkCeremonialist(lead) ??
      checkStigma(lead) ??
      checkSpell(lead, spell, codex, world.caller) ??
      checkLimitOfUse(lead, spell, 'ceremony', world.now) ??
      checkAssistants(assistants, { lead, spell, pace }, world) ??
      traditionFor(lead, spell, command.tradition);
    if (tradition instanceof Refusal) return tradition;

    const duration = ceremonyDuration(spell, pace, rules);
    return {
      participants: [lead.id, ...assistants],
      duration: interrupted ? 0 : duration,
      plan: {
        ...planOf(command, form, duration),
        pace: pace.pace,
        tradition,
        unknown: !knows(lead, spell),
        sunlight,
      },
    };
  },

  resolve: resolveCeremony,

  interrupt(plan, world, participants) {
    resolveCeremony({ ...plan, interrupted: true }, world, participants);
  },
});
