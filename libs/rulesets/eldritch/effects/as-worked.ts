import { ROUND, type RuleContext } from '@leyline/kernel/public';
import { asDice, countAt } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import type { Later } from '../characters/later.js';
import { isPlain } from '../spells/descriptions/index.js';
import type { Deed } from '../spells/doing/deeds.js';
import { isElementalist, masteryOverSaves } from '../spells/mastery.js';
import type { Spell } from '../spells/spell.js';
import type { AimedPlan } from '../spells/working.js';

// The most that an event can hold.
const MOST_DICE = 100;
const MOST_POINTS = 1_000_000;
const LOWEST_MODIFIER = -100;

function roundsLeft({ effects = [] }: Character, spell: Spell, now: number): number {
  const { until } = effects.find((each) => each.cause === 'spell' && each.spell === spell.id) ?? {};
  return Math.floor(((until ?? now) - now) / ROUND);
}

/** A caster's proficiencies tell on a spell's later rounds as they do on its first. */
function mastered(deed: Later, caster: Character, spell: Spell, level: number): Later {
  function harder<Save extends { versus: string; modifier?: number }>(save: Save): Save {
    const points = masteryOverSaves(caster, spell, save.versus);
    return points === 0
      ? save
      : { ...save, modifier: Math.max(LOWEST_MODIFIER, (save.modifier ?? 0) - points) };
  }
  if (deed.kind === 'save') return harder(deed);
  const later =
    'unlessSaved' in deed && deed.unlessSaved ? { ...deed, unlessSaved: harder(deed.unlessSaved) } : deed;
  if (later.kind !== 'harm' || !isElementalist(caster, spell)) return later;
  const dice = asDice(later.amount);
  const plus = countAt(dice.plus ?? 0, { level }) + Math.max(0, countAt(dice.count, { level }));
  return { ...later, amount: { ...dice, plus: Math.min(plus, MOST_POINTS) } };
}

/** A deed, with what its caster's sheet settles. */
export function asWorked(
  deed: Deed,
  { lead }: AimedPlan,
  spell: Spell,
  level: number,
  world: RuleContext,
): Deed {
  const caster = world.get(Character, lead);
  if (deed.kind === 'lay' && deed.course && deed.on !== 'caster') {
    const course = deed.course.map((step) => ({
      ...step,
      does: step.does.map((each) => mastered(each, caster, spell, level)),
    }));
    return { ...deed, course };
  }
  if (deed.kind !== 'harm') return deed;
  const harm: Deed = deed.onSave === undefined ? deed : { save: 'either', ...deed };
  if (!deed.diePerRoundLeft || !isPlain(deed.amount)) return harm;
  const dice = asDice(deed.amount);
  const count = countAt(dice.count, { level }) + roundsLeft(caster, spell, world.now);
  return { ...harm, amount: { ...dice, count: Math.min(count, MOST_DICE) } };
}
