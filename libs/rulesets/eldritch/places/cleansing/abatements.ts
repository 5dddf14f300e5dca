import { rowWhere, TURN, type Scene, type Timer } from '@leyline/kernel';
import { AltarDestroyed } from '../events.js';
import { Place, type Abatement } from '../place.js';
import { soonest } from '../soonest.js';
import { changeSources } from '../sources.js';
import { ABATEMENTS } from '../tables.js';
import { AbatementsEnded, PlaceAbated } from './events.js';

export const MOST_WITHIN = 20;

const ALTAR_OF = { chaos: 'chaotic', law: 'lawful' } as const;

/** Lays `count` circles side by side. In the core, where the altars stand, it also finishes off smashed ones. */
export function abate(
  id: string,
  laid: Omit<Abatement, 'area' | 'until'>,
  count: number,
  world: Scene,
): void {
  const { diameter, turns } = rowWhere(world.rules.table(ABATEMENTS), ({ means }) => means === laid.means);
  const area = count * Math.round(Math.PI * (diameter / 2) ** 2);
  const { smashed, altars } = changeSources(
    id,
    PlaceAbated({ ...laid, area, until: world.now + turns * TURN }),
    world,
  );
  const alignment = ALTAR_OF[laid.against];
  if (laid.zone === 'core' && smashed?.includes(alignment)) {
    changeSources(id, AltarDestroyed({ alignment, value: altars[alignment] }), world);
  }
}

export const abatementTimer: Timer<Place> = {
  kind: 'abatement',
  due: ({ abatements = [] }) => soonest(abatements.map(({ until }) => until)),
  fire({ id, abatements = [] }, world) {
    const count = abatements.filter(({ until }) => until <= world.now).length;
    changeSources(id, AbatementsEnded({ count }), world);
  },
};
