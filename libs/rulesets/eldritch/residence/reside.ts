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
  type Refusal,
  type RuleContext,
  type CommandSignature,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { Place, ZONES } from '../places/place.js';
import { kindOf, type Source } from '../places/power.js';
import { Residence } from '../places/residents.js';
import { PLACE_ROLLS } from '../places/tables.js';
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
  named: Pick<CommandSignature, 'name' | 'summary' | 'presentation'>,
  acts: Acts,
  checkPlace?: (place: Place) => Refusal | undefined,
): Command {
  return defineCommand({
    ...named,
    role: 'player',
    body: Reside,
    needs: TO_MOVE,
    rolls: PLACE_ROLLS,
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

export const reside = residing(
  {
    name: 'Reside',
    summary: 'Takes up residence in a place, and leaves the last.',
    presentation: {
      title: 'Take up residence',
      topic: 'Places',
      keywords: 'reside move live stay enter travel sinkhole pinnacle',
      use: 'often',
      headlines: [['In residence', 'plain']],
      leads: ['place', 'kind'],
    },
  },
  {
    ResideInSinkhole: entering('chaos'),
    ResideInPinnacle: entering('law'),
  },
);

export const resideInSinkhole = residing(
  {
    name: 'ResideInSinkhole',
    summary: 'Takes up residence, if the place is a sinkhole of evil now.',
    presentation: {
      title: 'Reside in a sinkhole',
      topic: 'Places',
      keywords: 'move live evil',
      use: 'seldom',
      startsFrom: { place: { 'power.source': 'chaos' } },
      headlines: [['In residence', 'warn']],
      leads: ['place', 'kind'],
    },
  },
  { Reside: true },
  onlyA('sinkhole', 'chaos'),
);

export const resideInPinnacle = residing(
  {
    name: 'ResideInPinnacle',
    summary: 'Takes up residence, if the place is a pinnacle of good now.',
    presentation: {
      title: 'Reside in a pinnacle',
      topic: 'Places',
      keywords: 'move live good',
      use: 'seldom',
      startsFrom: { place: { 'power.source': 'law' } },
      headlines: [['In residence', 'plain']],
      leads: ['place', 'kind'],
    },
  },
  { Reside: true },
  onlyA('pinnacle', 'law'),
);

class LeavePlace extends withFields({ character: field.actor }) {}

export const leavePlace = defineCommand({
  name: 'LeavePlace',
  summary: 'Ends a residence. Any fraction of a point is kept.',
  presentation: {
    title: 'Leave the place',
    topic: 'Places',
    keywords: 'depart move residence sinkhole',
    startsFrom: { character: { residence: true } },
    headlines: [['The place is left', 'plain']],
  },
  role: 'player',
  body: LeavePlace,
  needs: TO_MOVE,
  rolls: PLACE_ROLLS,
  result: Type.Object({ place: nullable(idOf(Place), { description: 'The place left' }) }),
  decide(command, world) {
    const character = world.get(Character, command.character);
    // Leaving nowhere is no refusal, which would let a player tell it from leaving a hidden place.
    moveOut(character.id, world);
    return { place: character.residence?.place ?? null };
  },
});
