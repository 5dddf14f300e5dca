import { counted, defineEvent, idOf, kind, on, range, type Aggregate, type Entity } from '@leyline/kernel';
import { countAt } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { afflict } from '../conditions/afflict.js';
import { fromBlank } from '../from-blank.js';
import { HIGHEST_EFFECT_LEVEL } from '../spells/descriptions/index.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { causeOf, secondsOf, type Casting } from './casting.js';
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

export function contact(deed: DeedOf<'contact'>, asker: string, casting: Casting): boolean {
  const { plan, report, tally, world } = casting;
  const { questions = HIGHEST_EFFECT_LEVEL } = plan;
  const roll = () => world.roll(Contact, asker, 'effect', PERCENT);
  const answers = range(1, Math.min(questions, countAt(deed.questions, report))).map(() => ({
    knows: roll() > deed.unknownPercent,
    truthful: roll() <= deed.truthPercent,
  }));
  const insane = answers.length > 0 && roll() <= countAt(deed.insanityPercent, report);
  world.record(Contact, asker, SphereContacted({ character: asker, answers, insane }));
  tally.learned.answers = answers;
  if (insane) {
    const duration = Math.max(1, answers.length * secondsOf(deed.insanityPerQuestion, asker, casting));
    afflict(asker, { condition: 'insane', ...causeOf(casting), duration }, world);
  }
  return true;
}
