import { dateInWords, refuse, type Refusal, type RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { spoken } from '../phrases.js';
import { formIn, type Variant } from './doing/doing.js';
import type { UseLimit } from './doing/terms.js';
import { SpellUseCounted } from './events.js';
import { Spell } from './spell.js';

interface Use extends Variant {
  readonly lead: string;
  readonly spell: string;
}

/** How a limit of use binds a way of working a spell. A ceremony comes less often than its spell. */
export type Limited = 'ceremony' | 'casting';

function periodOf({ per }: UseLimit, as: Limited): UseLimit['per'] {
  if (as !== 'ceremony') return per;
  if (per === 'day') return 'week';
  return per === 'week' ? 'month' : per;
}

function limitOn(plan: Use, world: RuleContext): (UseLimit & { option?: string }) | undefined {
  const { limit, option } = formIn(world.get(Spell, plan.spell), plan);
  return limit?.eachOption && option !== null ? { ...limit, option } : limit;
}

/** For a casting that names none: another option, once the usual one has reached a limit of its own. */
export function optionLeft(plan: Use, world: RuleContext): string | undefined {
  const isSpent = (option?: string) => checkLimitOfUse({ ...plan, option }, 'casting', world) !== undefined;
  const { choice } = formIn(world.get(Spell, plan.spell), plan);
  return choice && isSpent() ? choice.options.find((option) => !isSpent(option)) : undefined;
}

/** Counts a success against the spell's limit, if it has one, and says until when. */
export function countUse(plan: Use, as: Limited, world: RuleContext): number | null {
  const limit = limitOn(plan, world);
  if (!limit) return null;
  const { option } = limit;
  const until = world.now + world.rules.seconds({ [`${periodOf(limit, as)}s`]: 1 });
  world.record(
    Character,
    plan.lead,
    SpellUseCounted({ spell: plan.spell, ...(option && { option }), until }),
  );
  return until;
}

export function checkLimitOfUse(plan: Use, as: Limited, world: RuleContext): Refusal | undefined {
  const limit = limitOn(plan, world);
  if (!limit) return undefined;
  const { name, recentUses } = world.get(Character, plan.lead);
  const freedAt = recentUses
    .filter(
      ({ spell, option, until }) => spell === plan.spell && option === limit.option && until > world.now,
    )
    .map(({ until }) => until)
    .sort((a, b) => a - b)
    .at(-limit.uses);
  if (freedAt === undefined) return undefined;
  const spell = `${world.get(Spell, plan.spell).name}${limit.option ? ` for ${spoken(limit.option)}` : ''}`;
  const often = limit.uses === 1 ? 'once' : `${limit.uses} times`;
  const [work, worked] = as === 'ceremony' ? ['perform', 'performed'] : ['cast', 'cast'];
  return refuse(
    'limit-reached',
    `${spell} can be ${worked} ${often} a ${periodOf(limit, as)}. ${name} may ${work} it again from ${dateInWords(freedAt, world.rules.calendar)}.`,
  );
}
