import type { Vocabulary } from '@leyline/mechanics';
import { ABILITIES } from './abilities.js';

/** Those that the text's rules bring, the gravest first. Each bars all magic. */
export const TEXTS_CONDITIONS = ['comatose', 'unconscious', 'resting', 'duelling'] as const;
export type TextsCondition = (typeof TEXTS_CONDITIONS)[number];

/** Those that only a spell brings. */
const SPELLS_CONDITIONS = [
  ...(['confused', 'hasted', 'slowed', 'concealed'] as const),
  ...(['asleep', 'held', 'poisoned', 'diseased', 'cursed'] as const),
];

export const CONDITIONS = [...TEXTS_CONDITIONS, ...SPELLS_CONDITIONS];
export type ConditionName = (typeof CONDITIONS)[number];

export const LAYABLE = ['unconscious', ...SPELLS_CONDITIONS];

export const ROLLS = ['complexity', 'counterspell', 'save', 'corruption'] as const;
export const DAMAGE_TYPES = ['fire', 'cold', 'lightning', 'poison'];

/** What casting or countering takes. To dismiss or steer a spell takes only an action. */
export const TO_WORK_MAGIC = ['action', 'magic'];

const WAIT = 'Let that time pass.';

export const WORDS: Vocabulary = {
  needs: TO_WORK_MAGIC,
  refusals: {
    dead: 'The Judge can revive them.',
    'seemingly-dead': 'The Judge can cure the corruption.',
    forbidden: 'Only the Judge may do this.',
    comatose: WAIT,
    unconscious: 'Wait, or have the Judge revive them.',
    helpless: 'That must end first.',
    confused: WAIT,
    'cannot-cast': 'That must end first.',
    resting: WAIT,
    duelling: WAIT,
  },
  remedies: { dead: 'ReviveCharacter', 'seemingly-dead': 'CureCorruption', unconscious: 'ReviveCharacter' },
  circumstances: [...DAMAGE_TYPES, 'spell', 'attack', 'corruption', 'decay', 'daylight'],
  throws: ROLLS,
  scores: [...ABILITIES, 'speedPercent'],
  traits: ['undead', 'shelled'],
  triggers: ['attacked', 'harmed', 'helpless', 'killed'],
  conditions: ['comatose', ...LAYABLE],
};
