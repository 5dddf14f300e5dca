import { defineCommand, Field, field, invalidField, refuse } from '@leyline/kernel';
import { AltarSmashed } from './cleansing/events.js';
import { AltarDestroyed, AltarErected } from './events.js';
import { ALTAR_ALIGNMENTS, Place, type AltarAlignment } from './place.js';
import { CORPSE_ROLLS } from './rolls.js';
import { changeSources } from './sources.js';
import { PlaceView, placeView } from './view.js';

const LEAST_VALUE = 100;
const MOST_VALUE = 1e12;

class Altar {
  @Field(field.ref(Place)) place!: string;
  @Field(field.word(ALTAR_ALIGNMENTS)) alignment!: AltarAlignment;
}

class ErectAltar extends Altar {
  @Field(field.whole(LEAST_VALUE, MOST_VALUE), 'In gp; it reaches a square foot for each') value!: number;
}

export const erectAltar = defineCommand({
  name: 'ErectAltar',
  summary: 'Builds an altar, which shadows or illuminates at once. Altars of one alignment add up.',
  role: 'judge',
  body: ErectAltar,
  rolls: CORPSE_ROLLS,
  result: PlaceView,
  decide({ place, alignment, value }, world) {
    const total = world.get(Place, place).altars[alignment] + value;
    if (total > MOST_VALUE) return invalidField('value', `would bring these altars above ${MOST_VALUE} gp`);
    return placeView(changeSources(place, AltarErected({ alignment, value, total }), world), world.rules);
  },
});

export const destroyAltar = defineCommand({
  name: 'DestroyAltar',
  summary: 'Destroys a place’s altars of one alignment, and the power that came from them.',
  role: 'judge',
  body: Altar,
  rolls: CORPSE_ROLLS,
  result: PlaceView,
  decide({ place, alignment }, world) {
    const { name, altars } = world.get(Place, place);
    const value = altars[alignment];
    if (value === 0) return refuse('no-altar', `${name} has no ${alignment} altar to destroy.`);
    return placeView(changeSources(place, AltarDestroyed({ alignment, value }), world), world.rules);
  },
});

export const smashAltar = defineCommand({
  name: 'SmashAltar',
  summary:
    'Breaks a place’s altars of one alignment. Their power lasts until the remains are blessed or baned.',
  role: 'judge',
  body: Altar,
  result: PlaceView,
  decide({ place, alignment }, world) {
    const { name, altars, smashed = [] } = world.get(Place, place);
    if (altars[alignment] === 0 || smashed.includes(alignment)) {
      return refuse('no-altar', `${name} has no ${alignment} altar standing.`);
    }
    return placeView(world.record(Place, place, AltarSmashed({ alignment })), world.rules);
  },
});
