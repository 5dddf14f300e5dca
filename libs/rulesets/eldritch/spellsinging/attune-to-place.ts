import {
  chance,
  defineTimedCommand,
  field,
  hinted,
  HOUR,
  idOf,
  invalidField,
  optional,
  quantity,
  rare,
  refuse,
  Warnings,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { sunlightPenalty } from '../conditions/summed-penalties.js';
import { Place } from '../places/place.js';
import { researchChances, researchThrow, rollResearch } from '../research/research-throw.js';
import { SUNLIGHT } from '../spells/aim.js';
import { Throw, THROW_DIE } from '../throws.js';
import { TO_WORK_MAGIC } from '../words/vocabulary.js';
import { MOST_SECTIONS, pointsPerDay, sectionsIn } from './ambient-power.js';
import { displaceRivals } from './attunement.js';
import { Attunement, AttunementAttempted, AttunementReport } from './events.js';
import { checkSinger, isInCoreOf } from './singer.js';

const DURATION = 8 * HOUR;

class AttuneToPlace extends withFields({
  character: field.actor,
  place: field.ref(Place),
  section: rare(
    optional(
      field.integer(1, MOST_SECTIONS),
      'Which 10,000 square feet of a larger place; by default, the first',
    ),
  ),
  sunlight: hinted(optional(field.flag, SUNLIGHT), { title: 'In sunlight', rare: true }),
}) {}

const Plan = Type.Object({ character: idOf(Character), ...Attunement.properties, sunlight: Type.Boolean() });
type Plan = Static<typeof Plan>;

const perDay = Type.Integer({ description: 'The spell points that the place gives each day, as it is now' });

function throwFor({ character, sunlight }: Plan, world: RuleContext): Throw {
  const singer = world.get(Character, character);
  return researchThrow(singer, { sunlight: sunlightPenalty(singer, sunlight, world.rules) }, world.rules);
}

function yieldOf({ place, section }: Plan, world: RuleContext): number {
  return pointsPerDay(world.get(Place, place), section, world.rules);
}

export const attuneToPlace = defineTimedCommand({
  name: 'AttuneToPlace',
  summary:
    'Attunes a spellsinger to the place of power where they reside, in eight hours and by a research throw.',
  presentation: {
    title: 'Attune to a place',
    topic: 'Places',
    keywords: 'spellsinger tap power',
    startsFrom: { character: { kind: 'spellsinger' }, place: { power: true } },
    headlines: [
      ['Attuned', 'good', { outcome: 'success' }],
      ['The attunement fails', 'warn'],
    ],
    leads: ['place', 'pointsPerDay'],
  },
  role: 'player',
  body: AttuneToPlace,
  doing: 'attuning to a place',
  needs: TO_WORK_MAGIC,
  rolls: { research: { title: 'Research throw', sides: THROW_DIE, count: 1 } },
  plan: Plan,
  result: Type.Object({ ...AttunementReport.properties, pointsPerDay: perDay }),
  odds: {
    schema: Type.Object({
      ...Throw.properties,
      success: chance('That the singer attunes', { tone: 'good', extreme: 'best' }),
      failure: chance('That the hours are lost', { tone: 'warn' }),
      pointsPerDay: perDay,
      duration: quantity('span'),
      warnings: Warnings,
    }),
    of(plan, world) {
      const points = yieldOf(plan, world);
      return {
        ...researchChances(throwFor(plan, world)),
        pointsPerDay: points,
        duration: DURATION,
        // The first is said to everyone, since an earlier attunement may be to a hidden place.
        warnings: [
          'Success ends any other attunement, of this singer or to this place.',
          ...(points === 0 ? ['The place is too small to give a spell point.'] : []),
        ],
      };
    },
  },

  begin({ character, place: id, section = 1, sunlight = false }, world) {
    const singer = world.get(Character, character);
    const untrained = checkSinger(singer);
    if (untrained) return untrained;
    const place = world.get(Place, id);
    const { name, attunement } = singer;
    if (!place.core) return refuse('not-a-place-of-power', `${place.name} has no power to attune to.`);
    if (section > sectionsIn(place))
      return invalidField('section', `must be at most ${sectionsIn(place)} for this place`);
    if (!isInCoreOf(id, singer))
      return refuse(
        'not-in-place',
        `${name} is not in the core of ${place.name}. Go there first.`,
      ).pointingTo('Reside');
    if (attunement?.place === id && attunement.section === section) {
      return refuse(
        'already-attuned',
        `${name} is attuned to ${place.name} already. Tap its power in a song.`,
      ).pointingTo('SingSpell');
    }
    return {
      participants: [character],
      duration: DURATION,
      plan: { character, place: id, section, sunlight },
    };
  },

  resolve(plan, world) {
    const { character, place, section } = plan;
    const thrown = rollResearch(character, throwFor(plan, world), world);
    const report: AttunementReport = { ...thrown, place, section, duration: DURATION };
    world.record(Character, character, AttunementAttempted(report));
    if (thrown.outcome === 'success') displaceRivals(character, { place, section }, world);
    return { ...report, pointsPerDay: yieldOf(plan, world) };
  },
});
