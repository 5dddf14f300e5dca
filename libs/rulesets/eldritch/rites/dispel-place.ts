import {
  defineTimedCommand,
  field,
  hinted,
  oneOf,
  optional,
  Refusal,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { DISPELLABLE, isEvil, sourceToDispel, WHICH_SOURCE } from '../places/cleansing/dispelling.js';
import { Spell } from '../spells/spell.js';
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

class DispelPlace extends withFields(Rite, {
  source: hinted(optional(field.word(DISPELLABLE), WHICH_SOURCE), { mustChoose: true }),
}) {}

export const dispelPlace = defineTimedCommand({
  name: 'DispelPlace',
  summary: 'Works Dispel Evil or Dispel Good on a place, to destroy an altar or to lift a shadow or a light.',
  presentation: {
    title: 'Dispel a place’s power',
    topic: 'Places',
    keywords: 'evil good sinkhole pinnacle cleanse altar',
    use: 'seldom',
    startsFrom: { character: {}, place: { power: true } },
    headlines: [
      ['The dispelling works', 'good', { outcome: 'success' }],
      ['The dispelling is botched', 'bad', { outcome: 'botch' }],
      ['The dispelling fails', 'warn'],
    ],
    leads: ['place'],
  },
  role: 'player',
  body: DispelPlace,
  doing: 'dispelling a place',
  needs: TO_CAST,
  alsoDoes: RITE_ACTS,
  rolls: RITE_ROLLS,
  plan: Type.Object({ ...RitePlan.properties, source: oneOf(DISPELLABLE) }),
  result: RiteResult,
  odds: riteOdds,

  begin(command, world) {
    const place = siteOf(command, world);
    if (place instanceof Refusal) return place;
    const source = sourceToDispel(place, command.source ? [command.source] : DISPELLABLE);
    if (source instanceof Refusal) return source;
    // The list has no Dispel Good, so it is the reverse of Dispel Evil unless the world has defined it.
    const dispelGood = isEvil(source) ? undefined : world.named(Spell, 'Dispel Good');
    const spell = dispelGood ? { spell: dispelGood.id } : { spell: 'dispel-evil', reversed: !isEvil(source) };
    return beginRite(command, spell, { place: place.id, source }, world);
  },
  resolve: resolveRite,
  interrupt: interruptRite,
});
