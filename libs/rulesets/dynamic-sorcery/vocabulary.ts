import type { Vocabulary } from '@leyline/mechanics';

/** Those that the text brings, the gravest first. */
export const TEXTS_CONDITIONS = [
  'dead',
  'needs-treatment',
  'unconscious',
  'knocked-out',
  'stunned',
  'shaken',
  'addled',
] as const;
export type TextsCondition = (typeof TEXTS_CONDITIONS)[number];

/** Those that only a world's own spell brings. */
const SPELLS_CONDITIONS = ['asleep', 'held', 'poisoned', 'diseased', 'cursed'] as const;

export const CONDITIONS = [...TEXTS_CONDITIONS, ...SPELLS_CONDITIONS];
export type ConditionName = (typeof CONDITIONS)[number];

export const LAYABLE = ['knocked-out', 'stunned', 'shaken', ...SPELLS_CONDITIONS];

export const SKILLS = ['spellcraft', 'alchemy', 'useMagicDevice', 'treatInjury'] as const;
export type Skill = (typeof SKILLS)[number];
export const SAVES = ['will', 'fortitude', 'reflex'] as const;
export const CHECKS = [...SKILLS, 'intelligence', ...SAVES] as const;

const TRAITS = ['sentient', 'mage', 'corrupted', 'obsessed'] as const;
export type Trait = (typeof TRAITS)[number];

/** What working a spell of one's own takes. A fetish or a potion takes only an action. */
export const TO_CAST = ['action', 'casting'];

export const WORDS: Vocabulary = {
  needs: TO_CAST,
  refusals: {
    dead: 'The Judge can restore hit points.',
    unconscious: 'Let time pass or, for one who was struck down, treat the injury.',
    stunned: 'Let that time pass.',
    helpless: 'That must end first.',
    disabled: 'Healing or the Judge can restore some.',
    'cannot-cast': 'That must end first.',
  },
  circumstances: [
    ...['acid', 'cold', 'electricity', 'fire', 'force', 'necromantic', 'poison', 'sonic'],
    ...['spell', 'casting', 'memorizing'],
  ],
  throws: CHECKS,
  scores: ['int', 'wis'],
  traits: TRAITS,
  triggers: ['harmed'],
  // Death and a want of health follow from the sheet's figures, so no cure names them.
  conditions: [...LAYABLE, 'addled', 'needs-treatment'],
};
