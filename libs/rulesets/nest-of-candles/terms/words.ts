import type { Vocabulary } from '@leyline/mechanics';
import { ABILITIES, SAVES } from './abilities.js';
import { SPELL_CONDITIONS } from './conditions.js';

export const DAMAGE_TYPES = ['acid', 'cold', 'electricity', 'fire', 'force', 'sonic', 'weapon'] as const;

/** What may lift the curse of a failed binding from a character. */
export const WISHES = ['limited-wish', 'wish', 'miracle'] as const;

export const WORDS: Vocabulary = {
  needs: ['life', 'action', 'arcanist', 'spellbook', 'vaudin', 'loa', 'experience', 'town'],
  refusals: {
    helpless: 'To act takes 0 hit points or more, no score at 0, and no spell that prevents it.',
    'not-an-arcanist': 'The Judge can change the classes on the sheet.',
    'not-a-vaudin': 'The Judge can change the classes on the sheet.',
    'no-spellbook': 'Another’s is of no use. The Judge can give theirs back.',
    ridden: 'The loa answers nothing else. End the aspect first.',
    'level-not-earned': 'The Judge can award a level.',
    'not-in-town': 'Training needs a town. The Judge can say that they are in one.',
  },
  remedies: {
    ridden: 'EndAspect',
    'not-an-arcanist': 'UpdateCharacter',
    'not-a-vaudin': 'UpdateCharacter',
    'no-spellbook': 'UpdateCharacter',
    'level-not-earned': 'UpdateCharacter',
    'not-in-town': 'UpdateCharacter',
  },
  circumstances: [...DAMAGE_TYPES, 'spell', 'death'],
  throws: [...SAVES, 'diplomacy'],
  scores: ABILITIES,
  traits: ['soul', 'elf', 'unconscious'],
  triggers: ['harmed', 'felled', 'rested', 'ridden', 'level-gained', 'retired'],
  conditions: Object.keys(SPELL_CONDITIONS),
};
