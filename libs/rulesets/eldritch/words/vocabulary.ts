import type { Vocabulary } from '@leyline/mechanics';
import { CONDITION_KINDS } from './conditions.js';
import { ABILITIES, ALIGNMENTS, CREATURE_TRAITS, NAMED_PROFICIENCIES, SAVES } from './creatures.js';
import { ELEMENTS, SPELL_TYPES } from './magic.js';
import { THROWS } from './penalties.js';

/**
 * What an act can need of a character. `movement` is going somewhere or handing something over, which the Judge can
 * have done for the helpless.
 */
export const NEEDS = ['action', 'movement', 'rest', 'magic', 'speech', 'hands', 'sight'] as const;
export type Need = (typeof NEEDS)[number];

export const TO_MOVE: Need[] = ['movement'];
/** To study, research, craft or purify. */
export const TO_WORK_MAGIC: Need[] = ['action', 'magic'];
/** To cast, sing or perform a ceremony. */
export const TO_CAST: Need[] = [...TO_WORK_MAGIC, 'speech', 'hands'];

/** Besides the four elements, which are types of spell too. */
const OTHER_DAMAGE = [
  'acid',
  'cold',
  'electricity',
  'poison',
  'sonic',
  'weapon',
  'normal-weapon',
  'normal-missile',
] as const;
export const DAMAGE_TYPES = [...ELEMENTS, ...OTHER_DAMAGE] as const;

const CIRCUMSTANCES = [
  'spell',
  ...SPELL_TYPES,
  ...OTHER_DAMAGE,
  'fear',
  'sleep',
  'disease',
  'language',
  // Each size above man-sized adds 4 to a save against it.
  'toppling',
  'disbelief',
  'identifying',
  'getting-lost',
  'evading',
  // Clear terrain or grassland.
  'open-country',
  'sunlight',
  ...SAVES.map((save) => `versus-${save}` as const),
] as const;
export type Circumstance = (typeof CIRCUMSTANCES)[number];

const TRAITS = [
  ...CREATURE_TRAITS,
  ...ALIGNMENTS,
  ...NAMED_PROFICIENCIES,
  // Neither dead, undead nor a construct.
  'living',
  'dead',
  // A corpse that walks.
  'risen',
  'flayed',
  // At 0 hit points or fewer.
  'felled',
  'helpless',
  'asleep',
  // Busy with anything but a rest, and so known to be awake.
  'at-work',
  // Its time stands still.
  'suspended',
  // Saves each day against a bout of madness.
  'mad',
  // Regains spells only by sleeping in the day.
  'nocturnal',
  // Each rank is a face of the d6 on which a night's rest, or a casting, fails.
  'sleepless',
  'garbling',
  // Each rank takes 1 from saves for every hour without smoke, drink or the like.
  'craving',
  // Rises with a hit point whenever it is felled.
  'defies-death',
] as const;
export type Trait = (typeof TRAITS)[number];

/** `healed` is to 1 hit point or more, `felled` to 0 or fewer, and `cast` is any attempt at a spell. */
const TRIGGERS = ['harmed', 'healed', 'felled', 'corrupted', 'died', 'cast', 'crafted', 'slept'] as const;
export type Trigger = (typeof TRIGGERS)[number];

const WAY_OUT = 'Time, healing or a cure by the Judge may end that.';

/** The words that eldritch effects may use. Events hold them, so none is ever taken out. */
export const WORDS: Vocabulary = {
  needs: NEEDS,
  refusals: {
    dead: WAY_OUT,
    incapacitated: WAY_OUT,
    forbidden: 'They are the Judge’s to command while it lasts.',
    'cannot-work-magic': WAY_OUT,
    'cannot-act': WAY_OUT,
  },
  remedies: {
    dead: 'CureCondition',
    incapacitated: 'CureCondition',
    'cannot-work-magic': 'CureCondition',
    'cannot-act': 'CureCondition',
  },
  circumstances: CIRCUMSTANCES,
  throws: THROWS,
  scores: [...ABILITIES, 'hitDice'],
  traits: TRAITS,
  triggers: TRIGGERS,
  conditions: CONDITION_KINDS,
};
