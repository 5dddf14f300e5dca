import type { RuleContext } from '@leyline/kernel/public';
import { diceFor, effectFrom } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import type { Cure, Effect } from '../characters/effect.js';
import type { Later } from '../characters/later.js';
import { proficiencyKey, ranksNamed } from '../characters/proficiencies.js';
import { afflict } from '../conditions/afflict.js';
import { effects } from '../conditions/effects.js';
import { afterEnding } from '../conditions/events.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { causeOf, secondsOf, spellSeconds, type Casting } from './casting.js';
import { bodyOf } from './shape.js';

type Lay = DeedOf<'lay'>;

export const DISPELLING = 'dispel-magic';

function cureOf({ curedBy: spells = [DISPELLING], cureNeeds }: Lay, level: number): Cure {
  if (cureNeeds === undefined) return { spells };
  if (cureNeeds === 'contest') return { spells, contested: true };
  return { spells, casterLevel: cureNeeds === 'higher-level' ? level + 1 : level };
}

/** A spell cast again takes the place of its last casting, so that its modifiers do not add up. */
export function endEarlier(deed: Pick<Lay, 'condition' | 'on'>, id: string, casting: Casting): boolean {
  const { condition = 'enchanted', on } = deed;
  const { spell, tally, world } = casting;
  const isFresh = (number: number) =>
    tally.laid.some((each) => each.bearer === id && each.number === number && each.deed.on === on);
  const earlier = effects
    .borneBy(id, world)
    .filter((held) => held.condition === condition && held.cause === 'spell' && held.spell === spell.id)
    .filter(({ number }) => !isFresh(number));
  for (const held of earlier) effects.end(id, held, { ending: 'broken', reason: 'cast again' }, world);
  return earlier.length > 0;
}

function borrowed({ plan: { proficiency }, subjects, world }: Casting): Pick<Effect, 'proficiency'> {
  if (proficiency === undefined) return {};
  const isKnown = subjects.slice(0, 1).some((id) => ranksNamed(world.get(Character, id), proficiency) > 0);
  return isKnown ? { proficiency: proficiencyKey(proficiency) } : {};
}

/** Ends the oldest of a condition, until the bearer has no more than its levels allow. */
function endExcess({ condition = 'enchanted', mostPerLevel }: Lay, id: string, world: RuleContext): void {
  if (mostPerLevel === undefined) return;
  const most = mostPerLevel * Math.max(1, world.get(Character, id).level);
  const alike = effects.borneBy(id, world).filter((held) => held.condition === condition);
  for (const held of alike.slice(0, -most))
    effects.end(id, held, { ending: 'broken', reason: 'one too many' }, world);
}

export const carriedReaction = afterEnding((_, { carries = [] }, world) => {
  for (const { bearer, number } of carries) {
    const { retired, effects: borne } = world.get(Character, bearer);
    const carried = borne?.find((held) => held.number === number);
    if (carried && !retired)
      effects.end(bearer, carried, { ending: 'broken', reason: 'it ended on its caster' }, world);
  }
});

export function lay(deed: Lay, id: string, casting: Casting): boolean {
  const {
    condition = 'enchanted',
    again = 'replaces',
    dismissible,
    sustained,
    lingers,
    onLapse,
    spellward,
  } = deed;
  const { caster, report, tally, world } = casting;
  const { level, option } = report;
  if (again !== 'adds' && endEarlier(deed, id, casting) && again === 'ends') return true;
  const roll = diceFor(Character, id, 'effect', world);
  const lasting = effectFrom<Later>(deed, { scale: report, roll, seconds: spellSeconds(casting) }, world);
  const isCarried = id !== caster && casting.deeds.some((each) => each.kind === 'lay' && each.carries);
  const { number } = afflict(
    id,
    {
      ...lasting,
      ...bodyOf(deed, casting),
      ...causeOf(casting),
      condition,
      level,
      cure: cureOf(deed, level),
      ...(option !== null && { note: option }),
      ...(deed.borrows && borrowed(casting)),
      ...(deed.carries && { carries: tally.laid.map(({ bearer, number }) => ({ bearer, number })) }),
      ...(dismissible && { dismissible }),
      ...(onLapse && { onLapse }),
      ...(spellward && { spellward, fullPool: lasting.pool }),
      ...(isCarried && { carriedBy: caster }),
      ...(sustained && { sustainedBy: caster }),
      ...(sustained && lingers && { lingers: secondsOf(lingers, id, casting) }),
    },
    world,
  );
  tally.laid.push({ deed, bearer: id, number });
  endExcess(deed, id, world);
  return true;
}
