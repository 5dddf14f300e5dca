import type { RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { is } from '../conditions/effects.js';
import { isAbsent } from '../places/residents.js';
import type { SpellType } from '../words/magic.js';
import { formIn } from './doing/doing.js';
import { spellOf } from './shade.js';
import type { Spell } from './spell.js';
import type { WorkingPlan } from './working.js';

/** They tell of a spell from another book, which has neither a save nor a deed here. */
const HOSTILE_TYPES: readonly SpellType[] = ['blast', 'death', 'enchantment'];

/** Ruling: a spell coerces, deceives, harms or robs if it allows a save, or hurts, or is of a hostile type. */
function isHostile(spell: Spell, plan: WorkingPlan): boolean {
  const { save, deeds } = formIn(spell, plan);
  return (
    save !== undefined ||
    deeds.some(({ kind }) => kind === 'harm' || kind === 'slay') ||
    spell.types.some((type) => HOSTILE_TYPES.includes(type))
  );
}

/** Before the attempt, a player's odds count only the subjects whose sheets that player may read. */
function wrongsSubject({ lead, subjects = [], willing = [] }: WorkingPlan, world: RuleContext): boolean {
  return subjects.some((id) => {
    if (id === lead || willing.includes(id) || !world.knows(Character, id)) return false;
    const subject = world.get(Character, id);
    if (isAbsent(subject) || subject.alignment === 'chaotic') return false;
    return subject.alignment === 'lawful' || is(subject, 'sapient', world.rules);
  });
}

/** The points that one who takes part gains, whether or not the magic works. Ask before it takes effect. */
export function corruptionFrom(plan: WorkingPlan, world: RuleContext, participant = plan.lead): number {
  const spell = spellOf(plan, world);
  if (plan.interrupted || spell.shade === 'white') return 0;
  if (spell.shade === 'black') return 1;
  if (participant !== plan.lead) return 0;
  return plan.corruptPurpose || (isHostile(spell, plan) && wrongsSubject(plan, world)) ? 1 : 0;
}
