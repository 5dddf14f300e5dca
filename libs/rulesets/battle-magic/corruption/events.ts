import {
  because,
  defineEvent,
  inWords,
  Modifier,
  nullable,
  on,
  oneOf,
  term,
  type Numbered,
  type Reducer,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { SaveRolled } from '../effects/saves.js';
import { DecayDeferred } from '../endurance/decay.js';
import { Affliction, CHARTS, Marks } from '../sheet/affliction.js';
import type { Character } from '../sheet/character.js';

export const ChartRoll = Type.Object({
  chart: oneOf(CHARTS),
  roll: Type.Integer(),
  modifiers: Type.Array(Modifier),
  total: Type.Integer(),
  result: term(),
  text: term(),
});
export type ChartRoll = Static<typeof ChartRoll>;

export const CorruptionRolled = defineEvent(
  'CorruptionRolled',
  'The character rolled on one chart of corruption.',
  {
    ...ChartRoll.properties,
    cause: oneOf(['corruption']),
    affliction: nullable(Affliction, { description: 'What stays on the sheet' }),
  },
  {
    shownTo: { owner: ['chart', 'roll', 'modifiers', 'total', 'result', 'text', 'cause', 'affliction'] },
    tell: ({ chart, total, text }, { subject }) =>
      `${subject} rolled ${total} for ${chart} corruption (${text}).`,
    tally: ({ affliction }) => (affliction ? { corruptionsGained: 1 } : undefined),
  },
);

const which = { number: Type.Integer(), result: term() };

export const CorruptionProgressed = defineEvent(
  'CorruptionProgressed',
  'A corruption reached its next stage.',
  { ...which, cause: oneOf(['corruption']), marks: Marks },
  {
    shownTo: { owner: ['number', 'result', 'cause', 'marks'] },
    tell: ({ marks }, { subject }) => `The corruption of ${subject} went further (${marks.text}).`,
    tally: ({ result, marks }) => ({ corruptions: { [result]: marks.text } }),
  },
);

export const CorruptionEnded = defineEvent(
  'CorruptionEnded',
  'A corruption left the sheet, with all that it did to it.',
  { ...which, cause: oneOf(['healed', 'cured']), reason: Type.Optional(Type.String()) },
  {
    shownTo: { owner: ['number', 'result', 'cause', 'dice'] },
    tell: ({ result, cause, reason }, { subject }) =>
      `${subject} was ${cause} of ${inWords(result)}${because(reason)}.`,
    tally: () => ({ corruptionsEnded: 1 }),
  },
);

function changing(
  character: Character,
  number: number,
  change: (affliction: Affliction) => Affliction,
): Character {
  return {
    ...character,
    corruptions: character.corruptions.map((each) => (each.number === number ? change(each) : each)),
  };
}

export const corruptionReducers: Reducer<Character>[] = [
  on(SaveRolled),
  on(CorruptionRolled, (character, { affliction }) =>
    affliction
      ? {
          ...character,
          corruptions: [...character.corruptions, affliction],
          lastAffliction: Math.max(character.lastAffliction ?? 0, affliction.number),
        }
      : character,
  ),
  on(CorruptionProgressed, (character, { number, marks }) =>
    changing(character, number, (each) => ({ ...each, marks, course: each.course.slice(1) })),
  ),
  on(CorruptionEnded, (character, { number }) => ({
    ...character,
    corruptions: character.corruptions.filter((each) => each.number !== number),
  })),
  on(DecayDeferred, (character, { number, decaysAt }) =>
    changing(character, number, (each) => ({ ...each, decaysAt })),
  ),
];

export function asNumberedAffliction({ number, result }: { number: number; result: string }): Numbered {
  return { series: 'affliction', number, what: result };
}
