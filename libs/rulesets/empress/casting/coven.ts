import { checkReady, refuse, type Refusal, type Scene } from '@leyline/kernel';
import { checkConsent } from '@leyline/mechanics';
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

/** Those who will cast with the leader. */
export function covenMembers(leader: Character, spell: Spell, world: Scene): string[] | Refusal {
  const members = covenOf(leader)?.company ?? [];
  if (members.length === 0) {
    return refuse(
      'no-coven',
      `${leader.name} has gathered no coven. Cast Coven Magic first, with the others as its targets.`,
    );
  }
  const refusals = members.map((id) => {
    const member = world.get(Character, id);
    const hindrance = () => checkCanCast(member, spell, world) ?? checkReady(member);
    return checkConsent(id, leader, world, { hindrance });
  });
  return refusals.find((refusal) => refusal !== undefined) ?? members;
}

/** A coven serves for one ritual, however that ends. */
export function spendCoven(leader: Character, world: Scene): void {
  const coven = covenOf(leader);
  if (coven) endEffect(leader.id, coven, 'used', world);
}

/** `assumed` is the power of a member whose sheet the caller may not read: by default, that of the level alone. */
export function pooledMight(
  leader: string,
  participants: readonly string[],
  world: Scene,
  assumed = ({ level }: Character) => level,
): Might {
  const powers = participants.map((id) =>
    (world.knows(Character, id) ? powerOf : assumed)(world.get(Character, id)),
  );
  return { power: powers.reduce((sum, power) => sum + power, 0), level: world.get(Character, leader).level };
}
