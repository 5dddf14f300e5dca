import { endEffect } from '@leyline/mechanics';
import { AnySpell } from '../words/magic.js';
import { MISHAP_ROLLS } from '../words/rolls.js';
import { effects } from './effects.js';
import { isSpellBorne } from './view.js';

export const endSpell = endEffect(effects, {
  spell: AnySpell,
  rolls: MISHAP_ROLLS,
  needs: ['action'],
  lists: isSpellBorne,
  isDismissible: ({ dismissible = false }) => dismissible,
});
