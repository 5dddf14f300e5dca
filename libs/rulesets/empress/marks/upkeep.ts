import {
  DAY,
  defineCommand,
  earliest,
  field,
  hinted,
  inWords,
  nullable,
  quantity,
  Refusal,
  refuse,
  required,
  withFields,
  type Reaction,
  type RuleContext,
  type Timer,
} from '@leyline/kernel/public';
import { D20, hasTrait } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { effects } from '../effects/effects.js';
import { makeThrow } from '../effects/throws.js';
import { hasCome } from '../has-come.js';
import { houseDuration } from '../house-durations.js';
import { Character } from '../sheet/character.js';
import { MarkCondition, type Mark } from '../sheet/mark.js';
import { MarkStirred, ShockSuffered } from './events.js';
import { markBorne } from './gain-mark.js';

const PAIN_DC = 15;
const HALLUCINATION_DC = 12;

type Turn = Pick<Mark, 'condition' | 'dueAt'>;

function stir(id: string, { number, id: mark }: Mark, turn: Turn, world: RuleContext): void {
  world.record(Character, id, MarkStirred({ number, mark, ...turn }));
}

function passDay(id: string, mark: Mark, world: RuleContext): Turn {
  const tomorrow = world.now + DAY;
  switch (mark.trait) {
    case 'needs-potion':
      return { condition: { name: 'headache', rolls: -1 }, dueAt: null };
    case 'hallucinations': {
      const sees = world.roll(Character, id, 'hallucination', D20) === 1;
      if (sees) world.record(Character, id, ShockSuffered({ mark: mark.id, dc: HALLUCINATION_DC }));
      return { condition: null, dueAt: tomorrow };
    }
    case 'constant-pain': {
      // Yesterday's pain or drugs wear off before today's save.
      if (mark.condition) stir(id, mark, { condition: null, dueAt: tomorrow }, world);
      const { passed } = makeThrow(id, 'pain', { ability: 'toughness', dc: PAIN_DC }, world);
      return { condition: passed ? null : { name: 'pain', rolls: -3 }, dueAt: tomorrow };
    }
    default:
      return { condition: null, dueAt: null };
  }
}

function isOutOfTime(mystic: Character): boolean {
  return mystic.dead || hasTrait(effects.influencesBorne(mystic), 'timeless');
}

export const markTimer: Timer<Character> = {
  kind: 'mark',
  due: (mystic) => (isOutOfTime(mystic) ? null : earliest(mystic.marks.map(({ dueAt }) => dueAt))),
  fire({ id, marks }, world) {
    for (const mark of marks)
      if (hasCome(mark.dueAt, world.now)) stir(id, mark, passDay(id, mark, world), world);
  },
};

/** What fell due while a mystic was out of time happens once, on the return. */
export const returnToTime: Reaction<Character> = {
  react({ before, after }, world) {
    if (isOutOfTime(before) && !isOutOfTime(after)) markTimer.fire(world.get(Character, after.id), world);
  },
};

function dose(id: string, { trait, condition: before }: Mark, world: RuleContext): Turn | undefined {
  switch (trait) {
    case 'needs-potion':
      return { condition: null, dueAt: world.now + DAY };
    case 'constant-pain':
      return { condition: { name: 'painkillers', rolls: -1 }, dueAt: world.now + DAY };
    case 'drinks': {
      // More drink sobers no one, so a bad roll cannot be tried again.
      const penalty = Math.min(-world.roll(Character, id, 'markAmount', 6), before?.changes?.mind ?? 0);
      const condition: MarkCondition = { name: 'drunk', changes: { mind: penalty, dexterity: penalty } };
      return { condition, dueAt: world.now + houseDuration('drunkenness', world.rules) };
    }
    default:
      return undefined;
  }
}

class TendMark extends withFields({
  character: field.actor,
  mark: hinted(required(field.openWord(), 'One of those on the sheet'), {
    suggests: { from: 'character', list: 'marks', key: 'id', label: ['id', 'type'] },
  }),
}) {}

export const tendMark = defineCommand({
  name: 'TendMark',
  summary: 'Takes what a mark demands: the day’s potion, painkillers, or drink.',
  presentation: {
    title: 'Tend a mark',
    topic: 'Marks',
    keywords: 'potion painkillers drink',
    startsFrom: { character: { marks: true } },
    headlines: [['The mark is tended', 'good']],
    leads: ['until'],
  },
  role: 'player',
  body: TendMark,
  rolls: { markAmount: { title: 'Extent of the mark', sides: 6, rare: true } },
  result: Type.Object({ condition: nullable(MarkCondition), until: nullable(quantity('moment')) }),
  decide({ character, mark: id }, world) {
    const mystic = world.get(Character, character);
    const mark = markBorne(mystic, id);
    if (mark instanceof Refusal) return mark;
    const turn = dose(character, mark, world);
    if (!turn)
      return refuse('needs-no-tending', `The mark of ${inWords(mark.id)} asks for no potion, drug or drink.`);
    stir(character, mark, turn, world);
    // One dose serves for a mark that is borne twice, and weighs on its bearer once.
    for (const twin of mystic.marks.filter((each) => each.id === id && each !== mark)) {
      stir(character, twin, { ...turn, condition: null }, world);
    }
    return { condition: turn.condition, until: turn.dueAt };
  },
});
