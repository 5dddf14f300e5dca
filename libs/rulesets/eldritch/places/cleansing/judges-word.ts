import {
  AnyCharacter,
  field,
  hinted,
  invalidField,
  optional,
  rare,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { AtPlace, changingPlace } from '../changing.js';
import { ZONES, type Abatement } from '../place.js';
import { abate, MOST_WITHIN } from './abatements.js';
import {
  DISPELLABLE,
  endOf,
  EVIL_SOURCES,
  GOOD_SOURCES,
  sourceToDispel,
  WHICH_SOURCE,
  type Dispellable,
} from './dispelling.js';
import { MOST_ABATEMENTS } from './events.js';

class Circle extends withFields(AtPlace, {
  zone: optional(field.word(ZONES), 'By default, the core'),
  within: rare(
    optional(
      field.listOf(field.ref(AnyCharacter), MOST_WITHIN),
      'Who stands in the circle, if it is smaller than the zone',
    ),
  ),
}) {}

function layCircles(
  { place, zone = 'core', within = [] }: Readonly<Circle>,
  laid: Pick<Abatement, 'against' | 'means'>,
  count: number,
  world: RuleContext,
): Refusal | undefined {
  if (abate(place, { ...laid, zone, within }, count, world)) return undefined;
  return refuse(
    'too-many-abatements',
    `A place holds ${MOST_ABATEMENTS} blessings and banes. Let time pass.`,
  );
}

const WATERS = ['holy', 'unholy'] as const;

class SprinkleWater extends withFields(Circle, {
  water: field.word(WATERS),
  vials: optional(field.integer(1, 10_000), 'By default, one'),
}) {}

export const sprinkleWater = changingPlace({
  name: 'SprinkleWater',
  summary: 'Pours holy or unholy water: each vial is a blessing or a bane ten feet across.',
  presentation: {
    title: 'Sprinkle holy or unholy water',
    topic: 'Places',
    keywords: 'vial bless bane sinkhole pinnacle',
    use: 'seldom',
    headlines: [['The water is poured', 'plain']],
    leads: ['abatements'],
  },
  body: SprinkleWater,
  change: ({ water, vials = 1, ...circle }, _, world) =>
    layCircles(circle, { against: water === 'holy' ? 'chaos' : 'law', means: 'water' }, vials, world),
});

const SPELLS = ['bless', 'bane', 'dispel-evil', 'dispel-good'] as const;

class DeclareSpellOnPlace extends withFields(Circle, {
  spell: field.word(SPELLS),
  source: hinted(optional(field.word(DISPELLABLE), WHICH_SOURCE), {
    mustChoose: { spell: ['dispel-evil', 'dispel-good'] },
  }),
}) {}

export const declareSpellOnPlace = changingPlace({
  name: 'DeclareSpellOnPlace',
  summary:
    'Says that Bless, Bane or a dispelling worked on a place, from an item or a caster who has no sheet.',
  presentation: {
    title: 'Declare a spell on a place',
    topic: 'Places',
    keywords: 'bless bane dispel sinkhole pinnacle',
    use: 'seldom',
    headlines: [['The spell takes hold', 'plain']],
    leads: ['kind'],
  },
  body: DeclareSpellOnPlace,
  change({ spell, source: named, ...circle }, place, world) {
    const ends: readonly Dispellable[] = {
      bless: [],
      bane: [],
      'dispel-evil': EVIL_SOURCES,
      'dispel-good': GOOD_SOURCES,
    }[spell];
    if (named && !ends.includes(named)) return invalidField('source', `is not one that ${spell} ends`);
    if (ends.length === 0)
      return layCircles(circle, { against: spell === 'bless' ? 'chaos' : 'law', means: 'spell' }, 1, world);
    const source = sourceToDispel(place, named ? [named] : ends);
    return source instanceof Refusal ? source : endOf(source, place);
  },
});
