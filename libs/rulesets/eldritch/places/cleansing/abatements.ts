import { earliest, rowWhere, TURN, type RuleContext, type Timer } from '@leyline/kernel/public';
import { AltarDestroyed } from '../events.js';
import { Place, type Abatement } from '../place.js';
import { ABATEMENTS } from '../tables.js';
import { AbatementsEnded, MOST_ABATEMENTS, PlaceAbated } from './events.js';

export const MOST_WITHIN = 20;

const ALTAR_OF = { chaos: 'chaotic', law: 'lawful' } as const;

/**
 * Lays `count` circles side by side, if the place has room. In the core, where the altars stand, it also finishes off
 * smashed ones. Says whether it did either.
 */
export function abate(
  id: string,
  laid: Omit<Abatement, 'area' | 'until'>,
  count: number,
  world: RuleContext,
): boolean {
  const { abatements = [], smashed = [], altars } = world.get(Place, id);
  const { diameter, turns } = rowWhere(world.rules.table(ABATEMENTS), ({ means }) => means === laid.means);
  const area = count * Math.round(Math.PI * (diameter / 2) ** 2);
  const alignment = ALTAR_OF[laid.against];
  const hasRoom = abatements.length < MOST_ABATEMENTS;
  const endsAltar = laid.zone === 'core' && smashed.includes(alignment);
  if (hasRoom) world.record(Place, id, PlaceAbated({ ...laid, area, until: world.now + turns * TURN }));
  if (endsAltar) world.record(Place, id, AltarDestroyed({ alignment, value: altars[alignment] }));
  return hasRoom || endsAltar;
}

export const abatementTimer: Timer<Place> = {
  kind: 'abatement',
  due: ({ abatements = [] }) => earliest(abatements.map(({ until }) => until)),
  fire({ id, abatements = [] }, world) {
    const count = abatements.filter(({ until }) => until <= world.now).length;
    world.record(Place, id, AbatementsEnded({ count }));
  },
};
