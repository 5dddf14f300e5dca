import type { Vocabulary } from '@leyline/mechanics';
import { ABILITIES } from './abilities.js';

export const THROWS = [...ABILITIES, 'luck', 'cantrips'] as const;

/** The kinds of harm that a spell or a mark minds. */
export const HARMS = ['fire', 'metal', 'missile', 'vermin', 'fall'] as const;

/** What some spells ask their target to be. Of one whose nature is `unstated`, they take the caster's word. */
export const NATURES = ['unstated', 'person', 'beast', 'undead', 'otherworldly'] as const;

const CONDITION_NAMES = [
  'asleep',
  'frozen',
  'unconscious',
  'daunted',
  'entangled',
  'trapped',
  'buried',
  'imprisoned',
  'banished',
  'dominated',
  'enslaved',
  'risen',
  'invisible',
  'countered',
] as const;
export type ConditionName = (typeof CONDITION_NAMES)[number];

export const WORDS: Vocabulary = {
  // `will` is for what takes only a waking mind of one's own.
  needs: ['action', 'will', 'magic'],
  refusals: {
    dead: 'The Judge can correct that on the sheet.',
    helpless: 'The sheet shows why.',
    dominated: 'Only the Judge can command them.',
    'powers-lost': 'They have no magic until they are cleansed.',
    exhausted: 'The Judge can let them recover, or do this for them.',
  },
  remedies: { dead: 'UpdateCharacter', 'powers-lost': 'Cleanse', exhausted: 'Recover' },
  circumstances: [...HARMS, 'gaze', 'necromancy', 'dispelling'],
  throws: THROWS,
  scores: [...ABILITIES, 'cantrips'],
  traits: [...NATURES, 'dead', 'risen', 'down', 'countered', 'timeless', 'rejects-spells', 'unhealing'],
  triggers: ['harmed', 'meddled'],
  conditions: CONDITION_NAMES,
};
