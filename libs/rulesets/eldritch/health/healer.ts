import { checkPartner, refuse, type Refusal, type RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { ranksIn } from '../characters/proficiencies.js';
import { whyUnable } from '../conditions/fitness.js';
import { areTogether } from '../places/residents.js';

/** How many times a healer's patient rolls the healing rate for each night. */
export const TENDED = 2;

function faultOf(healer: Character, patient: Character, world: RuleContext): string | undefined {
  if (healer.retired) return 'is retired';
  if (ranksIn(healer, 'healing') === 0) return 'lacks the Healing proficiency';
  if (!areTogether(healer, patient, world)) return `is not where ${patient.name} is`;
  return whyUnable(healer, { needs: ['action'], byJudge: false }, world.rules);
}

export function checkHealer(id: string, patient: Character, world: RuleContext): Refusal | undefined {
  const healer = world.get(Character, id);
  const { name } = healer;
  return checkPartner(
    id,
    {
      code: 'cannot-heal',
      task: `tend ${patient.name}`,
      consent: () =>
        healer.offers.includes(patient.id)
          ? undefined
          : refuse('forbidden', `${name} has not offered to tend ${patient.name}. Its player can offer it.`),
      hindrance() {
        const fault = faultOf(healer, patient, world);
        return fault === undefined
          ? undefined
          : refuse('cannot-heal', `${name} ${fault}. Name another healer, or none.`);
      },
    },
    world,
  );
}

/** Whether the care reaches the patient. A player can name a healer who is parted from them by a hidden place. */
export function reaches(healer: string, patient: Character, world: RuleContext): boolean {
  // No odds or refusal show it: only the rest itself does.
  return world.disclose(() => world.get(Character, healer).residence?.place === patient.residence?.place);
}
