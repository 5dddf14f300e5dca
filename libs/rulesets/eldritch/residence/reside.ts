import {
  defineCommand,
  field,
  idOf,
  nullable,
  optional,
  refuse,
  term,
  withFields,
  type Command,
  type CommandSignature,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { Place, ZONES } from '../places/place.js';
import { kindOf, type Source } from '../places/power.js';
import { Residence } from '../places/residents.js';
import { TO_MOVE } from '../words/vocabulary.js';
import { ResidenceBegan } from './events.js';
import { swayOver } from './exposure.js';
import { moveOut } from './residents.js';

class Reside extends withFields({
  character: field.actor,
  place: field.ref(Place),
  zone: optional(field.word(ZONES), 'By default, the core'),
}) {}

type Acts = CommandSignature<Reside>['alsoDoes'];

function entering(source: Source) {
  return ({ place }: Reside, world: RuleContext) => world.get(Place, place).core?.source === source;
}

/** To a player, a character who is in a hidden place is nowhere, so one who seems to be nowhere may be leaving too. */
function mayLeave({ character, place }: Reside, world: RuleContext): boolean {
  return world.get(Character, character).residence?.place !== place;
}

function residing(
  name: string,
  summary: string,
  acts: Acts,
  checkPlace?: (place: Place) => Refusal | undefined,
): Command {
  return defineCommand({
    name,
    summary,
    role: 'player',
    body: Reside,
    needs: TO_MOVE,
    alsoDoes: { ...acts, LeavePlace: mayLeave },
    result: Type.Object({
      ...Residence.properties,
      kind: nullable(term(), { description: 'Of that zone of the place' }),
    }),
    decide({ character: id, place: placeId, zone = 'core' }, world) {
      const place = world.get(Place, placeId);
      const refusal = checkPlace?.(place);
      if (refusal) return refusal;
      if (world.get(Character, id).residence?.place !== place.id) moveOut(id, world);
      const influence = swayOver(id, place, zone, world.rules);
      world.record(Character, id, ResidenceBegan({ place: place.id, zone, influence }));
      return { place: place.id, zone, kind: kindOf(place[zone], world.rules) };
    },
  });
}

function onlyA(what: 'sinkhole' | 'pinnacle', source: Source) {
  return ({ name, core }: Place) =>
    core?.source === source
      ? undefined
      : refuse(
          `not-a-${what}`,
          `${name} is not a ${what} now. One can reside there all the same.`,
        ).pointingTo('Reside');
}

export const reside = residing('Reside', 'Takes up residence in a place, and leaves the last.', {
  ResideInSinkhole: entering('chaos'),
  ResideInPinnacle: entering('law'),
});

export const resideInSinkhole = residing(
  'ResideInSinkhole',
  'As Reside, if the place is a sinkhole of evil now.',
  { Reside: true },
  onlyA('sinkhole', 'chaos'),
);

export const resideInPinnacle = residing(
  'ResideInPinnacle',
  'As Reside, if the place is a pinnacle of good now.',
  { Reside: true },
  onlyA('pinnacle', 'law'),
);

class LeavePlace extends withFields({ character: field.actor }) {}

export const leavePlace = defineCommand({
  name: 'LeavePlace',
  summary: 'Ends a residence. Any fraction of a point is kept.',
  role: 'player',
  body: LeavePlace,
  needs: TO_MOVE,
  result: Type.Object({ place: nullable(idOf(Place), { description: 'The place left' }) }),
  decide(command, world) {
    const character = world.get(Character, command.character);
    // Leaving nowhere is no refusal, which would let a player tell it from leaving a hidden place.
    moveOut(character.id, world);
    return { place: character.residence?.place ?? null };
  },
});
