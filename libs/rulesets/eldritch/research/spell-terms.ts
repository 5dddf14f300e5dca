import { rowWhere, type WorldRules } from '@leyline/kernel';
import { RESEARCH_COSTS, type SpellTask } from './costs.js';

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
    difficulty: Math.floor((level * targetPercent) / 100),
  };
}
