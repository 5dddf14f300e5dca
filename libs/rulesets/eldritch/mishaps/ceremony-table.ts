import { integerBetween, defineTable, closedObject, oneKeyEach, oneOf, range } from '@leyline/kernel/public';
import { HANDBOOK_SRD } from '../book.js';
import { MISHAP_DIE } from '../words/rolls.js';
import { MISHAP_TABLES, MishapEffect } from './effect.js';
import {
  absence,
  AGING,
  collapse,
  COMPANION,
  CORRUPTION,
  CURSE,
  ELEMENTAL,
  EXPLOSION,
  FEEBLEMIND,
  FORGETTING,
  LEVEL_DRAIN,
  lossOf,
  MUTATION,
  SIGNATURE,
  STALKERS,
  TAMPERING,
  TOTEM,
  UNDEAD,
  WILD_MAGIC,
  WOUND,
  type Line,
} from './lines.js';

const INSANITY = collapse('insanity');

// prettier-ignore
const LINES: Record<(typeof MISHAP_TABLES)[number], Line[]> = {
  'antiquarian/sylvan/runic': [
    ELEMENTAL, SIGNATURE, INSANITY, AGING, MUTATION,
    WOUND, FORGETTING, EXPLOSION, lossOf('wis'), WILD_MAGIC,
  ],
  chthonic: [
    UNDEAD, LEVEL_DRAIN, INSANITY, AGING, MUTATION,
    TAMPERING, CORRUPTION, absence('torpor'), lossOf('con'), CURSE,
  ],
  'liturgical/theurgical': [
    STALKERS, SIGNATURE, INSANITY, FEEBLEMIND, MUTATION,
    absence('lost-in-time'), FORGETTING, EXPLOSION, lossOf('cha'), WILD_MAGIC,
  ],
  shamanic: [
    ELEMENTAL, SIGNATURE, INSANITY, TOTEM, MUTATION,
    WOUND, FORGETTING, EXPLOSION, lossOf('wis'), COMPANION,
  ],
};

export const CEREMONY_MISHAPS = defineTable({
  id: 'ceremony-mishaps',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({
    table: oneOf(MISHAP_TABLES),
    roll: integerBetween(1, MISHAP_DIE),
    minor: MishapEffect,
    major: MishapEffect,
    catastrophic: MishapEffect,
  }),
  rows: MISHAP_TABLES.flatMap((table) =>
    LINES[table].map((cells, index) => ({ table, roll: index + 1, ...cells })),
  ),
  fault: (rows) =>
    oneKeyEach(
      'the table and roll',
      MISHAP_TABLES.flatMap((table) => range(1, MISHAP_DIE).map((roll) => `${table} ${roll}`)),
      rows.map(({ table, roll }) => `${table} ${roll}`),
    ),
});
