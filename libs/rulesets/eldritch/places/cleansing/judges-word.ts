import { defineCommand, Field, field, invalidField, Optional, Refusal } from '@leyline/kernel';
import { Character } from '../../characters/character.js';
import { Place, ZONES, type Zone } from '../place.js';
import { PLACE_ROLLS } from '../rolls.js';
import { PlaceView, placeView } from '../view.js';
import { abate, MOST_WITHIN } from './abatements.js';
import {
  dispel,
  DISPELLABLE,
  EVIL_SOURCES,
  GOOD_SOURCES,
  sourceToDispel,
  WHICH_SOURCE,
  type Dispellable,
} from './dispelling.js';

class Circle {
  @Field(field.ref(Place)) place!: string;
  @Optional(field.word(ZONES), 'By default, the core') zone?: Zone;
  @Optional(
    field.listOf(field.ref(Character), MOST_WITHIN),
    'Who stands in the circle, if it is smaller than the zone',
  )
  within?: string[];
}

const WATERS = ['holy', 'unholy'] as const;

class SprinkleWater extends Circle {
  @Field(field.word(WATERS)) water!: (typeof WATERS)[number];
  @Optional(field.whole(1, 10_000), 'By default, one') vials?: number;
}

export const sprinkleWater = defineCommand({
  name: 'SprinkleWater',
  summary: 'Pours holy or unholy water: each vial is a blessing or a bane ten feet across.',
  role: 'judge',
  body: SprinkleWater,
  rolls: PLACE_ROLLS,
  result: PlaceView,
  decide({ place, water, vials = 1, zone = 'core', within = [] }, world) {
    abate(place, { against: water === 'holy' ? 'chaos' : 'law', means: 'water', zone, within }, vials, world);
    return placeView(world.get(Place, place), world.rules);
  },
});

const SPELLS = ['bless', 'bane', 'dispel-evil', 'dispel-good'] as const;

class DeclareSpellOnPlace extends Circle {
  @Field(field.word(SPELLS)) spell!: (typeof SPELLS)[number];
  @Optional(field.word(DISPELLABLE), WHICH_SOURCE) source?: Dispellable;
}

export const declareSpellOnPlace = defineCommand({
  name: 'DeclareSpellOnPlace',
  summary:
    'Says that Bless, Bane or a dispelling worked on a place, from an item or a caster who has no sheet.',
  role: 'judge',
  body: DeclareSpellOnPlace,
  rolls: PLACE_ROLLS,
  result: PlaceView,
  decide({ place, spell, source: named, zone = 'core', within = [] }, world) {
    const ends: readonly Dispellable[] = {
      bless: [],
      bane: [],
      'dispel-evil': EVIL_SOURCES,
      'dispel-good': GOOD_SOURCES,
    }[spell];
    if (named && !ends.includes(named)) return invalidField('source', `is not one that ${spell} ends`);
    if (spell === 'bless' || spell === 'bane') {
      abate(place, { against: spell === 'bless' ? 'chaos' : 'law', means: 'spell', zone, within }, 1, world);
    } else {
      const source = sourceToDispel(world.get(Place, place), named ? [named] : ends);
      if (source instanceof Refusal) return source;
      dispel(place, source, world);
    }
    return placeView(world.get(Place, place), world.rules);
  },
});
