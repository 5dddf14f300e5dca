import {
  checkPartner,
  checkReady,
  isJudge,
  refuse,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { Character, isCeremonialist, knows } from '../characters/character.js';
import { whyUnable } from '../conditions/fitness.js';
import { areTogether } from '../places/residents.js';
import type { Spell } from '../spells/spell.js';
import { TO_CAST } from '../words/vocabulary.js';
import type { PaceRow } from './paces.js';
import { isStigmatized } from './stigma.js';

interface Collaboration {
  readonly lead: Character;
  readonly spell: Spell;
  readonly pace: PaceRow;
}

/** It names no place, since the lead's may be hidden. */
function hindrance(
  assistant: Character,
  { lead, spell }: Collaboration,
  world: RuleContext,
): string | undefined {
  if (assistant.retired) return 'is retired';
  const unfit = whyUnable(assistant, { needs: TO_CAST, byJudge: isJudge(world.caller) }, world.rules);
  if (unfit) return unfit;
  if (!isCeremonialist(assistant)) return 'is no ceremonialist';
  if (isStigmatized(assistant)) return 'is stigmatized';
  if (!knows(assistant, spell) && !assistant.traditions.some((each) => lead.traditions.includes(each))) {
    return `neither knows ${spell.name} nor shares a tradition with ${lead.name}`;
  }
  if (!areTogether(assistant, lead, world)) return `is not where ${lead.name} is`;
  return undefined;
}

function checkAssistant(id: string, ceremony: Collaboration, world: RuleContext): Refusal | undefined {
  const assistant = world.get(Character, id);
  const { name } = assistant;
  const { lead } = ceremony;
  return checkPartner(
    id,
    {
      code: 'cannot-assist',
      task: 'assist',
      consent: () =>
        assistant.offers.includes(lead.id)
          ? undefined
          : refuse('forbidden', `${name} has not offered to assist ${lead.name}. Their player can offer it.`),
      hindrance() {
        const why = hindrance(assistant, ceremony, world);
        return why === undefined
          ? checkReady(assistant, world)
          : refuse('cannot-assist', `${name} ${why}, and so cannot assist.`);
      },
    },
    world,
  );
}

/** A player can name an assistant from whom the lead is parted by a hidden place. */
export function thosePresent(lead: string, participants: readonly string[], world: RuleContext): string[] {
  return participants.filter((id) =>
    areTogether(world.get(Character, id), world.get(Character, lead), world),
  );
}

export function checkAssistants(
  ids: readonly string[],
  ceremony: Collaboration,
  world: RuleContext,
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
  return ids.map((id) => checkAssistant(id, ceremony, world)).find((refusal) => refusal !== undefined);
}
