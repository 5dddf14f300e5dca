import { defineCommand, Field, field, invalidField } from '@leyline/kernel';
import { CreaturesSettled, DeadInterred } from './events.js';
import { Place } from './place.js';
import { changeSources } from './sources.js';
import { PlaceView, placeView } from './view.js';
import { nextRollFor } from './yearly-roll.js';

const MOST = 1e9;

class InterDead {
  @Field(field.ref(Place)) place!: string;
  @Field(field.whole(1, MOST)) count!: number;
}

export const interDead = defineCommand({
  name: 'InterDead',
  summary: 'Adds to the dead of a place, who may shadow it with each year that passes.',
  role: 'judge',
  body: InterDead,
  result: PlaceView,
  decide({ place: id, count }, world) {
    const place = world.get(Place, id);
    const total = place.dead.amount + count;
    if (total > MOST) return invalidField('count', `would bring the dead above ${MOST}`);
    const nextRollAt = nextRollFor(place, 'dead', total, world);
    return placeView(changeSources(id, DeadInterred({ count, total, nextRollAt }), world), world.rules);
  },
});

class SettleCreatures {
  @Field(field.ref(Place)) place!: string;
  @Field(field.whole(1, MOST)) hitDice!: number;
}

export const settleCreatures = defineCommand({
  name: 'SettleCreatures',
  summary:
    'Adds to the powerful good creatures of a place, who may illuminate it with each year that passes.',
  role: 'judge',
  body: SettleCreatures,
  result: PlaceView,
  decide({ place: id, hitDice }, world) {
    const place = world.get(Place, id);
    const total = place.creatures.amount + hitDice;
    if (total > MOST) return invalidField('hitDice', `would bring the creatures above ${MOST} Hit Dice`);
    const nextRollAt = nextRollFor(place, 'creatures', total, world);
    return placeView(changeSources(id, CreaturesSettled({ hitDice, total, nextRollAt }), world), world.rules);
  },
});
