import {
  chance,
  defineCommand,
  field,
  hinted,
  inWords,
  Modifier,
  Refusal,
  refuse,
  required,
  term,
  Warnings,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { D20 } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { LUCK_DC, makeThrow, Throw, throwOdds } from '../effects/throws.js';
import { Character, inPlay } from '../sheet/character.js';
import { LARGEST_MARK_DIE } from '../sheet/mark.js';
import { MarkTested } from './events.js';
import { markBorne } from './gain-mark.js';

class TestMark extends withFields({
  character: field.ref(Character),
  mark: hinted(required(field.openWord(), 'One of those on the sheet'), {
    suggests: { from: 'character', list: 'marks', key: 'id', label: ['id', 'type'] },
  }),
}) {}

function occasion({ character, mark: id }: TestMark, world: RuleContext) {
  const mystic = inPlay(character, world);
  if (mystic instanceof Refusal) return mystic;
  const mark = markBorne(mystic, id);
  if (mark instanceof Refusal) return mark;
  if (!mark.test)
    return refuse('no-throw', `The mark of ${inWords(mark.id)} calls for no roll. Name one that has a test.`);
  const { ability, dc = LUCK_DC, oneIn, die } = mark.test;
  return { mystic, mark, challenge: ability && { ability, dc }, oneIn, die };
}

export const testMark = defineCommand({
  name: 'TestMark',
  summary:
    'Rolls what a mark calls for when its occasion comes: a save, a chance, or a die of damage or time.',
  presentation: {
    title: 'Test a mark',
    topic: 'Marks',
    keywords: 'save occasion roll',
    startsFrom: { character: { marks: true } },
    headlines: [
      ['The mark has its way', 'bad', { prevailed: true }],
      ['The mark is withstood', 'good'],
    ],
    leads: ['amount'],
  },
  role: 'judge',
  body: TestMark,
  rolls: {
    save: { title: 'Saving throw', sides: D20 },
    chance: { title: 'Mark’s chance', sides: LARGEST_MARK_DIE, count: 1 },
    markAmount: { title: 'Extent of the mark', sides: LARGEST_MARK_DIE, rare: true },
  },
  result: Type.Object({
    prevailed: Type.Boolean({ description: 'The mark had its way' }),
    save: Type.Optional(Throw),
    amount: Type.Optional(Type.Integer()),
    of: Type.Optional(term({ description: 'What the amount counts' })),
  }),
  odds: {
    schema: Type.Object({
      modifiers: Type.Array(Modifier),
      prevails: chance('The mark has its way', { title: 'The mark prevails', tone: 'bad', extreme: 'worst' }),
      warnings: Warnings,
    }),
    of(command, world) {
      const found = occasion(command, world);
      if (found instanceof Refusal) return found;
      const { mystic, challenge, oneIn = 1 } = found;
      const { modifiers = [], failure = 1, warnings = [] } = challenge ? throwOdds(mystic, challenge) : {};
      return { modifiers, prevails: failure / oneIn, warnings };
    },
  },
  decide(command, world) {
    const found = occasion(command, world);
    if (found instanceof Refusal) return found;
    const { mark, challenge, oneIn, die } = found;
    const id = command.character;
    const save = challenge && makeThrow(id, 'save', challenge, world);
    const prevailed =
      !save?.passed && (oneIn === undefined || world.roll(Character, id, 'chance', oneIn) === 1);
    const rolled = prevailed &&
      die && { amount: world.roll(Character, id, 'markAmount', die.sides), of: die.of };
    world.record(Character, id, MarkTested({ number: mark.number, mark: mark.id, prevailed, ...rolled }));
    return { prevailed, ...(save && { save }), ...rolled };
  },
});
