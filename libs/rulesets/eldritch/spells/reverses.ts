import { plus, Refusal, refuse, type RuleContext } from '@leyline/kernel/public';
import { aimOf, type Aim, type Aiming } from './aim.js';
import { optionLeft } from './limit-of-use.js';
import { LISTED_REVERSES } from './list/index.js';
import { shaded } from './shade.js';
import { isReversible, Spell } from './spell.js';

export interface SpellForm {
  /** With the shade that it has in this form, and in this world. */
  readonly spell: Spell;
  /** The spell is worked backwards, having no reverse with a row of its own. */
  readonly reversed: boolean;
  readonly aim?: Aim;
}

/**
 * What a caster means by a spell and the fields of `Aiming`, all checked. A listed reverse is a separate spell, to
 * be learned apart.
 */
export function formOf(named: Readonly<Aiming & { spell: string }>, world: RuleContext): SpellForm | Refusal {
  const listedReverse = named.reversed ? LISTED_REVERSES.get(named.spell) : undefined;
  const spell = world.get(Spell, listedReverse ?? named.spell);
  const reversed = named.reversed === true && listedReverse === undefined;
  if (reversed && !isReversible(spell)) {
    return refuse('not-reversible', `${spell.name} has no reverse. Cast it as it is.`);
  }
  const option = named.option ?? optionLeft({ lead: named.character, spell: spell.id, reversed }, world);
  const aim = aimOf(option === named.option ? named : plus(named, { option }), spell, reversed, world);
  if (aim instanceof Refusal) return aim;
  return { spell: shaded(spell, world.rules, { reversed, option: aim.option }), reversed, aim };
}
