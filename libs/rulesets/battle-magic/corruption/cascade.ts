import { modifiersOf, nullable, totalOf, type Modifier, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character, freshNumber } from '../characters/character.js';
import { faintIfWeakened } from '../endurance/constitution.js';
import { wound } from '../endurance/wounds.js';
import type { Chart } from './affliction.js';
import { canBeUncancellable } from './benign.js';
import { chartsFrom, resultNamed, resultsAt, WORSE } from './charts.js';
import { ChartRoll, CorruptionRolled, Save, SaveRolled } from './events.js';
import { Onset, type Outcome, type Peril } from './onset.js';
import { penalties } from './penalties.js';

/** `variant` chooses from a list, and `amount` is every number that a result calls for. */
export const CORRUPTION_ROLLS = { corruption: 20, variant: 10, amount: 20, coma: 6 };

/** A world's own chart might hold nothing that applies. */
const MOST_REROLLS = 20;

export const Backlash = Type.Object({
  save: nullable(Save),
  corruption: Type.Array(ChartRoll, { description: 'Each chart that was rolled on, in order' }),
});
export type Backlash = Static<typeof Backlash>;

export const NO_BACKLASH: Backlash = { save: null, corruption: [] };

export function chartModifiers(victim: Character, { spell, daylight }: Peril): Modifier[] {
  return [
    ...modifiersOf({ [spell.battle ? 'complexity' : 'spell-level']: -spell.level }),
    ...penalties(victim, 'corruption', daylight),
  ];
}

export function applies(result: string, peril: Peril): boolean {
  return result !== 'uncancellable' || canBeUncancellable(peril);
}

function throwOn(chart: Chart, onset: Onset, rerolls = 0): Omit<ChartRoll, 'text'> {
  const { victim, peril, world } = onset;
  const modifiers = chartModifiers(victim, peril);
  const roll = world.roll(Character, victim.id, 'corruption', 20);
  const total = roll + totalOf(modifiers);
  const result = onset.pick(resultsAt(chart, total, world.rules));
  if (!applies(result, peril) && rerolls < MOST_REROLLS) return throwOn(chart, onset, rerolls + 1);
  return { chart, roll, modifiers, total, result };
}

function rollOn(chart: Chart, id: string, peril: Peril, world: Scene): ChartRoll {
  const victim = world.get(Character, id);
  const onset = new Onset(victim, peril, world);
  const thrown = throwOn(chart, onset);
  const { result } = thrown;
  const outcome: Outcome =
    result === WORSE ? { text: 'Roll on the next chart', passing: true } : resultNamed(result)(onset);
  const { passing, course = [], decaysAt = null, damage, sequel, ...marks } = outcome;
  const rolled = { ...thrown, text: marks.text };
  const affliction = passing
    ? null
    : { number: freshNumber(id, world), chart, result, marks, course, decaysAt };
  world.record(Character, id, CorruptionRolled({ ...rolled, cause: 'corruption', affliction }));
  faintIfWeakened(victim, world);
  if (damage) wound(id, damage, 'corruption', world);
  sequel?.();
  return rolled;
}

export function corrupt(id: string, first: Chart, peril: Peril, world: Scene): ChartRoll[] {
  const rolls: ChartRoll[] = [];
  for (const chart of chartsFrom(first)) {
    const rolled = rollOn(chart, id, peril, world);
    rolls.push(rolled);
    if (rolled.result !== WORSE) break;
  }
  return rolls;
}

export function saveOrCorrupt(id: string, peril: Peril, world: Scene): Backlash {
  const character = world.get(Character, id);
  const needed = character.saveVsMagic;
  const modifiers = penalties(character, 'save', peril.daylight);
  const roll = world.roll(Character, id, 'save', 20);
  const save = { needed, roll, modifiers, saved: roll + totalOf(modifiers) >= needed };
  world.record(Character, id, SaveRolled(save));
  return { save, corruption: save.saved ? [] : corrupt(id, 'benign', peril, world) };
}
