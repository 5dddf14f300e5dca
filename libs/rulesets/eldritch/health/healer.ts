import { plays, refuse, type Refusal, type Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { ranksIn } from '../characters/proficiencies.js';
import { unfitness } from '../conditions/fitness.js';

/** How many times a healer's patient rolls the healing rate for each night. */
export const TENDED = 2;

function faultOf(healer: Character, patient: Character, world: Scene): string | undefined {
  if (healer.retired) return 'is retired';
  if (ranksIn(healer, 'healing') === 0) return 'lacks the Healing proficiency';
  if (healer.residence?.place !== patient.residence?.place) return `is not where ${patient.name} is`;
  return unfitness(healer, 'move', { ...world.caller, role: 'player' })?.why;
}

export function checkHealer(id: string, patient: Character, world: Scene): Refusal | undefined {
  const healer = world.get(Character, id);
  const { name, offers } = healer;
  if (!plays(world.caller, id) && !offers.includes(patient.id)) {
    return refuse(
      'forbidden',
      `${name} has not offered to tend ${patient.name}. Its player can send OfferAssistance.`,
    );
  }
  const fault = faultOf(healer, patient, world);
  if (fault === undefined) return undefined;
  const wayOut = 'Name another healer, or none.';
  return refuse('cannot-heal', `${name} ${fault}. ${wayOut}`, {
    discloses: { character: id, otherwise: `${name} cannot tend ${patient.name}. ${wayOut}` },
  });
}
