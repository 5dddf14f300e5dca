import { totalOf, type WorldRules } from '@leyline/kernel/public';
import { Effects, modifiersTo, ranksOf } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import type { Later } from '../characters/later.js';
import type { Thrown } from '../words/penalties.js';
import { WORDS, type Circumstance, type Trait } from '../words/vocabulary.js';
import { recordOf } from './condition.js';
import { ConditionChanged, ConditionEnded, ConditionGained, type Change, type Ending } from './events.js';
import { innate } from './innate.js';
import { NATURES } from './natures.js';

export const effects = new Effects<Character, Effect, Later, Ending, Change>({
  kind: Character,
  words: WORDS,
  conditions: NATURES,
  innate,
  began: (effect) => ConditionGained(recordOf(effect)),
  changed: (effect, change) =>
    ConditionChanged({
      ...recordOf(effect),
      change: change === 'stepped' ? 'outlasted' : change === 'drawn' ? 'absorbed' : change,
    }),
  ended: ({ number: id, condition: kind }, end) =>
    ConditionEnded({
      id,
      kind,
      ...(end.ending === 'used' ? { ending: 'broken', reason: 'used up' } : { ...end, ending: end.ending }),
    }),
});

/** How many ranks of a trait a character has, from the sheet and its effects together. */
function ranksOfTrait(character: Character, trait: Trait, rules: WorldRules): number {
  return ranksOf(effects.influencesOn(character, rules), trait);
}

export function is(character: Character, trait: Trait, rules: WorldRules): boolean {
  return ranksOfTrait(character, trait, rules) > 0;
}

/** The highest face of a d6 on which a casting or a rest fails. Of a character's effects, only the worst counts. */
export function failsIn6(character: Character, trait: 'garbling' | 'sleepless', rules: WorldRules): number {
  const borne = effects.influencesBorne(character);
  const worst = Math.max(0, ...borne.map((each) => ranksOf([each], trait)));
  return worst + ranksOf(innate(character, rules, borne), trait);
}

/** What hooks add to a throw, by source. Those of effects come as one, `conditions`. */
export function bonusesTo(
  character: Character,
  thrown: Thrown,
  circumstances: readonly string[],
  rules: WorldRules,
): Record<string, number> {
  const borne = effects.influencesBorne(character);
  const bonuses: Record<string, number> = { conditions: totalOf(modifiersTo(borne, thrown, circumstances)) };
  for (const { source, value } of modifiersTo(innate(character, rules, borne), thrown, circumstances))
    bonuses[source] = value;
  return bonuses;
}

/** The circumstances of a command that may say `sunlight`. */
export function inLight(sunlight: boolean | undefined): Circumstance[] {
  return sunlight ? ['sunlight'] : [];
}
