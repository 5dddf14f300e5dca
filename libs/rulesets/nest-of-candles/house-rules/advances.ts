import {
  closedObject,
  defineTable,
  integerBetween,
  oneOf,
  quantity,
  shownWhole,
  Word,
  type RuleContext,
} from '@leyline/kernel/public';
import { D20 } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character, levelIn } from '../sheet/character.js';
import { bonusFor, SAVES, type Save } from '../terms/abilities.js';

export const CLASS_ADVANCES = defineTable({
  id: 'class-advances',
  provenance: 'public',
  source:
    'd20 System Reference Document 3.5 (github.com/olimot/srd-v3.5-md@85472fb, basic-rules-and-legal/character-classes-i.md), the druid',
  row: closedObject({
    class: Word,
    hitDie: integerBetween(1, D20),
    goodSaves: Type.Array(oneOf(SAVES), { maxItems: SAVES.length }),
  }),
  rows: [{ class: 'vaudin', hitDie: 8, goodSaves: ['fortitude', 'will'] }],
  fault: (rows) =>
    new Set(rows.map((row) => row.class)).size < rows.length ? 'must have one row for each class' : undefined,
});

export const Gains = shownWhole(
  {
    hitPoints: Type.Integer(),
    fortitude: quantity('modifier'),
    reflex: quantity('modifier'),
    will: quantity('modifier'),
  },
  { description: 'For a class in the table `class-advances`' },
);

function baseSave(classLevel: number, isGood: boolean): number {
  return isGood && classLevel > 0 ? 2 + Math.floor(classLevel / 2) : Math.floor(classLevel / 3);
}

/** What the next level in a class adds to the sheet. That of a class without a row is the Judge's to add. */
export function gainsIn(
  name: string,
  trainee: Character,
  constitution: number,
  world: RuleContext,
): Static<typeof Gains> | undefined {
  const row = world.rules.table(CLASS_ADVANCES).find((each) => each.class === name);
  if (!row) return undefined;
  const level = levelIn(trainee, name);
  const rise = (save: Save) => {
    const isGood = row.goodSaves.includes(save);
    return baseSave(level + 1, isGood) - baseSave(level, isGood);
  };
  const hitPoints = Math.max(
    1,
    world.roll(Character, trainee.id, 'hitDie', row.hitDie) + bonusFor(constitution),
  );
  return { hitPoints, fortitude: rise('fortitude'), reflex: rise('reflex'), will: rise('will') };
}
