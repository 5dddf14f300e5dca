import { plays, refuse, type Caller, type Refusal, type Scene } from '@leyline/kernel';
import { Character, knows } from '../characters/character.js';
import { unfitness } from '../conditions/fitness.js';
import type { Spell } from '../spells/spell.js';
import type { PaceRow } from './paces.js';
import { isStigmatized } from './stigma.js';
import { isCeremonialist } from './traditions.js';

interface Collaboration {
  readonly lead: Character;
  readonly spell: Spell;
  readonly pace: PaceRow;
}

/** It names no place, since the lead's may be hidden. */
function hindrance(assistant: Character, { lead, spell }: Collaboration, caller: Caller): string | undefined {
  if (assistant.retired) return 'is retired';
  const unfit = unfitness(assistant, 'magic', caller);
  if (unfit) return unfit.why;
  if (!isCeremonialist(assistant)) return 'is no ceremonialist';
  if (isStigmatized(assistant)) return 'is stigmatized';
  if (!knows(assistant, spell) && !assistant.traditions.some((each) => lead.traditions.includes(each))) {
    return `neither knows ${spell.name} nor shares a tradition with ${lead.name}`;
  }
  if (assistant.residence?.place !== lead.residence?.place) return `is not where ${lead.name} is`;
  return undefined;
}

export function checkAssistants(
  ids: readonly string[],
  ceremony: Collaboration,
  world: Scene,
): Refusal | undefined {
  const { lead, spell, pace } = ceremony;
  if (ids.length === 0) return undefined;
  if (new Set([lead.id, ...ids]).size <= ids.length) {
    return refuse(
      'cannot-assist',
      'No one can take two parts in a ceremony. Name each assistant once, and not the lead.',
    );
  }
  if (!pace.allowsAssistants) {
    return refuse(
      'cannot-assist',
      `No one can assist in a ${pace.pace} ceremony. Choose another pace, or work alone.`,
    );
  }
  if (ids.length > spell.level) {
    return refuse(
      'too-many-assistants',
      `${spell.name} is of level ${spell.level}, and takes no more assistants than that. Name fewer.`,
    );
  }

  const assistants = ids.map((id) => world.get(Character, id));
  const unwilling = assistants.find(
    ({ id, offers }) => !plays(world.caller, id) && !offers.includes(lead.id),
  );
  if (unwilling) {
    return refuse(
      'forbidden',
      `${unwilling.name} has not offered to assist ${lead.name}. Their player can send OfferAssistance.`,
    );
  }
  for (const assistant of assistants) {
    const why = hindrance(assistant, ceremony, world.caller);
    if (why === undefined) continue;
    const { id, name } = assistant;
    return refuse('cannot-assist', `${name} ${why}, and so cannot assist.`, {
      discloses: {
        character: id,
        otherwise: `${name} cannot assist. Their player or the Judge can see why.`,
      },
    });
  }
  return undefined;
}
