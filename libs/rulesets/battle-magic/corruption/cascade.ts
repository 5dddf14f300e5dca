import {
  modifiersOf,
  nullable,
  refuse,
  totalOf,
  type Modifier,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { blowOf } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { modifiersFor, rollSave, Save, saveOf } from '../effects/saves.js';
import { wound } from '../endurance/wounds.js';
import { EFFECT_ROLLS } from '../magic/magic.js';
import { MOST_AFFLICTIONS, type Chart } from '../sheet/affliction.js';
import { Character } from '../sheet/character.js';
import { canBeUncancellable } from './benign.js';
import { chartsFrom, resultNamed, resultsAt, WORSE } from './charts.js';
import { asNumberedAffliction, ChartRoll, CorruptionRolled } from './events.js';
import { Onset, type Consequence, type Peril } from './onset.js';

/** `variant` chooses from a list, and `amount` is every number that a result calls for. */
export const CORRUPTION_ROLLS = {
  corruption: { title: 'Corruption chart', sides: 20, rare: true },
  variant: { title: 'Form of the corruption', sides: 10, rare: true },
  amount: { title: 'Extent of the corruption', sides: 20, rare: true },
  ...EFFECT_ROLLS,
};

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
    ...modifiersFor(victim, 'corruption', daylight),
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

function nextNumber({ id, lastAffliction = 0 }: Character, result: string, world: RuleContext): number {
  return world.newNumber(Character, id, asNumberedAffliction({ number: lastAffliction + 1, result }));
}

function rollOn(chart: Chart, id: string, peril: Peril, world: RuleContext): ChartRoll {
  const victim = world.get(Character, id);
  const onset = new Onset(victim, peril, world);
  const thrown = throwOn(chart, onset);
  const { result } = thrown;
  const outcome: Consequence =
    result === WORSE ? { text: 'Roll on the next chart', passing: true } : resultNamed(result)(onset);
  const { passing, course = [], decaysAt = null, damage, sequel, ...marks } = outcome;
  const rolled = { ...thrown, text: marks.text };
  const affliction = passing
    ? null
    : { number: nextNumber(victim, result, world), chart, result, marks, course, decaysAt };
  world.record(Character, id, CorruptionRolled({ ...rolled, cause: 'corruption', affliction }));

  if (damage) wound(id, blowOf(damage, 'corruption'), 'corruption', world);
  sequel?.();
  return rolled;
}

export function corrupt(id: string, first: Chart, peril: Peril, world: RuleContext): ChartRoll[] {
  const rolls: ChartRoll[] = [];
  for (const chart of chartsFrom(first)) {
    const rolled = rollOn(chart, id, peril, world);
    rolls.push(rolled);
    if (rolled.result !== WORSE) break;
  }
  return rolls;
}

export function saveOrCorrupt(id: string, peril: Peril, world: RuleContext): Backlash {
  const save = rollSave(id, saveOf(world.get(Character, id), peril.daylight), world);
  return { save, corruption: save.saved ? [] : corrupt(id, 'benign', peril, world) };
}

export function checkRoomForCorruption({ name, corruptions }: Character): Refusal | undefined {
  if (corruptions.length < MOST_AFFLICTIONS) return undefined;
  return refuse(
    'too-many-corruptions',
    `${name} bears ${MOST_AFFLICTIONS} corruptions, the most that a sheet holds. Cure one first.`,
  );
}
