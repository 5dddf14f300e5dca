import {
  bandFor,
  defineCommand,
  field,
  invalidField,
  NameAndId,
  optional,
  Refusal,
  rowWhere,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { AtPlace, changingPlace } from './changing.js';
import { PlaceCreated, PowerDecreed } from './events.js';
import { reviewIncursions } from './hauntings/incursions.js';
import { MOST_AREA, Place } from './place.js';
import { RANKS, SOURCES } from './power.js';
import { standingOf } from './sources.js';
import { PLACE_ROLLS, PLACE_SIZES, SIZE_DIE, SIZES } from './tables.js';
import { PlaceView, placeView } from './view.js';

class Fiat extends withFields({
  source: field.word(SOURCES),
  rank: field.word(RANKS),
}) {}

const ROLLED_SIZES = ['random', ...SIZES] as const;
type RolledSize = (typeof ROLLED_SIZES)[number];

class CreatePlace extends withFields(NameAndId, {
  area: optional(field.integer(1, MOST_AREA, 'square feet'), 'In square feet. Give this or size'),
  size: optional(field.word(ROLLED_SIZES), 'Rolls the area'),
  power: optional(field.nested(Fiat), 'The Judge’s word. Law or Chaos overrides every source'),
  hidden: optional(field.flag, 'Unknown to players and spectators until revealed'),
}) {}

function rollArea(id: string, size: RolledSize, world: RuleContext): number {
  const sizes = world.rules.table(PLACE_SIZES);
  const { squareFeetPerPip } =
    size === 'random'
      ? bandFor(sizes, world.roll(Place, id, 'size', SIZE_DIE))
      : rowWhere(sizes, (row) => row.size === size);
  return world.rollTotal(Place, id, 'area', 3, SIZE_DIE) * squareFeetPerPip;
}

function decreed(power: Fiat | undefined, world: RuleContext) {
  return standingOf(power ? { source: power.source, rank: power.rank } : null, world.rules);
}

export const createPlace = defineCommand({
  name: 'CreatePlace',
  summary: 'Puts a place on the map.',
  presentation: {
    title: 'New place',
    topic: 'Places',
    keywords: 'create add map sinkhole pinnacle location',
    headlines: [['The place is on the map', 'good']],
  },
  role: 'judge',
  body: CreatePlace,
  rolls: {
    size: { title: 'Size', sides: SIZE_DIE, count: 1 },
    area: { title: 'Area', sides: SIZE_DIE, count: 3 },
    ...PLACE_ROLLS,
  },
  result: PlaceView,
  decide(command, world) {
    const { name, size, power, hidden = false } = command;
    const extent = command.area ?? size;
    if (extent === undefined)
      return invalidField('area', 'is required, in square feet, unless a size is given to roll');
    if (size && extent !== size) return invalidField('size', 'must be left out, because an area is given');
    const id = world.newId(Place, command);
    if (id instanceof Refusal) return id;
    const area = typeof extent === 'number' ? extent : rollArea(id, extent, world);
    world.record(Place, id, PlaceCreated({ name, area, hidden, ...decreed(power, world) }));
    reviewIncursions(id, world);
    return placeView(world.get(Place, id), world.rules);
  },
});

class DecreePower extends withFields(AtPlace, {
  power: optional(field.nested(Fiat), 'Without one, the place is left to its own sources'),
  reason: field.prose,
}) {}

export const decreePower = changingPlace({
  name: 'DecreePower',
  summary:
    'Sets or lifts the Judge’s word on a place’s power, as for the ritual that forsakes or cleanses it.',
  presentation: {
    title: 'Decree a place’s power',
    topic: 'Places',
    keywords: 'sinkhole pinnacle forsaken cleanse elemental rank',
    headlines: [['It is decreed', 'plain']],
    leads: ['kind', 'power'],
  },
  body: DecreePower,
  change: ({ power, reason }, _, world) => PowerDecreed({ ...decreed(power, world), reason }),
});
