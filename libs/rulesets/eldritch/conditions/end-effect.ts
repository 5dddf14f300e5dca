import { endEffect, type Hook } from '@leyline/mechanics';
import { AnySpell } from '../words/magic.js';
import { LARGEST_DIE, MISHAP_ROLLS } from '../words/rolls.js';
import { effects } from './effects.js';
import { isSpellBorne } from './view.js';

const barsAction = (hook: Hook) => hook.kind === 'bar' && hook.needs.includes('action');

export const endSpell = endEffect(effects, {
  spell: AnySpell,
  offered: { list: 'conditions', fills: { spell: 'spell', number: 'id' }, byPlayer: { dismissible: true } },
  rolls: { effect: { title: 'Spell’s effect', sides: LARGEST_DIE }, ...MISHAP_ROLLS },
  // One can wake from a trance of one’s own.
  needs: (effect) => (effects.behaviourOf(effect, 'hooks').some(barsAction) ? [] : ['action']),
  lists: isSpellBorne,
  isDismissible: ({ dismissible = false }) => dismissible,
});
