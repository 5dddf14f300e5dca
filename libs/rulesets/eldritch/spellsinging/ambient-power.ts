import {
  integerBetween,
  clamp,
  counted,
  DAY,
  defineEvent,
  defineTable,
  closedObject,
  kind,
  on,
  oneOf,
  oneRowEach,
  rowWhere,
  type Aggregate,
  type Entity,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { HANDBOOK_SRD } from '../book.js';
import { fromBlank } from '../from-blank.js';
import { Place } from '../places/place.js';
import { RANKS } from '../places/power.js';
import { coreArea } from '../places/zones.js';
import { Attunement } from './events.js';

/** A larger place counts as several, side by side. */
const SECTION_AREA = 10_000;
export const MOST_SECTIONS = 1000;

export const AMBIENT_POWER = defineTable({
  id: 'ambient-power',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({ rank: oneOf(RANKS), squareFeetPerPoint: integerBetween(1, 1e9) }),
  rows: [
    { rank: 'minor', squareFeetPerPoint: 2000 },
    { rank: 'major', squareFeetPerPoint: 1000 },
    { rank: 'supreme', squareFeetPerPoint: 200 },
  ],
  fault: oneRowEach('rank', RANKS),
});

export function sectionsIn(place: Place): number {
  return Math.min(Math.ceil(coreArea(place) / SECTION_AREA), MOST_SECTIONS);
}

export function pointsPerDay(place: Place, section: number, rules: WorldRules): number {
  const { core } = place;
  if (!core) return 0;
  const area = clamp(coreArea(place) - (section - 1) * SECTION_AREA, 0, SECTION_AREA);
  return Math.round(
    area / rowWhere(rules.table(AMBIENT_POWER), ({ rank }) => rank === core.rank).squareFeetPerPoint,
  );
}

/** What has been drawn today from one place, whose id it shares. Everyone reads a place's stream, but not this. */
interface Ambience extends Entity {
  readonly day: number;
  readonly drawn: Readonly<Record<number, number>>;
}

const Ambience = kind<Ambience>('ambience');

const PowerTapped = defineEvent(
  'PowerTapped',
  'A song drew on the ambient power of a place.',
  { ...Attunement.properties, points: Type.Integer() },
  {
    tell: ({ place, points }, words) =>
      `A song drew ${counted(points, 'spell point')} from ${words.name(Place, place)}.`,
  },
);

const dayOf = (time: number) => Math.floor(time / DAY);

/** The count starts again with each calendar day, which so needs no timer. */
function drawnOn(time: number, ambience: Ambience | undefined): Ambience['drawn'] {
  return ambience?.day === dayOf(time) ? ambience.drawn : {};
}

export const ambienceAggregate: Aggregate<Ambience> = {
  kind: Ambience,
  audience: { readers: 'judge' },
  reducers: fromBlank(
    (id): Ambience => ({ id, day: 0, drawn: {} }),
    [
      on(PowerTapped, (ambience: Ambience, { section, points }, time) => {
        const drawn = drawnOn(time, ambience);
        return {
          id: ambience.id,
          day: dayOf(time),
          drawn: { ...drawn, [section]: (drawn[section] ?? 0) + points },
        };
      }),
    ],
  ),
};

export function pointsLeftIn({ place, section }: Attunement, world: RuleContext): number {
  const drawn = drawnOn(world.now, world.find(Ambience, place))[section] ?? 0;
  return Math.max(0, pointsPerDay(world.get(Place, place), section, world.rules) - drawn);
}

export function tapPower(attunement: Attunement, points: number, world: RuleContext): void {
  world.record(Ambience, attunement.place, PowerTapped({ ...attunement, points }));
}
