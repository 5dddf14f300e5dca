import {
  integerBetween,
  defineTable,
  closedObject,
  oneRowEach,
  range,
  refuse,
  type Refusal,
  type WorldRules,
} from '@leyline/kernel/public';
import type { Static } from '@sinclair/typebox';
import { SorceryOptions } from '../options.js';
import type { Character } from '../sheet/character.js';
import type { Spell } from '../spells/spell.js';

const Strain = closedObject({
  levelsAbove: integerBetween(1, 9),
  extraDc: integerBetween(0, 50),
  energyTimes: integerBetween(1, 10),
  hitPoints: integerBetween(0, 100),
});
type Strain = Omit<Static<typeof Strain>, 'levelsAbove'>;

export const OVERCASTING = defineTable({
  id: 'overcasting',
  provenance: 'house',
  source: 'Leyline’s own: the text breaks off before it gives the rule',
  row: Strain,
  rows: [
    { levelsAbove: 1, extraDc: 5, energyTimes: 2, hitPoints: 1 },
    { levelsAbove: 2, extraDc: 10, energyTimes: 3, hitPoints: 3 },
    { levelsAbove: 3, extraDc: 15, energyTimes: 4, hitPoints: 6 },
  ],
  fault: (rows) => oneRowEach('levelsAbove', range(1, rows.length), 'levelsAbove')(rows),
});

/** What it adds to cast a spell at this casting level, if that can be done. */
export function strainOf(
  { name, castingLevel }: Character,
  spell: Spell,
  rules: WorldRules,
): Strain | Refusal {
  if (spell.level <= castingLevel) return { extraDc: 0, energyTimes: 1, hitPoints: 0 };
  const refusal = (why: string) =>
    refuse(
      'casting-level-too-low',
      `${spell.name} is of level ${spell.level}, and ${name} has casting level ${castingLevel}. ${why}`,
    );
  if (castingLevel === 0) return refusal('A novice can cast only spells of level 0.');
  if (!rules.options(SorceryOptions).overcasting)
    return refusal('This world does not have the house option of overcasting.');
  return (
    rules.table(OVERCASTING).find(({ levelsAbove }) => levelsAbove === spell.level - castingLevel) ??
    refusal('That is too far even to overcast.')
  );
}
