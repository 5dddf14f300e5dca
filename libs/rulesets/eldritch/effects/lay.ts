import { diceFor, settled } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import type { Cure } from '../characters/effect.js';
import type { Later } from '../characters/later.js';
import { afflict } from '../conditions/afflict.js';
import { effects } from '../conditions/effects.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { causeOf, secondsOf, spellSeconds, type Casting } from './casting.js';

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

export function lay(deed: Lay, id: string, casting: Casting): boolean {
  const { condition = 'enchanted', again = 'replaces', dismissible, sustained, lingers } = deed;
  const { caster, report, tally, world } = casting;
  const { level, option } = report;
  if (again !== 'adds' && endEarlier(deed, id, casting) && again === 'ends') return true;
  const roll = diceFor(Character, id, 'effect', world);
  const { number } = afflict(
    id,
    {
      ...settled<Later>(deed, { scale: report, roll, seconds: spellSeconds(casting) }, world),
      ...causeOf(casting),
      condition,
      level,
      cure: cureOf(deed, level),
      ...(option !== null && { note: option }),
      ...(dismissible && { dismissible }),
      ...(sustained && { sustainedBy: caster }),
      ...(sustained && lingers && { lingers: secondsOf(lingers, id, casting) }),
    },
    world,
  );
  tally.laid.push({ deed, bearer: id, number });
  return true;
}
