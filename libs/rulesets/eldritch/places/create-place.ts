import { defineCommand, Field, field, Optional, Refusal } from '@leyline/kernel';
import { PlaceCreated, PlaceRevealed } from './events.js';
import { Place } from './place.js';
import { RANKS, SOURCES, type Rank, type Source } from './power.js';
import { standingOf } from './sources.js';
import { PlaceView, placeView } from './view.js';

class Fiat {
  @Field(field.word(SOURCES)) source!: Source;
  @Field(field.word(RANKS)) rank!: Rank;
}

class CreatePlace {
  @Optional(field.id, 'By default, a free one made from the name') id?: string;
  @Field(field.name) name!: string;
  @Field(field.whole(1, 1e12), 'In square feet') area!: number;
  @Optional(field.nested(Fiat), 'The Judge’s word, which overrides every source') power?: Fiat;
  @Optional(field.flag, 'Unknown to players and spectators until revealed') hidden?: boolean;
}

export const createPlace = defineCommand({
  name: 'CreatePlace',
  summary: 'Puts a place on the map.',
  role: 'judge',
  body: CreatePlace,
  result: PlaceView,
  decide(command, world) {
    const id = world.newId(Place, command);
    if (id instanceof Refusal) return id;
    const { name, area, power, hidden = false } = command;
    const standing = standingOf(power ? { source: power.source, rank: power.rank } : null, world.rules);
    return placeView(world.record(Place, id, PlaceCreated({ name, area, hidden, ...standing })), world.rules);
  },
});

class RevealPlace {
  @Field(field.ref(Place)) place!: string;
}

export const revealPlace = defineCommand({
  name: 'RevealPlace',
  summary: 'Lets everyone know of a hidden place, and of its past.',
  role: 'judge',
  body: RevealPlace,
  result: PlaceView,
  decide(command, world) {
    const place = world.get(Place, command.place);
    return placeView(place.hidden ? world.record(Place, place.id, PlaceRevealed({})) : place, world.rules);
  },
});
