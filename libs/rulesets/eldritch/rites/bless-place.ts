import {
  defineTimedCommand,
  field,
  idOf,
  oneOf,
  optional,
  rare,
  Refusal,
  withFields,
  type CommandSignature,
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
  within: rare(
    optional(
      field.listOf(field.ref(Character), MOST_WITHIN),
      'Who else stands in the circle, if it is smaller than the zone',
    ),
  ),
}) {}

const Plan = Type.Object({ ...RitePlan.properties, zone: oneOf(ZONES), within: Type.Array(idOf(Character)) });

function abating(named: Pick<CommandSignature, 'name' | 'summary' | 'presentation'>, spell: string) {
  return defineTimedCommand({
    ...named,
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
  {
    name: 'BlessPlace',
    summary:
      'Works Bless on a sinkhole, to take a rank from it for an hour or to finish off its smashed altar.',
    presentation: {
      title: 'Bless a place',
      topic: 'Places',
      keywords: 'sinkhole cleanse altar',
      startsFrom: { character: {}, place: {} },
      headlines: [
        ['The blessing takes hold', 'good', { outcome: 'success' }],
        ['The blessing is botched', 'bad', { outcome: 'botch' }],
        ['The blessing fails', 'warn'],
      ],
      leads: ['place'],
    },
  },
  'bless',
);

export const banePlace = abating(
  {
    name: 'BanePlace',
    summary:
      'Works Bane on a pinnacle, to take a rank from it for an hour or to finish off its smashed altar.',
    presentation: {
      title: 'Bane a place',
      topic: 'Places',
      keywords: 'pinnacle defile altar',
      use: 'seldom',
      startsFrom: { character: {}, place: {} },
      headlines: [
        ['The bane takes hold', 'good', { outcome: 'success' }],
        ['The bane is botched', 'bad', { outcome: 'botch' }],
        ['The bane fails', 'warn'],
      ],
      leads: ['place'],
    },
  },
  'bane',
);
