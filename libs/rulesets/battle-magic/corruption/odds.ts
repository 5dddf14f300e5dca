import { chance, range, totalOf, type WorldRules } from '@leyline/kernel/public';
import { oddsOf } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { saveOf } from '../effects/saves.js';
import type { Chart } from '../sheet/affliction.js';
import type { Character } from '../sheet/character.js';
import { applies, chartModifiers } from './cascade.js';
import { chartsFrom, resultsAt, WORSE } from './charts.js';
import type { Peril } from './onset.js';

export const ChartOdds = Type.Object({
  benign: chance('It ends on the benign chart', { title: 'Benign corruption', tone: 'warn' }),
  minor: chance('It ends on the minor chart', { title: 'Minor corruption', tone: 'bad' }),
  major: chance('It ends on the major chart', { title: 'Major corruption', tone: 'bad' }),
  greater: chance('It ends on the greater chart', { title: 'Greater corruption', tone: 'bad' }),
  annihilation: chance('The character ceases to exist; part of the above', { tone: 'bad', extreme: 'worst' }),
});
type ChartOdds = Static<typeof ChartOdds>;

export const BacklashOdds = Type.Object({
  corruption: chance('A save is failed, overall', { tone: 'bad' }),
  ...ChartOdds.properties,
});

/** A result that does not apply is rolled again, so the others share its chance. */
function chanceOn(chart: Chart, wanted: string, victim: Character, peril: Peril, rules: WorldRules): number {
  const modifier = totalOf(chartModifiers(victim, peril));
  const weight = (holds: (result: string) => boolean) =>
    range(1, 20)
      .map((face) => resultsAt(chart, face + modifier, rules))
      .reduce((sum, results) => sum + results.filter(holds).length / results.length, 0);
  const applicable = weight((result) => applies(result, peril));
  return applicable === 0 ? 0 : weight((result) => result === wanted) / applicable;
}

/** `reached` is the chance of rolling on the first chart at all. */
export function chartOdds(
  reached: number,
  first: Chart,
  victim: Character,
  peril: Peril,
  rules: WorldRules,
): ChartOdds {
  const odds = { benign: 0, minor: 0, major: 0, greater: 0, annihilation: 0 };
  let reaching = reached;
  for (const chart of chartsFrom(first)) {
    const worse = chanceOn(chart, WORSE, victim, peril, rules);
    odds[chart] = reaching * (1 - worse);
    odds.annihilation += reaching * chanceOn(chart, 'annihilated', victim, peril, rules);
    reaching *= worse;
  }
  return odds;
}

/** `saving` is the chance of having to save. */
export function backlashOdds(
  saving: number,
  victim: Character,
  peril: Peril,
  rules: WorldRules,
): Static<typeof BacklashOdds> {
  const corruption = saving * oddsOf(saveOf(victim, peril.daylight)).failure;
  return { corruption, ...chartOdds(corruption, 'benign', victim, peril, rules) };
}
