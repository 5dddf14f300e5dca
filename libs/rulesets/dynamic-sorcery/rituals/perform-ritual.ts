import {
  chance,
  defineTimedCommand,
  field,
  hinted,
  HOUR,
  idOf,
  invalidField,
  judgeOnly,
  nullable,
  oneOf,
  optional,
  rare,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { CASTING_ROLLS, castingByCheck, CastingReport } from '../casting/attempt.js';
import { AimedBody } from '../casting/cast-spell.js';
import { CastingOdds, castingOdds } from '../casting/odds.js';
import { checkWithinReach, planCasting, type Aided } from '../casting/plan.js';
import { FetishPlan, hang } from '../fetishes/hang-spell.js';
import { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { checkRoom } from '../vessels/holding.js';
import { TO_CAST } from '../vocabulary.js';
import { assist, Assistance, assistanceOdds, assumptionsAbout, checkAssistants } from './assistants.js';
import { RitualDisrupted, RitualEnded, tellAssistants } from './events.js';
import { Rift } from './rift.js';
import { chanceWreckFells, wreck } from './wreck.js';

class PerformRitual extends withFields(AimedBody, {
  assistants: optional(
    field.listOf(field.ref(Character), 23),
    'Up to 3 plus the lead’s Intelligence modifier',
  ),
  fetish: hinted(optional(field.id, 'Holds the spell for later'), {
    suggests: { from: 'character', list: 'vessels', key: 'id', label: ['name', 'kind', 'levels'] },
  }),
  interrupted: judgeOnly(rare(optional(field.flag, 'Judge: it is broken off, and so wrecked')), false),
}) {}

const Plan = Type.Object({ ...FetishPlan.properties, interrupted: Type.Boolean() });
type Plan = Static<typeof Plan>;

const RitualReport = Type.Object({
  // A ritual that never comes to its check has none of the check's figures.
  ...Type.Partial(CastingReport).properties,
  ...Type.Pick(CastingReport, ['dc', 'energy', 'drain', 'duration']).properties,
  outcome: oneOf(['success', 'failure', 'balked', 'disrupted', 'wrecked']),
  assistants: Type.Array(Assistance),
  rift: nullable(idOf(Rift)),
});

function aim(command: PerformRitual, world: RuleContext): Plan | Refusal {
  const { character, spell, assistants = [], fetish = null, interrupted = false, subjects = [] } = command;
  if (fetish !== null && subjects.length > 0)
    return invalidField('subjects', 'are named when the fetish is used, and not now');
  const lead = world.get(Character, character);
  if (lead.ritual?.spell !== spell)
    return refuse(
      'not-planned',
      `${lead.name} has no ritual planned for that spell. Plan it first.`,
    ).pointingTo('PlanRitual');
  const casting = planCasting(
    command,
    { method: 'ritual', duration: lead.ritual.duration, taken: 20 },
    world,
  );
  if (casting instanceof Refusal) return casting;
  return (
    checkAssistants(lead, assistants, world) ??
    (fetish === null ? undefined : checkRoom(casting, fetish, 'fetish', world)) ??
    checkWithinReach({ ...casting, aid: assistants.length }, world) ?? { ...casting, fetish, interrupted }
  );
}

const byRitual = castingByCheck<PerformRitual, Plan & Aided>({ aim, store: hang });

function resolve(
  plan: Plan,
  world: RuleContext,
  participants: readonly string[],
): Static<typeof RitualReport> {
  const { caster, spell, dc, energy, duration } = plan;
  const assistants = plan.interrupted ? [] : participants.slice(1).map((id) => assist(id, world));
  const count = (outcome: Assistance['outcome']) =>
    assistants.filter((each) => each.outcome === outcome).length;
  const terms = { dc, energy, duration, assistants, rift: null };
  if (plan.interrupted || count('blundered') > 0)
    return { outcome: 'wrecked', ...terms, ...wreck(plan, participants, world) };
  if (count('faltered') > 0) {
    world.record(
      Character,
      caster,
      RitualDisrupted({ spell, duration: world.roll(Character, caster, 'hours', 3) * HOUR }),
    );
    tellAssistants(participants, { spell, ending: 'disrupted' }, world);
    return { outcome: 'disrupted', ...terms, drain: 0 };
  }
  const report = byRitual.resolve({ ...plan, aid: count('aided') }, world);
  if (report.outcome !== 'balked')
    world.record(Character, caster, RitualEnded({ spell, ending: 'performed', rift: null }));
  tellAssistants(
    participants,
    { spell, ending: report.outcome === 'balked' ? 'abandoned' : 'performed' },
    world,
  );
  return { ...report, ...terms };
}

export const performRitual = defineTimedCommand({
  name: 'PerformRitual',
  summary: 'Performs the ritual that was planned, taking 20, alone or with assistants.',
  presentation: {
    title: 'Perform the ritual',
    topic: 'Rituals',
    keywords: 'cast assistants summon',
    startsFrom: { character: { ritual: true } },
    headlines: [
      ['The ritual works', 'good', { outcome: 'success' }],
      ['The ritual is wrecked', 'bad', { outcome: 'wrecked' }, { 'RitualEnded.*.ending': 'wrecked' }],
      ['The ritual is disrupted', 'warn', { outcome: 'disrupted' }, { RitualDisrupted: true }],
      ['The caster balks', 'warn', { outcome: 'balked' }],
      ['The ritual fails', 'bad'],
    ],
    leads: ['spell', 'rift', 'failure', 'drain'],
  },
  role: 'player',
  body: PerformRitual,
  doing: 'performing a ritual',
  withSpell: { doing: 'performing the ritual of' },
  alsoDoes: { CastSpell: true, HangSpell: ({ fetish }) => fetish !== undefined },
  needs: TO_CAST,
  rolls: {
    assist: { title: 'Assistants’ throws', sides: 20, onlyWith: 'assistants' },
    aid: { title: 'Assistants’ aid checks', sides: 20, onlyWith: 'assistants' },
    hours: { title: 'Hours lost to a disruption', sides: 3, count: 1, rare: true },
    ...CASTING_ROLLS,
    riftMinutes: { title: 'Minutes of the rift', sides: 4, rare: true },
    hazard: { title: 'Rift’s hazard', sides: 100, count: 1, rare: true },
    hazardRounds: { title: 'Rounds of the hazard’s spread', sides: 10, count: 1, rare: true },
  },
  plan: Plan,
  result: RitualReport,

  begin(command, world) {
    const begun = byRitual.begin(command, world);
    if (begun instanceof Refusal) return begun;
    const { plan } = begun;
    return {
      participants: [plan.caster, ...(command.assistants ?? [])],
      duration: plan.interrupted ? 0 : plan.duration,
      plan,
    };
  },
  resolve,
  interrupt(plan, world, participants) {
    wreck(plan, participants, world);
  },

  odds: {
    schema: Type.Object({
      ...CastingOdds.properties,
      disrupted: chance('An assistant falters, and it must begin again', { tone: 'warn' }),
      unconscious: chance('The caster ends unconscious, overall', { tone: 'bad' }),
      wrecked: chance('It fails critically, and breaks over all who take part', {
        tone: 'bad',
        extreme: 'worst',
      }),
    }),
    of(plan, world, [, ...assistants]) {
      const { byAid, disrupted, wrecked } = plan.interrupted
        ? { byAid: [], disrupted: 0, wrecked: 1 }
        : assistanceOdds(assistants, world);
      const odds = castingOdds(plan, world, byAid);
      const unconscious = Math.min(
        1,
        odds.unconscious + wrecked * chanceWreckFells(plan, world.get(Character, plan.caster), world.rules),
      );
      const rift = world.get(Spell, plan.spell).summoning
        ? ['If it is wrecked or interrupted, a rift opens.']
        : [];
      return {
        ...odds,
        disrupted,
        wrecked,
        unconscious,
        warnings: [...odds.warnings, ...assumptionsAbout(assistants, world), ...rift],
      };
    },
  },
});
