import { refuse, type Refusal, type RuleContext } from '@leyline/kernel/public';
import { checkConsent } from '@leyline/mechanics';
import { effects, powerOf } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { spellsOn, type SpellEffect } from '../sheet/effect.js';
import type { Might } from '../spells/measure.js';
import type { Spell } from '../spells/spell.js';
import { checkKnows } from './repertoire.js';

function covenOf(leader: Character): SpellEffect | undefined {
  return spellsOn(leader).findLast(({ company, charm }) => company && !charm);
}

/** Those who will cast with the leader. */
export function covenMembers(leader: Character, spell: Spell, world: RuleContext): string[] | Refusal {
  const members = covenOf(leader)?.company ?? [];
  if (members.length === 0) {
    return refuse(
      'no-coven',
      `${leader.name} has gathered no coven. Cast Coven Magic first, with the others as its targets.`,
    );
  }
  const refusals = members.map((id) => {
    const hindrance = () => checkKnows(world.get(Character, id), spell);
    return checkConsent(id, leader, world, { hindrance });
  });
  return refusals.find((refusal) => refusal !== undefined) ?? members;
}

/** A coven serves for one ritual, however that ends. */
export function spendCoven(leader: Character, world: RuleContext): void {
  const coven = covenOf(leader);
  if (coven) effects.end(leader.id, coven, { ending: 'used' }, world);
}

/** `assumed` is the power of a member whose sheet the caller may not read: by default, that of the level alone. */
export function pooledMight(
  leader: string,
  participants: readonly string[],
  world: RuleContext,
  assumed = ({ level }: Character) => level,
): Might {
  const powers = participants.map((id) =>
    (world.knows(Character, id) ? powerOf : assumed)(world.get(Character, id)),
  );
  return { power: powers.reduce((sum, power) => sum + power, 0), level: world.get(Character, leader).level };
}
