import {
  defineTimedCommand,
  field,
  hinted,
  optional,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { EFFECT_ROLLS, undertaken, workingBy } from '../effects/manner.js';
import { Working } from '../spells/working.js';
import { THROW_DIE } from '../throws.js';
import { TO_CAST } from '../words/vocabulary.js';
import { thosePresent } from './assistants.js';
import { asItEnds, checkSight } from './means.js';
import { CeremonyOdds, ceremonyOdds } from './odds.js';
import { PACES } from './paces.js';
import { CeremonyPlan } from './plan.js';
import { prepareCeremony } from './preparation.js';
import { CeremonyResult, conductCeremony } from './resolution.js';

class PerformCeremony extends withFields(Working, {
  pace: optional(field.word(PACES), 'By default, regular'),
  tradition: hinted(optional(field.openWord(), 'By default, the one with the best implements'), {
    suggests: { table: 'traditions' },
  }),
  assistants: optional(field.listOf(field.ref(Character), 100), 'Up to the ceremony’s level'),
  codex: hinted(optional(field.flag, 'Read it from a codex, if it is not in the repertoire'), {
    title: 'From a codex',
    rare: true,
  }),
}) {}

const byCeremony = workingBy({
  aim: prepareCeremony,
  permit: checkSight,
  throw: (plan, world, participants) => conductCeremony(plan, participants, world),
  workingOf: (plan) => plan,
  limitedAs: 'ceremony',
  cause: 'ceremony',
});

function resolveCeremony(plan: CeremonyPlan, world: RuleContext, named: readonly string[]) {
  world.beginAttempt();
  return byCeremony.resolve(asItEnds(plan, world), world, thosePresent(plan.lead, named, world));
}

export const performCeremony = defineTimedCommand({
  name: 'PerformCeremony',
  summary: 'Performs a ceremony where its lead resides, alone or with assistants.',
  presentation: {
    title: 'Perform a ceremony',
    shortTitle: 'Ceremony',
    topic: 'Ceremonies',
    keywords: 'cast spell magic rite',
    use: 'often',
    startsFrom: { character: { kind: 'ceremonialist' }, spell: { ritual: false } },
    headlines: [
      ['The ceremony works', 'good', { outcome: 'success' }],
      ['The ceremony is botched', 'bad', { outcome: 'botch' }],
      ['The ceremony fails', 'warn'],
    ],
    leads: ['spell', 'mishap', 'effect'],
  },
  role: 'player',
  body: PerformCeremony,
  doing: 'performing a ceremony',
  withSpell: { doing: 'performing the ceremony of' },
  needs: TO_CAST,
  rolls: {
    assist: { title: 'Assistants’ throws', sides: THROW_DIE, onlyWith: 'assistants' },
    ceremony: { title: 'Ceremony throw', sides: THROW_DIE, count: 1 },
    ...EFFECT_ROLLS,
  },
  plan: CeremonyPlan,
  result: CeremonyResult,
  odds: { schema: CeremonyOdds, of: ceremonyOdds },

  begin: (command: PerformCeremony, world) =>
    undertaken(byCeremony.begin(command, world), command.assistants),
  resolve: resolveCeremony,

  interrupt(plan, world, participants) {
    resolveCeremony({ ...plan, interrupted: true }, world, participants);
  },
});
