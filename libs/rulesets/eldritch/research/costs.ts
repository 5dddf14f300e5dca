import {
  closedObject,
  defineTable,
  hinted,
  integerBetween,
  oneOf,
  oneRowEach,
  range,
  rowWhere,
  type WorldRules,
} from '@leyline/kernel/public';
import { ACKS_CAMPAIGNS } from '../book.js';
import { CREATURE_KINDS, USES } from '../holdings/state.js';
import { FACILITIES } from './state.js';

export const HIGHEST_BONUS = 3;

const gp = integerBetween(1, 1_000_000);
const minLevel = integerBetween(1, 14);

const SPELL_TASKS = [
  'research-spell',
  'create-spell',
  'learn-ritual',
  'perform-ritual',
  'identify-item',
] as const;
type SpellTask = (typeof SPELL_TASKS)[number];

/** Each figure is for one level of the spell, and an item to identify counts as one level. */
export const RESEARCH_COSTS = defineTable({
  id: 'research-costs',
  provenance: 'public',
  source: ACKS_CAMPAIGNS,
  row: closedObject({
    task: oneOf(SPELL_TASKS),
    minLevel,
    gp,
    weeks: hinted(integerBetween(1, 52), { unit: 'weeks' }),
    targetPercent: hinted(integerBetween(0, 200), { unit: 'percent' }),
  }),
  rows: [
    { task: 'research-spell', minLevel: 5, gp: 1000, weeks: 2, targetPercent: 50 },
    { task: 'create-spell', minLevel: 5, gp: 1000, weeks: 2, targetPercent: 100 },
    { task: 'learn-ritual', minLevel: 11, gp: 1000, weeks: 2, targetPercent: 100 },
    { task: 'perform-ritual', minLevel: 11, gp: 500, weeks: 1, targetPercent: 100 },
    { task: 'identify-item', minLevel: 5, gp: 1000, weeks: 2, targetPercent: 0 },
  ],
  fault: oneRowEach('task', SPELL_TASKS),
});

/** Each figure is for one level of the spell, and for one charge if there are charges. */
export const MAGIC_ITEM_COSTS = defineTable({
  id: 'magic-item-costs',
  provenance: 'public',
  source: ACKS_CAMPAIGNS,
  row: closedObject({
    use: oneOf(USES),
    gp,
    weeks: hinted(integerBetween(0, 52), { unit: 'weeks' }),
    days: hinted(integerBetween(0, 365), { unit: 'days' }),
  }),
  rows: [
    { use: 'once', gp: 500, weeks: 1, days: 0 },
    { use: 'charged', gp: 500, weeks: 0, days: 2 },
    { use: 'unlimited', gp: 25_000, weeks: 0, days: 100 },
    { use: 'once-a-turn', gp: 16_500, weeks: 0, days: 80 },
    { use: 'once-in-three-turns', gp: 12_500, weeks: 0, days: 70 },
    { use: 'once-an-hour', gp: 8000, weeks: 0, days: 60 },
    { use: 'three-a-day', gp: 6000, weeks: 0, days: 50 },
    { use: 'once-a-day', gp: 5000, weeks: 0, days: 40 },
    { use: 'once-a-week', gp: 3000, weeks: 0, days: 30 },
  ],
  fault: oneRowEach('use', USES),
});

/** `gp` is for the step from the bonus below. */
export const ITEM_BONUS_COSTS = defineTable({
  id: 'item-bonus-costs',
  provenance: 'public',
  source: ACKS_CAMPAIGNS,
  row: closedObject({
    bonus: hinted(integerBetween(1, HIGHEST_BONUS), { unit: 'modifier' }),
    gp,
    spellLevel: integerBetween(1, 9),
  }),
  rows: [
    { bonus: 1, gp: 5000, spellLevel: 1 },
    { bonus: 2, gp: 10_000, spellLevel: 3 },
    { bonus: 3, gp: 20_000, spellLevel: 6 },
  ],
  fault: oneRowEach('bonus', range(1, HIGHEST_BONUS)),
});

const MONSTROUS = { minLevel: 11, gpPerHitDie: 2000, gpPerAbility: 5000, gpPerDay: 1000, gpPerTarget: 5000 };

export const CREATURE_COSTS = defineTable({
  id: 'creature-costs',
  provenance: 'public',
  source: ACKS_CAMPAIGNS,
  row: closedObject({
    kind: oneOf(CREATURE_KINDS),
    minLevel,
    hitDicePerLevel: integerBetween(1, 10),
    gpPerHitDie: integerBetween(1, 100_000),
    gpPerAbility: integerBetween(0, 100_000),
    weeks: hinted(integerBetween(0, 52), { unit: 'weeks' }),
    gpPerDay: integerBetween(100, 1_000_000),
    gpPerTarget: gp,
  }),
  rows: [
    { kind: 'construct', ...MONSTROUS, hitDicePerLevel: 2, weeks: 1 },
    { kind: 'crossbreed', ...MONSTROUS, hitDicePerLevel: 1, weeks: 1 },
    { kind: 'undead', ...MONSTROUS, hitDicePerLevel: 1, weeks: 0 },
  ],
  fault: oneRowEach('kind', CREATURE_KINDS),
});

export const RESEARCH_FACILITIES = defineTable({
  id: 'research-facilities',
  provenance: 'public',
  source: ACKS_CAMPAIGNS,
  row: closedObject({
    facility: oneOf(FACILITIES),
    gpForFirstLevel: gp,
    gpPerFurtherLevel: gp,
    gpPerBonus: gp,
    mostBonus: integerBetween(0, 20),
  }),
  rows: FACILITIES.map((facility) => ({
    facility,
    gpForFirstLevel: 4000,
    gpPerFurtherLevel: 2000,
    gpPerBonus: 10_000,
    mostBonus: 3,
  })),
  fault: oneRowEach('facility', FACILITIES),
});

/** The level gate, cost, time and difficulty of a task, for a spell of some level. */
export function spellTerms(task: SpellTask, level: number, rules: WorldRules) {
  const { minLevel, gp, weeks, targetPercent } = rowWhere(
    rules.table(RESEARCH_COSTS),
    (row) => row.task === task,
  );
  return {
    task,
    minLevel,
    cost: gp * level,
    duration: rules.seconds({ weeks: weeks * level }),
    level,
    difficulty: Math.floor((level * targetPercent) / 100),
  };
}
