import { refuse, type Refusal, type Scene } from '@leyline/kernel';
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
  readonly spell: Spell;
  /** The spell is worked backwards, having no reverse with a row of its own. */
  readonly reversed: boolean;
}

/** What a caster means by a spell and `reversed`. A listed reverse is a separate spell, to be learned apart. */
export function formOf(named: { spell: string; reversed?: boolean }, world: Scene): SpellForm | Refusal {
  const spell = world.get(Spell, named.spell);
  if (!named.reversed) return { spell, reversed: false };
  const reverse = LISTED_REVERSES.get(spell.id);
  if (reverse !== undefined) return { spell: world.get(Spell, reverse), reversed: false };
  if (spell.reversible) return { spell, reversed: true };
  return refuse('not-reversible', `${spell.name} has no reverse. Leave out reversed.`);
}
