import { refuse, type Refusal, type Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { SpellUseCounted } from './events.js';
import type { UseLimit } from './list/index.js';
import type { Spell } from './spell.js';
import type { Manner } from './working.js';

/** A ceremony comes less often than its spell. */
function periodOf({ per }: UseLimit, manner: Manner): UseLimit['per'] {
  if (manner !== 'ceremony') return per;
  if (per === 'day') return 'week';
  return per === 'week' ? 'month' : per;
}

/** Counts a success against the spell's limit, if it has one, and says until when. */
export function countUse(caster: string, { id, limit }: Spell, manner: Manner, world: Scene): number | null {
  if (!limit) return null;
  const until = world.now + world.rules.seconds({ [`${periodOf(limit, manner)}s`]: 1 });
  world.record(Character, caster, SpellUseCounted({ spell: id, until }));
  return until;
}

export function checkLimitOfUse(
  { name, recentUses }: Character,
  spell: Spell,
  manner: Manner,
  now: number,
): Refusal | undefined {
  const { limit } = spell;
  if (!limit) return undefined;
  const counting = recentUses.filter((use) => use.spell === spell.id && use.until > now);
  const freedAt = counting
    .map(({ until }) => until)
    .sort((a, b) => a - b)
    .at(-limit.uses);
  if (freedAt === undefined) return undefined;
  const often = limit.uses === 1 ? 'once' : `${limit.uses} times`;
  const [work, worked] = manner === 'ceremony' ? ['perform', 'performed'] : ['cast', 'cast'];
  return refuse(
    'limit-reached',
    `${spell.name} can be ${worked} ${often} a ${periodOf(limit, manner)}. ${name} may ${work} it again at game time ${freedAt}.`,
  );
}
