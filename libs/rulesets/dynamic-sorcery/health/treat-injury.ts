import {
  after,
  defineCommand,
  field,
  refuse,
  required,
  withFields,
  type Reaction,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkConsent, checkRetry, oddsOf, ThrowOdds } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Check, CheckOutcome, outcomeOf, rollCheck, testOf } from '../effects/checks.js';
import { endConditions } from '../effects/conditions.js';
import { ConditionEnded } from '../effects/events.js';
import { Character, has } from '../sheet/character.js';
import { setHealth } from './health.js';

class TreatInjury extends withFields({
  character: required(field.actor, 'Who gives the treatment'),
  patient: field.ref(Character),
}) {}

const treatment = (healer: string, world: RuleContext) =>
  testOf(world.get(Character, healer), 'treatInjury', 12, world.rules);

function checkTreatable(patient: Character): Refusal | undefined {
  if (has(patient, 'needs-treatment') && !has(patient, 'dead')) return undefined;
  return refuse(
    'nothing-to-treat',
    `Treatment can do nothing for ${patient.name}. It is for a caster who was struck down.`,
  );
}

/** Whoever needs treatment no longer, by a healer's hand or by a spell, comes to at 0 health. */
export const reviving: Reaction<Character> = after(
  ConditionEnded,
  ({ after: { id, health }, data }, world) => {
    if (data.condition === 'needs-treatment') setHealth(id, Math.max(0, health), 'treatment', world);
  },
);

export const treatInjury = defineCommand({
  name: 'TreatInjury',
  summary: 'Tries to revive a caster whom the worst failure has struck down, to 0 health.',
  presentation: {
    topic: 'Health',
    keywords: 'revive heal first aid',
    startsFrom: { character: {}, patient: { 'conditions.*.condition': 'needs-treatment' } },
    headlines: [
      ['The patient is revived', 'good', { outcome: 'success' }],
      ['The treatment fails', 'warn'],
    ],
  },
  role: 'player',
  body: TreatInjury,
  rolls: { treatInjury: { title: 'Treat Injury check', sides: 20, count: 1 } },
  result: Type.Object({ outcome: CheckOutcome, ...Check.properties }),
  decide(command, world) {
    const healer = world.get(Character, command.character);
    const patient = world.get(Character, command.patient);
    const attempt = `treating ${patient.id}`;
    const refusal =
      checkRetry(healer, attempt, world) ??
      checkConsent(patient.id, healer, world, {
        code: 'nothing-to-treat',
        task: 'be treated',
        hindrance: () => checkTreatable(patient),
      });
    if (refusal) return refusal;
    const check = rollCheck(healer.id, treatment(healer.id, world), world, 'treatInjury', attempt);
    if (check.passed) endConditions(patient.id, ['needs-treatment'], world);
    return { outcome: outcomeOf(check), ...check };
  },
  odds: { schema: ThrowOdds, of: ({ character }, world) => oddsOf(treatment(character, world)) },
});
