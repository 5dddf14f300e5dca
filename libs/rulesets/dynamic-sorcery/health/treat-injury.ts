import { defineCommand, Field, field, refuse, type Refusal, type Scene } from '@leyline/kernel';
import { checkConsent } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Character, has } from '../characters/character.js';
import {
  Check,
  CheckOdds,
  checkOdds,
  CheckOutcome,
  outcomeOf,
  rollCheck,
  skillTest,
} from '../characters/checks.js';
import { checkAble, endConditions } from './conditions.js';
import { setHealth } from './health.js';

class TreatInjury {
  @Field(field.actor, 'Who gives the treatment') character!: string;
  @Field(field.ref(Character)) patient!: string;
}

const treatment = (healer: string, world: Scene) =>
  skillTest(world.get(Character, healer), 'treatInjury', 12, world.rules);

function checkTreatable(patient: Character): Refusal | undefined {
  if (has(patient, 'needs-treatment') && !has(patient, 'dead')) return undefined;
  return refuse(
    'nothing-to-treat',
    `Treatment can do nothing for ${patient.name}. It is for a caster who was struck down.`,
  );
}

export const treatInjury = defineCommand({
  name: 'TreatInjury',
  summary: 'Tries to revive a caster whom the worst failure has struck down, to 0 health.',
  role: 'player',
  body: TreatInjury,
  rolls: { treatInjury: 20 },
  result: Type.Object({ outcome: CheckOutcome, ...Check.properties }),
  decide(command, world) {
    const healer = world.get(Character, command.character);
    const patient = world.get(Character, command.patient);
    const refusal =
      checkAble(healer) ??
      checkConsent(patient.id, healer, world, {
        code: 'nothing-to-treat',
        task: 'be treated',
        hindrance: () => checkTreatable(patient),
      });
    if (refusal) return refusal;
    const check = rollCheck(healer.id, treatment(healer.id, world), world);
    if (check.passed) {
      endConditions(patient.id, ['needs-treatment'], world);
      setHealth(patient.id, Math.max(0, patient.health), 'treatment', world);
    }
    return { outcome: outcomeOf(check), ...check };
  },
  odds: { schema: CheckOdds, of: ({ character }, world) => checkOdds(treatment(character, world)) },
});
