import { checkConsent, plays, refuse, type Refusal, type Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { powerOf } from '../characters/present.js';
import type { Effect } from '../effects/effect.js';
import { endEffect } from '../effects/events.js';
import type { Might } from '../spells/measure.js';
import type { Spell } from '../spells/spell.js';
import type { Working } from '../workings/working.js';
import { checkCanCast } from './readiness.js';

const MOST_MEMBERS = 12;

export const COVEN_MAGIC: Working = {
  check: ({ targets, caster }) =>
    targets.filter((id) => id !== caster).length > MOST_MEMBERS
      ? refuse(
          'too-many-targets',
          `A coven is its leader and up to ${MOST_MEMBERS} others. Name fewer targets.`,
        )
      : undefined,
  effect: ({ targets, caster }) => ({ company: targets.filter((id) => id !== caster) }),
};

function covenOf({ effects }: Character): Effect | undefined {
  return effects.find(({ spell }) => spell === 'coven-magic');
}

/** Even the code of the true refusal would tell of another player's sheet. */
function checkMember(id: string, spell: Spell, world: Scene): Refusal | undefined {
  const member = world.get(Character, id);
  const refusal = checkCanCast(member, spell, world);
  if (!refusal || plays(world.caller, id)) return refusal;
  return refuse(
    'cannot-take-part',
    `${member.name} cannot take part in this casting. Gather a coven without them.`,
  );
}

/** Those who will cast with the leader. */
export function covenMembers(leader: Character, spell: Spell, world: Scene): string[] | Refusal {
  const members = covenOf(leader)?.company ?? [];
  if (members.length === 0) {
    return refuse(
      'no-coven',
      `${leader.name} has gathered no coven. Cast Coven Magic first, with the others as its targets.`,
    );
  }
  const refusals = members.map((id) => checkConsent(id, leader, world) ?? checkMember(id, spell, world));
  return refusals.find((refusal) => refusal !== undefined) ?? members;
}

/** A coven serves for one ritual, however that ends. */
export function spendCoven(leader: Character, world: Scene): void {
  const coven = covenOf(leader);
  if (coven) endEffect(leader.id, coven, 'used', world);
}

export function pooledMight(leader: string, participants: readonly string[], world: Scene): Might {
  return {
    power: participants.reduce((sum, id) => sum + powerOf(world.get(Character, id)), 0),
    level: world.get(Character, leader).level,
  };
}
