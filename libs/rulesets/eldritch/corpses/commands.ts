import {
  checkInPlay,
  field,
  hinted,
  invalidField,
  optional,
  refuse,
  withFields,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { Character, isCaster } from '../characters/character.js';
import { isWalking } from '../conditions/cures.js';
import { checkAble } from '../conditions/fitness.js';
import { AtPlace, changingPlace } from '../places/changing.js';
import { DeadCremated } from '../places/cleansing/events.js';
import { layCorpses } from '../places/hauntings/bodies.js';
import { MOST_CORPSES, NAMELESS, ZONES, type Place } from '../places/place.js';
import { TO_WORK_MAGIC } from '../words/vocabulary.js';
import { isCorpse, liftBody, removeBodies } from './bodies.js';

class LeaveCorpse extends withFields(AtPlace, {
  name: optional(field.name, 'Whose it is'),
  character: optional(field.ref(Character), 'A dead character, who will not rise if restored to life'),
  count: optional(field.integer(1, MOST_CORPSES), 'By default, one'),
  zone: optional(field.word(ZONES), 'By default, the core'),
}) {}

function checkBody(
  body: Character,
  count: number,
  { corpses = [] }: Place,
  world: RuleContext,
): Refusal | undefined {
  if (count > 1) return invalidField('count', 'must be 1 for the corpse of a character');
  if (!isCorpse(body) || isWalking(body.id, world))
    return refuse('not-dead', `${body.name} is not dead, has risen, or left no body. Name no character.`);
  if (!corpses.some(({ character, resides }) => character === body.id && !resides)) return undefined;
  return refuse('already-exists', `The corpse of ${body.name} lies there already.`);
}

export const leaveCorpse = changingPlace({
  name: 'LeaveCorpse',
  summary: 'Leaves bodies unburned in a place. In a sinkhole, each may rise as undead.',
  presentation: {
    title: 'Leave corpses',
    topic: 'Places',
    keywords: 'bodies undead rise sinkhole',
    use: 'seldom',
    headlines: [['The bodies lie there', 'plain']],
    leads: ['corpses'],
  },
  body: LeaveCorpse,
  change({ character, name, count = 1, zone = 'core' }, place, world) {
    const body = character === undefined ? undefined : world.get(Character, character);
    const refusal = body && checkBody(body, count, place, world);
    if (refusal) return refusal;
    const { corpses = [] } = place;
    if (corpses.length + count > MOST_CORPSES) {
      return refuse(
        'too-many-corpses',
        `${place.name} can hold ${MOST_CORPSES} corpses. Remove some, or inter the dead.`,
      )
        .pointingTo('RemoveCorpses')
        .pointingTo('InterDead');
    }
    if (body) liftBody(body.id, world);
    const corpse = { name: name ?? body?.name ?? NAMELESS, zone, ...(character && { character }) };
    layCorpses(place.id, corpse, count, world);
    return undefined;
  },
});

class RemoveCorpses extends withFields(AtPlace, {
  corpses: hinted(optional(field.listOf(field.integer(1, 1e12), MOST_CORPSES, 1), 'By default, all'), {
    suggests: { from: 'place', list: 'corpses', key: 'id', label: ['name', 'character', 'zone'] },
    mustChoose: true,
  }),
  burned: hinted(optional(field.flag, 'They are burned, so no character among them can be raised'), {
    mustChoose: true,
  }),
}) {}

export const removeCorpses = changingPlace({
  name: 'RemoveCorpses',
  summary: 'Burns bodies or carries them off, so that they cannot rise.',
  presentation: {
    topic: 'Places',
    keywords: 'burn bodies undead',
    use: 'seldom',
    grave: true,
    startsFrom: { place: { corpses: true } },
    headlines: [['The bodies are gone', 'plain']],
    leads: ['corpses'],
  },
  body: RemoveCorpses,
  change({ place, corpses: named, burned = false }, { name, corpses = [] }, world) {
    const missing = named?.find((id) => !corpses.some((corpse) => corpse.id === id));
    if (corpses.length === 0 || missing !== undefined) {
      return refuse(
        'no-corpse',
        `${name} has no corpse${missing === undefined ? '' : ` ${missing}`}. Its sheet lists those that lie there.`,
      );
    }
    removeBodies(
      place,
      corpses.filter(({ id }) => named?.includes(id) ?? true),
      burned,
      world,
    );
    return undefined;
  },
});

class CremateDead extends withFields(AtPlace, {
  character: optional(field.ref(Character), 'A Lawful caster; by default, one who has no sheet'),
  count: hinted(
    optional(field.integer(1, 1e9), 'Of the interred. By default all of them, and every corpse as well'),
    { title: 'How many', mustChoose: true },
  ),
}) {}

function checkCremator(id: string, world: RuleContext): Refusal | undefined {
  const character = world.get(Character, id);
  if (character.alignment === 'lawful' && isCaster(character))
    return checkInPlay(character) ?? checkAble(id, TO_WORK_MAGIC, world);
  return refuse(
    'not-a-lawful-caster',
    `${character.name} is no Lawful caster, and only such a one lays the dead to rest.`,
  );
}

export const cremateDead = changingPlace({
  name: 'CremateDead',
  summary: 'Has a Lawful caster burn a place’s dead, who then cast no shadow.',
  presentation: {
    title: 'Cremate the dead',
    topic: 'Places',
    keywords: 'burn sinkhole cleanse',
    use: 'seldom',
    grave: true,
    headlines: [['The dead are burned', 'plain']],
    leads: ['kind', 'dead'],
  },
  body: CremateDead,
  change({ character: by, count: named }, { id, name, dead, corpses = [] }, world) {
    const refusal = by === undefined ? undefined : checkCremator(by, world);
    if (refusal) return refusal;
    if (dead.amount + corpses.length === 0) return refuse('no-dead', `${name} has no dead to cremate.`);
    const count = named ?? dead.amount;
    if (count > dead.amount)
      return invalidField('count', `must be at most ${dead.amount}, the number interred`);
    if (named === undefined && corpses.length > 0) removeBodies(id, corpses, true, world);
    return count > 0 ? DeadCremated({ count, total: dead.amount - count, ...(by && { by }) }) : undefined;
  },
});
