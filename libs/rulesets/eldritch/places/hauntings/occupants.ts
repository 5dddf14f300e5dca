import {
  defineCommand,
  Field,
  field,
  invalidField,
  Optional,
  Refusal,
  refuse,
  type Fact,
} from '@leyline/kernel';
import { CreaturesDrivenOff } from '../cleansing/events.js';
import { Place } from '../place.js';
import { INCURSION_ROLLS, PLACE_ROLLS } from '../rolls.js';
import { changeSources } from '../sources.js';
import { PlaceView, placeView } from '../view.js';
import { ElementalsLeft, OccupancyChanged, UndeadDrivenOff } from './events.js';

const CREATURES = ['good', 'undead', 'elemental'] as const;

class DriveOffCreatures {
  @Field(field.ref(Place)) place!: string;
  @Field(field.word(CREATURES)) creatures!: (typeof CREATURES)[number];
  @Optional(field.whole(1, 1e9), 'Hit Dice of the good, or a count of the undead; by default, all')
  amount?: number;
}

function departure({ creatures, amount }: DriveOffCreatures, place: Place): Fact | Refusal {
  const elements = (place.elementals ?? []).map(({ element }) => element);
  const present = { good: place.creatures.amount, undead: place.undead ?? 0, elemental: elements.length }[
    creatures
  ];
  if (present === 0)
    return refuse('no-creatures', `${place.name} has no ${creatures} creatures to drive off.`);
  if (creatures === 'elemental') {
    return amount === undefined
      ? ElementalsLeft({ elements, drivenOff: true })
      : invalidField('amount', 'must be left out, because elementals go as a group');
  }
  const gone = amount ?? present;
  if (gone > present) return invalidField('amount', `must be at most ${present}`);
  const total = present - gone;
  return creatures === 'good'
    ? CreaturesDrivenOff({ hitDice: gone, total })
    : UndeadDrivenOff({ count: gone, total });
}

export const driveOffCreatures = defineCommand({
  name: 'DriveOffCreatures',
  summary: 'Slays or drives off a place’s good creatures, its risen undead or its elementals.',
  role: 'judge',
  body: DriveOffCreatures,
  rolls: PLACE_ROLLS,
  result: PlaceView,
  decide(command, world) {
    const event = departure(command, world.get(Place, command.place));
    return event instanceof Refusal
      ? event
      : placeView(changeSources(command.place, event, world), world.rules);
  },
});

class OccupyPlace {
  @Field(field.ref(Place)) place!: string;
  @Optional(field.flag, 'By default, true; false when they leave') occupied?: boolean;
}

export const occupyPlace = defineCommand({
  name: 'OccupyPlace',
  summary: 'Says whether creatures that have no sheet live in a place, and so keep elementals away.',
  role: 'judge',
  body: OccupyPlace,
  rolls: INCURSION_ROLLS,
  result: PlaceView,
  decide({ place: id, occupied = true }, world) {
    const place = world.get(Place, id);
    const isSo = (place.occupied ?? false) === occupied;
    return placeView(isSo ? place : changeSources(id, OccupancyChanged({ occupied }), world), world.rules);
  },
});
