import { refuse, type Refusal, type Scene } from '@leyline/kernel';
import type { Character } from '../characters/character.js';
import type { UseLimit } from '../spells/list/index.js';
import type { Spell } from '../spells/spell.js';

function asCeremony({ uses, per }: UseLimit): UseLimit {
  if (per === 'day') return { uses, per: 'week' };
  if (per === 'week') return { uses, per: 'month' };
  return { uses, per };
}

/** Until when a success now counts against the ceremony's limit, if it has one. */
export function countsUntil({ limit }: Spell, world: Scene): number | null {
  return limit && world.now + world.rules.seconds({ [`${asCeremony(limit).per}s`]: 1 });
}

export function checkLimitOfUse(
  { name, recentUses }: Character,
  spell: Spell,
  now: number,
): Refusal | undefined {
  if (!spell.limit) return undefined;
  const { uses, per } = asCeremony(spell.limit);
  const counting = recentUses.filter((use) => use.spell === spell.id && use.until > now);
  const oldest = counting.at(-uses);
  if (!oldest) return undefined;
  const often = uses === 1 ? 'once' : `${uses} times`;
  return refuse(
    'limit-reached',
    `${spell.name} can be performed ${often} a ${per}. ${name} may perform it again at game time ${oldest.until}.`,
  );
}
