import type { RuleContext, Table, WorldRules } from '@leyline/kernel/public';
import { Value } from '@sinclair/typebox/value';
import { retakeChecks } from '../places/hauntings/incursions.js';
import { Place } from '../places/place.js';
import { PLACES_OF_POWER } from '../places/power.js';
import { INCURSIONS } from '../places/tables.js';
import { exposeResidents } from './residents.js';

const OF_POWER = 'of-power';

export function powerTags({ core, fringe }: Place): string[] {
  return (core ?? fringe) ? [OF_POWER] : [];
}

/** A resident's new period runs from now, with the fraction that the old one brought. Elementals are checked for anew. */
export function followAmendment(world: RuleContext, before: WorldRules): void {
  const placesIfAmended = (table: Table) =>
    Value.Equal(before.table(table), world.rules.table(table)) ? [] : world.affected(Place, OF_POWER);
  for (const place of placesIfAmended(PLACES_OF_POWER)) exposeResidents(place, world);
  for (const place of placesIfAmended(INCURSIONS)) retakeChecks(place, world);
}
