import { chanceOf, refuse, totalOf, type RuleContext } from '@leyline/kernel/public';
import { D20, diceFor, resultOfFace, throwAgainst, type Challenge } from '@leyline/mechanics';
import { challengeFor, makeThrow, ThrowMade } from '../effects/throws.js';
import { Character } from '../sheet/character.js';
import type { Deed, DeedOf } from '../spells/deeds.js';
import type { Casting } from './aim.js';
import { lay } from './lay.js';
import { canTouch, type DeedRule } from './rule.js';

/** The visitor's sheet, unless the Judge gives its Spirit or Leyline does not keep it. */
function visitorIn({ targets: [id], choices }: Casting, world: RuleContext): Character | undefined {
  const isRead = id !== undefined && choices.opposingSpirit === undefined && world.knows(Character, id);
  return isRead ? world.get(Character, id) : undefined;
}

function isBeyond(deed: Deed, casting: Casting, world: RuleContext): boolean {
  return casting.targets.some(
    (id) => world.knows(Character, id) && !canTouch(deed, world.get(Character, id), casting),
  );
}

function spiritOf(character: Character | undefined, bonus?: number): Challenge {
  return challengeFor(character, { ability: 'spirit', dc: 0, bonus });
}

function oppositionTo(casting: Casting, world: RuleContext): Challenge {
  const { opposingSpirit = 0, saveBonus = 0 } = casting.choices;
  return spiritOf(visitorIn(casting, world), opposingSpirit + saveBonus);
}

export const BANISH: DeedRule<DeedOf<'banish'>> = {
  takes: () => ['opposingSpirit'],
  check: (_, { spell, targets }) =>
    targets.length > 1
      ? refuse('too-many-targets', `${spell.name} is a contest with one. Name fewer targets.`)
      : undefined,
  chance(deed, casting, world) {
    if (isBeyond(deed, casting, world)) return 0;
    const edge =
      totalOf(spiritOf(world.get(Character, casting.caster)).modifiers) -
      totalOf(oppositionTo(casting, world).modifiers);
    return chanceOf([D20, D20], (magician, visitor) => magician + edge >= visitor);
  },
  find(deed, casting, world) {
    if (isBeyond(deed, casting, world)) return { banished: false };
    const { caster } = casting;
    const visitor = visitorIn(casting, world)?.id;
    const opposition = oppositionTo(casting, world);
    const { roll, total } = throwAgainst(opposition, diceFor(Character, visitor ?? caster, 'resist', world));
    const thrown = makeThrow(caster, 'banish', { ability: 'spirit', dc: total }, world);
    // The magician wins a tie.
    const reply = resultOfFace({ ...opposition, dc: thrown.total + 1 }, roll);
    if (visitor !== undefined) world.record(Character, visitor, ThrowMade({ ability: 'spirit', ...reply }));
    return { banished: thrown.passed };
  },
  apply: (_, { character }, worked, world) =>
    lay(character, { condition: 'banished', lasting: true, firm: true }, worked, world),
};
