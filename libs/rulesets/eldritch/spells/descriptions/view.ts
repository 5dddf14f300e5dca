import { oneOf, term } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { SHADES } from '../../words/magic.js';
import { deedIn } from '../doing/deeds.js';
import { SENSES } from '../doing/terms.js';
import type { Spell } from '../spell.js';
import type { Parts as Told } from './description.js';
import { entryOf } from './entries.js';
import { figuresOf } from './figures.js';
import {
  amountInWords,
  areaInWords,
  durationInWords,
  figureInWords,
  hitPointsInWords,
  rangeInWords,
  saveInWords,
  undescribedInWords,
} from './wording.js';

const Lines = Type.Array(Type.Object({ name: term(), value: term() }));

const Parts = Type.Partial(
  Type.Object({
    summary: term(),
    shade: oneOf(SHADES, { description: 'Where it is not the spell’s own' }),
    range: term(),
    duration: term(),
    area: term(),
    save: term(),
    attackThrow: Type.Boolean({ description: 'An unwilling target must first be hit' }),
    targets: term({ description: 'The most creatures or things that it affects' }),
    damage: term(),
    healing: term(),
    figures: Lines,
    senses: Type.Array(oneOf(SENSES), { description: 'Those that an illusion provides, sight aside' }),
  }),
);
type Parts = Static<typeof Parts>;

export const DescriptionView = Type.Object({
  described: Type.Boolean({ description: 'The chapter gives its effect' }),
  ...Parts.properties,
  summary: term(),
  choice: Type.Optional(
    Type.Object({
      of: term(),
      usual: term({ description: 'Taken when a casting names no option' }),
      options: Type.Array(Type.Object({ option: term(), ...Parts.properties })),
    }),
  ),
  table: Type.Optional(Type.Object({ of: term(), rows: Lines })),
  reverse: Type.Optional(Type.Object({ name: term(), ...Parts.properties })),
});
export type DescriptionView = Static<typeof DescriptionView>;

function lines<Value>(record: Readonly<Record<string, Value>>, inWords: (value: Value) => string) {
  return Object.entries(record).map(([name, value]) => ({ name, value: inWords(value) }));
}

function partsOf(parts: Told): Parts {
  const { summary, shade, range, duration, area, save, attackThrow, targets } = parts;
  const [damage, healing] = [deedIn(parts.effects, 'harm'), deedIn(parts.effects, 'heal')];
  const figures = lines(figuresOf(parts), figureInWords);
  return {
    ...(summary && { summary }),
    ...(shade && { shade }),
    ...(range !== undefined && { range: rangeInWords(range) }),
    ...(duration && { duration: durationInWords(duration) }),
    ...(area && { area: areaInWords(area) }),
    ...(save && { save: saveInWords(save) }),
    ...(attackThrow && { attackThrow }),
    ...(targets !== undefined && { targets: amountInWords(targets) }),
    ...(damage && { damage: hitPointsInWords(damage) }),
    ...(healing && { healing: hitPointsInWords(healing) }),
    ...(figures.length > 0 && { figures }),
    ...(parts.illusion && { senses: [...parts.illusion] }),
  };
}

/** A spell's description for a reader, with its scaling in words. */
export function descriptionView(spell: Spell): DescriptionView {
  const description = entryOf(spell.id);
  const { summary, choice, table, reverse } = description;
  if (summary === undefined) return { described: false, summary: undescribedInWords(spell) };
  const options = Object.entries(choice?.options ?? {}).map(([option, parts]) => ({
    option,
    ...partsOf(parts),
  }));
  return {
    described: true,
    summary,
    ...partsOf(description),
    ...(choice && { choice: { of: choice.of, usual: choice.usual, options } }),
    ...(table && { table: { of: table.of, rows: lines(table.rows, String) } }),
    ...(reverse && { reverse: { name: reverse.name, ...partsOf(reverse) } }),
  };
}
