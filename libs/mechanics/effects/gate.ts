import {
  ownValue,
  refuse,
  spanInWords,
  type ActRequirements,
  type Gate,
  type Kind,
  type Participant,
  type WorldRules,
} from '@leyline/kernel/public';
import type { Vocabulary } from './hooks.js';
import { hooksOf, type Influence } from './influences.js';

/** As much of a ruleset's `Effects` as asking takes. */
export interface Influenced<Character extends Participant> {
  readonly kind: Kind<Character>;
  readonly words: Vocabulary;
  influencesOn(character: Character, rules: WorldRules): Influence[];
}

export function barsTo(influences: readonly Influence[], { needs, byJudge }: ActRequirements) {
  return hooksOf(influences, 'bar').filter(
    ([bar]) => !(byJudge && bar.unlessJudge) && bar.needs.some((need) => needs.includes(need)),
  );
}

/** A ruleset's gate. It refuses with the gravest of the bars in the way. */
export function gateOf<Character extends Participant>(effects: Influenced<Character>): Gate {
  const { refusals, remedies = {} } = effects.words;
  const codes = Object.keys(refusals);
  return (id, demand, world) => {
    const character = world.get(effects.kind, id);
    const [gravest] = barsTo(effects.influencesOn(character, world.rules), demand).sort(
      ([one], [other]) => codes.indexOf(one.code) - codes.indexOf(other.code),
    );
    if (!gravest) return undefined;
    const [{ code }, { source, told = `under ${source}`, until }] = gravest;
    const left =
      until && until > world.now
        ? ` for another ${spanInWords(until - world.now, world.rules.calendar)}`
        : '';
    const refusal = refuse(
      code,
      `${character.name} is ${told}${left}. ${ownValue(refusals, code) ?? ''}`.trim(),
    );
    const remedy = ownValue(remedies, code);
    return remedy === undefined ? refusal : refusal.pointingTo(remedy, { character: id });
  };
}
