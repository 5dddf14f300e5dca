import {
  defineCommand,
  Field,
  field,
  invalidField,
  Optional,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { Character, isCaster } from '../../characters/character.js';
import { fitTo } from '../../conditions/fitness.js';
import { CorpsesRemoved } from '../hauntings/events.js';
import { Place } from '../place.js';
import { changeSources } from '../sources.js';
import { PlaceView, placeView } from '../view.js';
import { DeadCremated, ShrineErected, ShrinesDestroyed } from './events.js';

const MOST_VALUE = 1e12;

class AtPlace {
  @Field(field.ref(Place)) place!: string;
}

class CremateDead extends AtPlace {
  @Optional(field.ref(Character), 'A Lawful caster; by default, one who has no sheet') character?: string;
  @Optional(field.whole(1, 1e9), 'Of the interred. By default all of them, and every corpse as well')
  count?: number;
}

function checkCremator(id: string, world: Scene): Refusal | undefined {
  const character = fitTo('magic', id, world);
  if (character instanceof Refusal) return character;
  if (character.alignment === 'lawful' && isCaster(character)) return undefined;
  return refuse(
    'not-a-lawful-caster',
    `${character.name} is no Lawful caster, and only such a one lays the dead to rest.`,
  );
}

export const cremateDead = defineCommand({
  name: 'CremateDead',
  summary: 'Has a Lawful caster burn a place’s dead, who then cast no shadow.',
  role: 'judge',
  body: CremateDead,
  result: PlaceView,
  decide({ place: id, character: by, count: named }, world) {
    const { name, dead, corpses = [] } = world.get(Place, id);
    const refusal = by === undefined ? undefined : checkCremator(by, world);
    if (refusal) return refusal;
    if (dead.amount + corpses.length === 0) return refuse('no-dead', `${name} has no dead to cremate.`);
    const count = named ?? dead.amount;
    if (count > dead.amount)
      return invalidField('count', `must be at most ${dead.amount}, the number interred`);
    if (named === undefined && corpses.length > 0) {
      world.record(Place, id, CorpsesRemoved({ ids: corpses.map((corpse) => corpse.id) }));
    }
    if (count > 0)
      changeSources(id, DeadCremated({ count, total: dead.amount - count, ...(by && { by }) }), world);
    return placeView(world.get(Place, id), world.rules);
  },
});

class ErectShrine extends AtPlace {
  @Field(field.whole(1, MOST_VALUE), 'In gp') value!: number;
}

export const erectShrine = defineCommand({
  name: 'ErectShrine',
  summary:
    'Builds a Lawful shrine. Shrines worth 5 gp for each of the dead end their shadow, and prevent it.',
  role: 'judge',
  body: ErectShrine,
  result: PlaceView,
  decide({ place, value }, world) {
    const total = (world.get(Place, place).shrines ?? 0) + value;
    if (total > MOST_VALUE) return invalidField('value', `would bring the shrines above ${MOST_VALUE} gp`);
    return placeView(changeSources(place, ShrineErected({ value, total }), world), world.rules);
  },
});

export const destroyShrines = defineCommand({
  name: 'DestroyShrines',
  summary: 'Destroys a place’s shrines, so that its dead may shadow it again.',
  role: 'judge',
  body: AtPlace,
  result: PlaceView,
  decide({ place }, world) {
    const { name, shrines: value = 0 } = world.get(Place, place);
    if (value === 0) return refuse('no-shrine', `${name} has no shrine to destroy.`);
    return placeView(changeSources(place, ShrinesDestroyed({ value }), world), world.rules);
  },
});
