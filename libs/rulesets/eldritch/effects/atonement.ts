import type { RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import { afflict } from '../conditions/afflict.js';
import { changeCorruption } from '../corruption/corruption.js';
import { liftWeakness } from '../corruption/remove-weakness.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { checkPenitent } from '../spells/penitence.js';
import { causeOf, secondsOf, type Casting } from './casting.js';
import { AlignmentRestored, Atoned } from './events.js';

export function beginAtonement(
  { purityPerPoint, relief }: DeedOf<'atone'>,
  id: string,
  casting: Casting,
): boolean {
  const { plan, world } = casting;
  const penitent = world.get(Character, id);
  if (checkPenitent(penitent)) return false;
  if (penitent.trueAlignment) {
    world.record(Character, id, AlignmentRestored({ alignment: penitent.trueAlignment }));
    return true;
  }
  const sought = {
    ...causeOf(casting),
    ...(plan.weakness === undefined ? { relief } : ({ relief: 'weakness', note: plan.weakness } as const)),
  };
  const duration = penitent.corruption * secondsOf(purityPerPoint, id, casting);
  if (duration === 0) completeAtonement(id, sought, world);
  else afflict(id, { condition: 'atoning', ...sought, endsWhen: ['corrupted'], duration }, world);
  return true;
}

/** One who has nothing of the kind that was sought to regain is given the other. */
export function completeAtonement(
  id: string,
  { relief, note, spell }: Pick<Effect, 'relief' | 'note' | 'spell'>,
  world: RuleContext,
): void {
  const { formerAlignment = null, weaknesses, abilities } = world.get(Character, id);
  const held = Object.keys(weaknesses).sort();
  const shed = held.find((weakness) => weakness === note) ?? held[0];
  const alignment = relief === 'weakness' && shed !== undefined ? null : formerAlignment;
  world.record(Character, id, Atoned({ alignment }));
  changeCorruption(id, -abilities.wis, { cause: 'spell', ...(spell !== undefined && { spell }) }, world);
  if (!alignment && shed !== undefined) liftWeakness(world.get(Character, id), shed, 'atonement', world);
}
