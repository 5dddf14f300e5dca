import { wordKey, type RuleContext, type WorldRules } from '@leyline/kernel/public';
import { EldritchOptions } from '../options.js';
import { ELEMENTS, type Shade } from '../words/magic.js';
import { formIn, type Variant } from './doing/doing.js';
import { Spell } from './spell.js';

/** A spell's shade in this world: that of the form that is worked, darkened by any memorial rule. */
export function shadeOf(spell: Spell, rules: WorldRules, variant?: Variant): Shade {
  const { shade = spell.shade } = formIn(spell, variant);
  const { memorialRule } = rules.options(EldritchOptions);
  return memorialRule === 'lovecraft' || (memorialRule === 'howard' && shade === 'grey') ? 'black' : shade;
}

/** A spell of any element is of the one that its option names. */
function typesOf({ types }: Spell, { option }: Variant = {}): Spell['types'] {
  const chosen = option === undefined ? undefined : ELEMENTS.find((each) => each === wordKey(option));
  if (!chosen || !types.includes(chosen)) return types;
  return types.filter((type) => type === chosen || !ELEMENTS.some((element) => element === type));
}

/** The spell with the shade and the element that it is worked in, for corruption and places of power to read. */
export function shaded(spell: Spell, rules: WorldRules, variant?: Variant): Spell {
  const shade = shadeOf(spell, rules, variant);
  const types = typesOf(spell, variant);
  return shade === spell.shade && types === spell.types ? spell : { ...spell, shade, types };
}

/** The spell of a plan, `shaded` as it is worked. */
export function spellOf(plan: Variant & { readonly spell: string }, world: RuleContext): Spell {
  return shaded(world.get(Spell, plan.spell), world.rules, plan);
}
