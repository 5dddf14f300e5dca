import type { Scene, WorldRules } from '@leyline/kernel';
import { EldritchOptions } from '../options.js';
import { effectOf } from './descriptions/index.js';
import type { Shade } from './list/index.js';
import { Spell } from './spell.js';

/** Which form of a spell is worked. By default, the usual one. */
interface Variant {
  readonly reversed?: boolean;
  readonly option?: string;
}

/** A spell's shade in this world: that of the form that is worked, darkened by any memorial rule. */
export function shadeOf(spell: Spell, rules: WorldRules, { reversed, option }: Variant = {}): Shade {
  const isVaried = reversed === true || option !== undefined;
  const { shade } = (isVaried ? effectOf({ spell, reversed, option }) : undefined) ?? spell;
  const { memorialRule } = rules.options(EldritchOptions);
  return memorialRule === 'lovecraft' || (memorialRule === 'howard' && shade === 'grey') ? 'black' : shade;
}

/** The spell with the shade that `shadeOf` gives it, for corruption and places of power to read. */
export function shaded(spell: Spell, rules: WorldRules, variant?: Variant): Spell {
  const shade = shadeOf(spell, rules, variant);
  return shade === spell.shade ? spell : { ...spell, shade };
}

/** The spell of a plan, `shaded` as it is worked. */
export function spellOf(plan: Variant & { readonly spell: string }, world: Scene): Spell {
  return shaded(world.get(Spell, plan.spell), world.rules, plan);
}
