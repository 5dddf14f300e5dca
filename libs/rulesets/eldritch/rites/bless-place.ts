import {
  defineTimedCommand,
  field,
  idOf,
  oneOf,
  optional,
  Refusal,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { MOST_WITHIN } from '../places/cleansing/abatements.js';
import { ZONES } from '../places/place.js';
import { TO_CAST } from '../words/vocabulary.js';
import {
  beginRite,
  interruptRite,
  resolveRite,
  Rite,
  RITE_ACTS,
  RITE_ROLLS,
  riteOdds,
  RitePlan,
  RiteResult,
  siteOf,
} from './rite.js';

class Abating extends withFields(Rite, {
  zone: optional(field.word(ZONES), 'By default, the character’s own, or else the core'),
  within: optional(
    field.listOf(field.ref(Character), MOST_WITHIN),
    'Who else stands in the circle, if it is smaller than the zone',
  ),
}) {}

const Plan = Type.Object({ ...RitePlan.properties, zone: oneOf(ZONES), within: Type.Array(idOf(Character)) });

function abating(name: string, summary: string, spell: string) {
  return defineTimedCommand({
    name,
    summary,
    role: 'player',
    body: Abating,
    doing: 'working a rite over a place',
    needs: TO_CAST,
    alsoDoes: RITE_ACTS,
    rolls: RITE_ROLLS,
    plan: Plan,
    result: RiteResult,
    odds: riteOdds,

    begin(command, world) {
      const place = siteOf(command, world);
      if (place instanceof Refusal) return place;
      const { id, residence } = world.get(Character, command.character);
      const zone = command.zone ?? (residence?.place === place.id ? residence.zone : 'core');
      const within = [...new Set([id, ...(command.within ?? [])])];
      return beginRite(command, { spell }, { place: place.id, zone, within }, world);
    },

    resolve: resolveRite,
    interrupt: interruptRite,
  });
}

export const blessPlace = abating(
  'BlessPlace',
  'Works Bless on a sinkhole, to take a rank from it for an hour or to finish off its smashed altar.',
  'bless',
);

export const banePlace = abating(
  'BanePlace',
  'Works Bane on a pinnacle, to take a rank from it for an hour or to finish off its smashed altar.',
  'bane',
);
