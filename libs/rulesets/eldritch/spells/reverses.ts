import { Refusal, refuse, type Scene } from '@leyline/kernel';
import { aimOf, type Aim, type Aiming } from './aim.js';
import { shaded } from './shade.js';
import { Spell } from './spell.js';

/** The reverses that the list gives a row of their own, because they are of another shade. Paired by name. */
const PAIRS: readonly (readonly [string, string])[] = [
  ['bless', 'bane'],
  ['cure-disease', 'cause-disease'],
  ['detect-charm', 'undetectable-charm'],
  ['detect-curse', 'undetectable-curse'],
  ['illumination', 'tenebrosity'],
  ['illumination-continual', 'tenebrosity-continual'],
  ['inspire-awe', 'inspire-horror'],
  ['invulnerability-to-evil', 'invulnerability-to-good'],
  ['neutralize-poison', 'poison'],
  ['protection-from-evil', 'protection-from-good'],
  ['protection-from-evil-sustained', 'protection-from-good-sustained'],
  ['purify-food-and-water', 'putrefy-food-water'],
  ['remove-curse', 'bestow-curse'],
  ['remove-fear', 'cause-fear'],
  ['remove-geas', 'geas'],
  ['smite-undead', 'animate-dead'],
  ['strength-of-mind', 'weakness-of-mind'],
  ...['light', 'moderate', 'major', 'serious', 'critical'].map(
    (of) => [`cure-${of}-wounds`, `cause-${of}-wounds`] as const,
  ),
];

export const LISTED_REVERSES: ReadonlyMap<string, string> = new Map(
  PAIRS.flatMap(
    ([one, other]) =>
      [
        [one, other],
        [other, one],
      ] as const,
  ),
);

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
export function formOf(named: Partial<Aiming> & { spell: string }, world: Scene): SpellForm | Refusal {
  const listedReverse = named.reversed ? LISTED_REVERSES.get(named.spell) : undefined;
  const spell = world.get(Spell, listedReverse ?? named.spell);
  const reversed = named.reversed === true && listedReverse === undefined;
  if (reversed && !spell.reversible) {
    return refuse('not-reversible', `${spell.name} has no reverse. Leave out reversed.`);
  }
  const aim = aimOf(named, spell, reversed, world);
  if (aim instanceof Refusal) return aim;
  return { spell: shaded(spell, world.rules, { reversed, option: aim.option }), reversed, aim };
}
