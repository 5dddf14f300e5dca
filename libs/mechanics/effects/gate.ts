import {
  memoized,
  ownValue,
  refuse,
  spanInWords,
  type ActRequirements,
  type Gate,
  type Kind,
  type Participant,
  type WorldRules,
} from '@leyline/kernel/public';
import type { HookOf, Vocabulary } from './hooks.js';
import { hooksOf, type Influence } from './influences.js';

/** As much of a ruleset's `Effects` as asking takes. */
export interface Influenced<Character extends Participant> {
  readonly kind: Kind<Character>;
  readonly words: Vocabulary;
  influencesOn(character: Character, rules: WorldRules): Influence[];
}

function inTheWay(bars: readonly [HookOf<'bar'>, Influence][], { needs, byJudge }: ActRequirements) {
  return bars.filter(
    ([bar]) => !(byJudge && bar.unlessJudge) && bar.needs.some((need) => needs.includes(need)),
  );
}

export function barsTo(influences: readonly Influence[], demand: ActRequirements) {
  return inTheWay(hooksOf(influences, 'bar'), demand);
}

/** A ruleset's gate. It refuses with the gravest of the bars in the way. */
export function gateOf<Character extends Participant>(effects: Influenced<Character>): Gate {
  const { refusals, remedies = {} } = effects.words;
  const codes = Object.keys(refusals);
  // A command asks more than once, and many leave the sheet as it was.
  const barsUnder = memoized((rules: WorldRules) =>
    memoized((character: Character) => hooksOf(effects.influencesOn(character, rules), 'bar')),
  );
  return (id, demand, world) => {
    const character = world.get(effects.kind, id);
    const [gravest] = inTheWay(barsUnder(world.rules)(character), demand).sort(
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
