import { ELEMENTS } from '../../words/magic.js';
import { listRituals } from './entry.js';

/** The list gives a ritual no shade. Four descriptions do; the rest are model-labelled by the checklist. */
export const RITUALS = listRituals([
  { name: 'Cancellation', level: 7, shade: 'white', shadeLabelled: true, labels: ['protection'] },
  // Black by the checklist's rule on speaking with other planes, as Contact Other Sphere is.
  { name: 'Commune', level: 7, shade: 'black', shadeLabelled: true, labels: ['detection', 'summoning'] },
  { name: 'Energy Drain', level: 7, shade: 'black', shadeLabelled: true, tags: ['death', 'necromancy'] },
  { name: 'Harvest', level: 7, shade: 'white', shadeLabelled: true, tags: ['earth'], reversible: true },
  // Its reverse, unholy word, is black and has no row in the list.
  { name: 'Holy Word', level: 7, shade: 'white', tags: ['death', 'enchantment'], reversible: true },
  { name: 'Restore Life and Limb', level: 7, shade: 'white', shadeLabelled: true, labels: ['healing'] },

  { name: 'Life Trapping', level: 8, shade: 'black', shadeLabelled: true, tags: ['necromancy'] },
  { name: 'Permanency', level: 8, shade: 'white', shadeLabelled: true },
  // This and Resurrection heal, but the list tags them death and the black checklist comes first.
  {
    name: 'Regeneration',
    level: 8,
    shade: 'black',
    shadeLabelled: true,
    tags: ['death'],
    labels: ['healing'],
  },
  {
    name: 'Resurrection',
    level: 8,
    shade: 'black',
    shadeLabelled: true,
    tags: ['death'],
    labels: ['healing'],
  },
  {
    name: 'Summon Efreeti',
    level: 8,
    shade: 'black',
    shadeLabelled: true,
    tags: ['fire'],
    labels: ['summoning'],
  },
  // Five of its eight kinds are black: death, despair, fear, insanity and pain.
  { name: 'Symbol', level: 8, shade: 'grey', tags: ['death'] },

  { name: 'Cataclysm', level: 9, shade: 'grey', shadeLabelled: true, tags: ELEMENTS, labels: ['blast'] },
  { name: 'Gate', level: 9, shade: 'black', labels: ['summoning'] },
  { name: 'Lair of Power', level: 9, shade: 'grey' },
  { name: 'Miracle', level: 9, shade: 'white', shadeLabelled: true },
  { name: 'Plague', level: 9, shade: 'black', shadeLabelled: true, tags: ['death'] },
  { name: 'Undead Legion', level: 9, shade: 'black', shadeLabelled: true, tags: ['necromancy'] },
]);
