import {
  because,
  capitalized,
  defineEvent,
  inWords,
  listed,
  nullable,
  on,
  oneOf,
  signed,
  term,
  type Reducer,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { ABILITIES, Changes } from '../abilities.js';
import { boundedScores, type Character } from '../sheet/character.js';
import { Mark, MarkCondition } from '../sheet/mark.js';

const which = { number: Type.Integer(), mark: term({ description: 'Its id in the table' }) };

function changesInWords(changes: Changes): string {
  const parts = ABILITIES.flatMap((ability) =>
    changes[ability] ? `${signed(changes[ability])} ${capitalized(ability)}` : [],
  );
  return parts.length > 0 ? `, with ${listed(parts)}` : '';
}

export const MarkGained = defineEvent(
  'MarkGained',
  'Power left its mark on a mystic.',
  { mark: Mark, included: Type.Boolean({ description: 'The sheet already held its changes' }) },
  {
    shownTo: { owner: ['mark', 'included'] },
    tell: ({ mark: { id, type, severity, variant, changes } }, { subject }) =>
      `${subject} gained the ${inWords(type)} mark of ${inWords(id)}${variant ? ` (${inWords(variant)})` : ''}, of severity ${severity}${changesInWords(changes)}.`,
    tally: () => ({ marks: 1 }),
  },
);

export const MarkLost = defineEvent(
  'MarkLost',
  'A mark is gone, and its changes to the sheet with it.',
  {
    ...which,
    changes: Changes,
    cause: oneOf(['violation', 'judge']),
    reason: Type.Optional(Type.String()),
    bounded: Type.Optional(
      Type.Boolean({ description: 'What lay past a score’s bounds was forgotten, as in 0.1.0' }),
    ),
  },
  {
    shownTo: { owner: ['number', 'mark', 'changes', 'cause', 'bounded', 'dice'] },
    upcasts: [(data) => ({ ...data, bounded: true })],
    tell: ({ mark, changes, reason }, { subject }) =>
      `${subject} lost the mark of ${inWords(mark)}${changesInWords(changes)}${because(reason)}.`,
    tally: () => ({ marks: -1 }),
  },
);

export const MarkRevised = defineEvent(
  'MarkRevised',
  'The table of marks was amended, and this one follows its new row.',
  { mark: Mark, changes: Changes },
  {
    shownTo: { owner: ['mark', 'changes'] },
    tell: ({ mark, changes }, { subject }) =>
      `The mark of ${inWords(mark.id)} on ${subject} followed the amended rules${changesInWords(changes)}.`,
  },
);

export const MarkStirred = defineEvent(
  'MarkStirred',
  'A day passed for a mark that needs tending, or it was tended.',
  { ...which, condition: nullable(MarkCondition), dueAt: nullable(Type.Integer()) },
  {
    shownTo: { owner: ['number', 'mark', 'condition', 'dueAt'] },
    tell({ mark, condition }, { subject }) {
      if (!condition) return `The mark of ${inWords(mark)} left ${subject} untroubled.`;
      const { name, rolls, changes = {} } = condition;
      return `The mark of ${inWords(mark)} weighed on ${subject} (${inWords(name)}${rolls ? `, ${signed(rolls)} to all rolls` : ''}${changesInWords(changes)}).`;
    },
  },
);

export const MarkTested = defineEvent(
  'MarkTested',
  'The occasion of a mark arose.',
  {
    ...which,
    prevailed: Type.Boolean(),
    amount: Type.Optional(Type.Integer()),
    of: Type.Optional(term()),
  },
  {
    shownTo: { owner: ['number', 'mark', 'prevailed', 'amount', 'of'] },
    tell: ({ mark, prevailed, amount, of }, { subject }) =>
      `The mark of ${inWords(mark)} ${prevailed ? 'had its way with' : 'spared'} ${subject}${amount && of ? ` (${inWords(of)}: ${amount})` : ''}.`,
  },
);

export const ShockSuffered = defineEvent(
  'ShockSuffered',
  'A mark dealt a psychological shock, whose rules are the Judge’s to supply.',
  { mark: which.mark, dc: Type.Integer() },
  {
    shownTo: { owner: ['mark', 'dc'] },
    tell: ({ mark, dc }, { subject }) =>
      `The mark of ${inWords(mark)} dealt ${subject} a psychological shock at DC ${dc}.`,
    tally: () => ({ shocks: 1 }),
  },
);

export const StrictureViolated = defineEvent(
  'StrictureViolated',
  'The mystic broke the code of a mark, and has no magic until cleansed.',
  { ...which, nextDc: Type.Integer(), cleansingOwed: Type.Integer() },
  {
    shownTo: { owner: ['number', 'mark', 'nextDc', 'cleansingOwed'] },
    tell: ({ mark, cleansingOwed }, words) =>
      `${words.subject} broke the stricture of ${inWords(mark)}, and lost all magic until ${words.span(cleansingOwed)} of cleansing.`,
  },
);

export const Cleansed = defineEvent(
  'Cleansed',
  'The mystic’s powers are back.',
  {},
  {
    shownTo: { owner: [] },
    tell: (_, { subject }) => `${subject} was cleansed, and has magic again.`,
    tally: () => ({ cleansed: true }),
  },
);

function changed(
  mystic: Character,
  { mind = 0, spirit = 0, toughness = 0, dexterity = 0 }: Changes,
): Character {
  const { modifiers } = mystic;
  return {
    ...mystic,
    modifiers: { ...modifiers, mind: modifiers.mind + mind, spirit: modifiers.spirit + spirit },
    toughness: mystic.toughness + toughness,
    dexterity: mystic.dexterity + dexterity,
  };
}

function marking({ marks }: Character, number: number, change: Partial<Mark>): Mark[] {
  return marks.map((mark) => (mark.number === number ? { ...mark, ...change } : mark));
}

export const markReducers: Reducer<Character>[] = [
  on(MarkGained, (mystic: Character, { mark, included }) => ({
    ...(included ? mystic : changed(mystic, mark.changes)),
    marks: [...mystic.marks, mark],
    lastMark: Math.max(mystic.lastMark, mark.number),
  })),
  on(MarkRevised, (mystic: Character, { mark, changes }) => ({
    ...changed(mystic, changes),
    marks: mystic.marks.map((each) => (each.number === mark.number ? mark : each)),
  })),
  on(MarkLost, (mystic: Character, { number, changes, bounded }) => ({
    ...changed(mystic, changes),
    ...(bounded && boundedScores(changed(mystic, changes))),
    marks: mystic.marks.filter((mark) => mark.number !== number),
  })),
  on(MarkStirred, (mystic: Character, { number, condition, dueAt }) => ({
    ...mystic,
    marks: marking(mystic, number, { condition, dueAt }),
  })),
  on(MarkTested),
  on(ShockSuffered),
  on(StrictureViolated, (mystic: Character, { number, nextDc, cleansingOwed }) => ({
    ...mystic,
    marks: marking(mystic, number, { strictureDc: nextDc }),
    cleansingOwed,
  })),
  on(Cleansed, (mystic: Character) => ({ ...mystic, cleansingOwed: 0 })),
];
