import { EVIL_SOURCES, GOOD_SOURCES } from '../../../places/cleansing/dispelling.js';
import type { Deed } from '../../doing/deeds.js';
import type { Entry } from '../description.js';
import { remedy } from '../notation.js';

const THE_REST = 'The rest of what it does is in another book.';

const partly = (...effects: Deed[]): Entry => ({ effects, leftToJudge: THE_REST });

/** Those that the chapter names only as the end of something. */
const REMEDIES = [
  'cure-blindness',
  'cure-disease',
  'miracle',
  'neutralize-poison',
  'regeneration',
  'remove-curse',
  'remove-fear',
  'remove-geas',
  'restore-life-and-limb',
  'resurrection',
  'salving-rest',
  'stone-to-flesh',
  'wish',
];

const AGAINST_GOOD: Deed = { kind: 'cleanse', on: 'caster', save: 'either', sources: [...GOOD_SOURCES] };

/**
 * What the chapter says of spells that it does not describe. The list has no Wish and no Dispel Good: theirs serve
 * a world that defines one by that name, and gives it no `effects`.
 */
export const OF_OTHER_BOOKS: Readonly<Record<string, Entry>> = {
  ...Object.fromEntries(REMEDIES.map((spell) => [spell, partly(remedy(spell))])),
  bane: partly({ kind: 'abate', on: 'caster', power: 'law' }),
  bless: partly({ kind: 'abate', on: 'caster', power: 'chaos' }),
  'dispel-evil': {
    ...partly(remedy('dispel-evil'), {
      kind: 'cleanse',
      on: 'caster',
      save: 'either',
      sources: [...EVIL_SOURCES],
    }),
    reverse: { name: 'Dispel Good', shade: 'black', effects: [AGAINST_GOOD] },
  },
  'dispel-good': partly(AGAINST_GOOD),
  'dispel-magic': { ...partly(remedy('dispel-magic')), mastery: { proficiency: 'battle-magic' } },
  permanency: partly({ kind: 'perpetuate' }),
  // The chapter's example tells that it has nothing but sight.
  'phantasmal-force': { illusion: [] },
};
