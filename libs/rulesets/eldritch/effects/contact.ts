import { counted, defineEvent, idOf, kind, on, range, type Aggregate, type Entity } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { afflict } from '../conditions/afflict.js';
import { fromBlank } from '../from-blank.js';
import { countAt } from '../spells/descriptions/index.js';
import { causeOf, secondsOf, type Casting, type ChangeOf } from './casting.js';
import { Answer } from './outcome.js';

const PERCENT = 100;

/** A stream of the Judge's for each caster, since the dice would tell the caster which answers are lies. */
const Contact = kind<Entity>('contact');

const SphereContacted = defineEvent(
  'SphereContacted',
  'How a power of another sphere answered each question.',
  { character: idOf(Character), answers: Type.Array(Answer), insane: Type.Boolean() },
  {
    tell({ character, answers }, words) {
      const sound = answers.filter(({ knows, truthful }) => knows && truthful).length;
      return `A power gave ${words.name(Character, character)} ${counted(answers.length, 'answer')}, ${sound} of them both known and true.`;
    },
  },
);

export const contactAggregate: Aggregate = {
  kind: Contact,
  audience: { readers: 'judge' },
  reducers: fromBlank((id) => ({ id }), [on(SphereContacted)]),
};

export function contact(change: ChangeOf<'contact'>, casting: Casting): Answer[] {
  const { plan, report, world } = casting;
  const { lead, questions = Infinity } = plan;
  const { level } = report;
  const roll = () => world.roll(Contact, lead, 'effect', PERCENT);
  const answers = range(1, Math.min(questions, countAt(change.questions, level))).map(() => ({
    knows: roll() > change.unknownPercent,
    truthful: roll() <= change.truthPercent,
  }));
  const insane = answers.length > 0 && roll() <= countAt(change.insanityPercent, level);
  world.record(Contact, lead, SphereContacted({ character: lead, answers, insane }));
  if (insane) {
    const duration = answers.length * secondsOf(change.insanityPerQuestion, level, lead, world);
    afflict(lead, { condition: 'insane', ...causeOf(casting), duration }, world);
  }
  return answers;
}
