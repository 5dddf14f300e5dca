import {
  defineCommand,
  Field,
  field,
  invalidField,
  Optional,
  range,
  refuse,
  type Refusal,
  type Scene,
} from '@leyline/kernel';
import { Character } from '../../characters/character.js';
import { Place, ZONES, type Zone } from '../place.js';
import { CORPSE_ROLLS } from '../rolls.js';
import { changeSources } from '../sources.js';
import { PlaceView, placeView } from '../view.js';
import { isCorpse } from './corpses.js';
import { CorpsesLeft, CorpsesRemoved } from './events.js';

const MOST_CORPSES = 200;

class LeaveCorpse {
  @Field(field.ref(Place)) place!: string;
  @Optional(field.name, 'Whose it is') name?: string;
  @Optional(field.ref(Character), 'A dead character, who will not rise if restored to life')
  character?: string;
  @Optional(field.whole(1, MOST_CORPSES), 'By default, one') count?: number;
  @Optional(field.word(ZONES), 'By default, the core') zone?: Zone;
}

function checkBody(id: string, count: number, { corpses = [] }: Place, world: Scene): Refusal | undefined {
  const character = world.get(Character, id);
  if (count > 1) return invalidField('count', 'must be 1 for the corpse of a character');
  if (!isCorpse(character))
    return refuse('not-dead', `${character.name} is not dead, or left no body. Leave out character.`);
  if (!corpses.some((corpse) => corpse.character === id)) return undefined;
  return refuse('already-exists', `The corpse of ${character.name} lies there already.`);
}

export const leaveCorpse = defineCommand({
  name: 'LeaveCorpse',
  summary: 'Leaves bodies unburned in a place. In a sinkhole, each may rise as undead.',
  role: 'judge',
  body: LeaveCorpse,
  rolls: CORPSE_ROLLS,
  result: PlaceView,
  decide({ place: id, character, count = 1, zone = 'core', ...command }, world) {
    const place = world.get(Place, id);
    const { corpses: lying = [], corpsesLeft = 0 } = place;
    const refusal = character === undefined ? undefined : checkBody(character, count, place, world);
    if (refusal) return refusal;
    if (lying.length + count > MOST_CORPSES) {
      return refuse(
        'too-many-corpses',
        `${place.name} can hold ${MOST_CORPSES} corpses. Send RemoveCorpses, or InterDead.`,
      );
    }
    const name =
      command.name ?? (character === undefined ? 'nameless' : world.get(Character, character).name);
    const corpses = range(corpsesLeft + 1, corpsesLeft + count).map((number) => ({
      id: number,
      name,
      zone,
      ...(character && { character }),
    }));
    return placeView(changeSources(id, CorpsesLeft({ corpses }), world), world.rules);
  },
});

class RemoveCorpses {
  @Field(field.ref(Place)) place!: string;
  @Optional(field.listOf(field.whole(1, 1e12), MOST_CORPSES, 1), 'Their ids; by default, all')
  corpses?: number[];
}

export const removeCorpses = defineCommand({
  name: 'RemoveCorpses',
  summary: 'Burns bodies or carries them off, so that they cannot rise.',
  role: 'judge',
  body: RemoveCorpses,
  result: PlaceView,
  decide({ place: id, corpses: named }, world) {
    const { name, corpses = [] } = world.get(Place, id);
    const lying = corpses.map((corpse) => corpse.id);
    const missing = named?.find((corpse) => !lying.includes(corpse));
    if (lying.length === 0 || missing !== undefined) {
      return refuse(
        'no-corpse',
        `${name} has no corpse${missing === undefined ? '' : ` ${missing}`}. Its view lists those that lie there.`,
      );
    }
    const ids = lying.filter((corpse) => named?.includes(corpse) ?? true);
    return placeView(world.record(Place, id, CorpsesRemoved({ ids })), world.rules);
  },
});
