import { field, invalidField, Optional, range, Refusal, refuse, type Scene } from '@leyline/kernel';
import { Character, isCaster } from '../characters/character.js';
import { fitTo } from '../conditions/fitness.js';
import { AtPlace, changingPlace } from '../places/changing.js';
import { DeadCremated } from '../places/cleansing/events.js';
import { hasRisen } from '../places/hauntings/bodies.js';
import { CorpsesLeft, CorpsesRemoved } from '../places/hauntings/events.js';
import { MOST_CORPSES, Place, ZONES, type Zone } from '../places/place.js';
import { isCorpse } from './rising.js';

class LeaveCorpse extends AtPlace {
  @Optional(field.name, 'Whose it is') name?: string;
  @Optional(field.ref(Character), 'A dead character, who will not rise if restored to life')
  character?: string;
  @Optional(field.whole(1, MOST_CORPSES), 'By default, one') count?: number;
  @Optional(field.word(ZONES), 'By default, the core') zone?: Zone;
}

function checkBody(
  body: Character,
  count: number,
  { corpses = [] }: Place,
  world: Scene,
): Refusal | undefined {
  if (count > 1) return invalidField('count', 'must be 1 for the corpse of a character');
  if (!isCorpse(body) || hasRisen(body.id, world))
    return refuse('not-dead', `${body.name} is not dead, has risen, or left no body. Leave out character.`);
  if (!corpses.some(({ character }) => character === body.id)) return undefined;
  return refuse('already-exists', `The corpse of ${body.name} lies there already.`);
}

export const leaveCorpse = changingPlace({
  name: 'LeaveCorpse',
  summary: 'Leaves bodies unburned in a place. In a sinkhole, each may rise as undead.',
  body: LeaveCorpse,
  change({ character, name, count = 1, zone = 'core' }, place, world) {
    const body = character === undefined ? undefined : world.get(Character, character);
    const refusal = body && checkBody(body, count, place, world);
    if (refusal) return refusal;
    const { corpses = [], corpsesLeft = 0 } = place;
    if (corpses.length + count > MOST_CORPSES) {
      return refuse(
        'too-many-corpses',
        `${place.name} can hold ${MOST_CORPSES} corpses. Send RemoveCorpses, or InterDead.`,
      );
    }
    const corpse = { name: name ?? body?.name ?? 'nameless', zone, ...(character && { character }) };
    return CorpsesLeft({ corpses: range(1, count).map((each) => ({ id: corpsesLeft + each, ...corpse })) });
  },
});

class RemoveCorpses extends AtPlace {
  @Optional(field.listOf(field.whole(1, 1e12), MOST_CORPSES, 1), 'Their ids; by default, all')
  corpses?: number[];
}

export const removeCorpses = changingPlace({
  name: 'RemoveCorpses',
  summary: 'Burns bodies or carries them off, so that they cannot rise.',
  body: RemoveCorpses,
  change({ corpses: named }, { name, corpses = [] }) {
    const lying = corpses.map(({ id }) => id);
    const missing = named?.find((id) => !lying.includes(id));
    if (lying.length === 0 || missing !== undefined) {
      return refuse(
        'no-corpse',
        `${name} has no corpse${missing === undefined ? '' : ` ${missing}`}. Its view lists those that lie there.`,
      );
    }
    return CorpsesRemoved({ ids: lying.filter((id) => named?.includes(id) ?? true) });
  },
});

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

export const cremateDead = changingPlace({
  name: 'CremateDead',
  summary: 'Has a Lawful caster burn a place’s dead, who then cast no shadow.',
  body: CremateDead,
  change({ character: by, count: named }, { id, name, dead, corpses = [] }, world) {
    const refusal = by === undefined ? undefined : checkCremator(by, world);
    if (refusal) return refusal;
    if (dead.amount + corpses.length === 0) return refuse('no-dead', `${name} has no dead to cremate.`);
    const count = named ?? dead.amount;
    if (count > dead.amount)
      return invalidField('count', `must be at most ${dead.amount}, the number interred`);
    if (named === undefined && corpses.length > 0)
      world.record(Place, id, CorpsesRemoved({ ids: corpses.map((corpse) => corpse.id) }));
    return count > 0 ? DeadCremated({ count, total: dead.amount - count, ...(by && { by }) }) : undefined;
  },
});
