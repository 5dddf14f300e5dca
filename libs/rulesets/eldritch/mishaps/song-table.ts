import { integerBetween, defineTable, closedObject, oneRowEach, range } from '@leyline/kernel/public';
import { HANDBOOK_SRD } from '../book.js';
import { MISHAP_DIE } from '../words/rolls.js';
import { MishapEffect } from './effect.js';
import {
  absence,
  collapse,
  FEEBLEMIND,
  FORGETTING,
  LINGERING_ELEMENTAL,
  lossOf,
  MUTATION,
  SIGNATURE,
  WILD_MAGIC,
  WOUND,
} from './lines.js';

export const SONG_MISHAPS = defineTable({
  id: 'spellsinging-mishaps',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({
    roll: integerBetween(1, MISHAP_DIE),
    minor: MishapEffect,
    major: MishapEffect,
    catastrophic: MishapEffect,
  }),
  rows: [
    LINGERING_ELEMENTAL,
    SIGNATURE,
    collapse('incapacity'),
    absence('lost-in-time'),
    MUTATION,
    WOUND,
    FORGETTING,
    FEEBLEMIND,
    lossOf('cha'),
    WILD_MAGIC,
  ].map((cells, index) => ({ roll: index + 1, ...cells })),
  fault: oneRowEach('roll', range(1, MISHAP_DIE)),
});
