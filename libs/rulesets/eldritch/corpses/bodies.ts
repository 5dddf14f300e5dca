import type { Reaction, RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { conditionOf } from '../characters/effect.js';
import { afflict, destroyCorpse, NO_REMAINS } from '../conditions/afflict.js';
import { effects } from '../conditions/effects.js';
import { destroyRisen, layCorpses, placesHolding } from '../places/hauntings/bodies.js';
import { CorpsesRemoved } from '../places/hauntings/events.js';
import { MOST_CORPSES, NAMELESS, Place, ZONES, type Corpse, type Zone } from '../places/place.js';
import { residesIn } from '../places/residents.js';
import { unabatedPower } from '../places/zones.js';

/** Dead, with a body that is not yet walking. */
export function isCorpse(character: Character): boolean {
  const { remains } = conditionOf(character, 'dead') ?? NO_REMAINS;
  return remains !== 'none' && remains !== 'refleshed' && !conditionOf(character, 'risen');
}

/** Takes a character's corpse from wherever it lies. */
export function liftBody(
  character: string,
  world: RuleContext,
  which: (corpse: Corpse) => unknown = () => true,
): void {
  for (const { id, corpses = [] } of placesHolding(character, world)) {
    const ids = corpses.filter((each) => each.character === character && which(each)).map((each) => each.id);
    if (ids.length > 0) world.record(Place, id, CorpsesRemoved({ ids }));
  }
}

/** A character who is burned is past raising. */
export function removeBodies(
  place: string,
  corpses: readonly Corpse[],
  isBurning: boolean,
  world: RuleContext,
): void {
  world.record(Place, place, CorpsesRemoved({ ids: corpses.map(({ id }) => id) }));
  for (const id of isBurning ? corpses.flatMap(({ character }) => character ?? []) : []) {
    if (!world.get(Character, id).retired) destroyCorpse(id, world);
  }
}

const isSinkhole = (place: Place, zone: Zone) => unabatedPower(place, zone)?.source === 'chaos';

/** Everyone reads a place's corpses, and not who has died, so this one has no name. */
function lieInSinkhole({ id: character, residence }: Character, world: RuleContext): void {
  if (!residence) return;
  const place = world.get(Place, residence.place);
  const hasRoom = (place.corpses?.length ?? 0) < MOST_CORPSES;
  if (isSinkhole(place, residence.zone) && hasRoom && placesHolding(character, world).length === 0)
    layCorpses(place.id, { name: NAMELESS, zone: residence.zone, character, resides: true }, 1, world);
}

/** Those who died before the sinkhole came lie in it too. A forecast that follows a place follows its dead. */
export const findingBodies: Reaction<Place> = {
  react({ before, after }, world) {
    const fallen = ZONES.filter((zone) => isSinkhole(after, zone) && !isSinkhole(before, zone));
    if (fallen.length === 0) return;
    for (const resident of world.affected(Character, residesIn(after.id))) {
      if (isCorpse(resident) && fallen.some((zone) => zone === resident.residence?.zone))
        lieInSinkhole(resident, world);
    }
  },
};

function unmark(id: string, world: RuleContext): void {
  const mark = conditionOf(world.get(Character, id), 'risen');
  if (mark) effects.end(id, mark, { ending: 'broken', reason: 'destroyed' }, world);
}

/** Places follow the sheet: a resident's corpse lies where it is taken, until it lives again, walks or is destroyed. */
export const followingBodies: Reaction<Character> = {
  react({ before, after }, world) {
    const hasMoved =
      before.residence?.place !== after.residence?.place || before.residence?.zone !== after.residence?.zone;
    if (!hasMoved && before.effects === after.effects) return;
    const { id } = after;
    const wasDead = conditionOf(before, 'dead') !== undefined;
    const hasFallen = conditionOf(before, 'risen') && !conditionOf(after, 'risen');
    const isGone = wasDead && (conditionOf(after, 'dead') ?? NO_REMAINS).remains === 'none';
    if (hasFallen || isGone) destroyRisen(id, world);
    if (isGone) unmark(id, world);
    if (!isCorpse(after)) {
      if (isCorpse(before)) liftBody(id, world);
    } else if (hasMoved || !wasDead) {
      liftBody(id, world, ({ resides }) => resides);
      lieInSinkhole(world.get(Character, id), world);
    }
  },
};

/** The sheet follows the place: it bears `risen` for as long as the undead that its corpse became. */
export const markingTheRisen: Reaction<Place> = {
  react({ before: { risen: were = [] }, after: { risen: are = [] } }, world) {
    for (const id of [...were, ...are].filter((each) => were.includes(each) !== are.includes(each))) {
      if (world.get(Character, id).retired) continue;
      if (are.includes(id)) afflict(id, { condition: 'risen', cause: 'place' }, world);
      else unmark(id, world);
    }
  },
};
