import {
  counted,
  defineEvent,
  idOf,
  kind,
  on,
  range,
  type Aggregate,
  type Entity,
  type RuleContext,
} from '@leyline/kernel/public';
import { countAt } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { afflict } from '../conditions/afflict.js';
import { fromBlank } from '../from-blank.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { Spell } from '../spells/spell.js';
import { THROW_DIE } from '../throws.js';
import { causeOf, secondsOf, type Casting } from './casting.js';
import { FormulaRevealed } from './events.js';
import { Answer } from './outcome.js';

const PERCENT = 100;

/** A stream of the Judge's for each caster, since the dice would tell the caster how far to trust a divination. */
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

const SearchThrown = defineEvent(
  'SearchThrown',
  'The secret throw of a spell that searches.',
  { character: idOf(Character), needed: Type.Integer(), roll: Type.Integer() },
  {
    tell: ({ character, needed, roll }, words) =>
      `The search of ${words.name(Character, character)} ${roll >= needed ? 'succeeded' : 'failed'}, on a roll of ${roll} against ${needed}.`,
  },
);

export const contactAggregate: Aggregate = {
  kind: Contact,
  audience: { readers: 'judge' },
  reducers: fromBlank((id) => ({ id }), [on(SphereContacted), on(SearchThrown)]),
};

export function searches(character: string, needed: number, world: RuleContext): boolean {
  const roll = world.roll(Contact, character, 'effect', THROW_DIE);
  world.record(Contact, character, SearchThrown({ character, needed, roll }));
  return roll >= needed;
}

/** Gives the questions that it took. Ruling: a power neither withholds a formula nor falsifies it. */
function askForFormula(asker: string, allowed: number, { plan, tally, world }: Casting): number {
  if (plan.askFor === undefined) return 0;
  const { id: spell, level } = world.get(Spell, plan.askFor);
  tally.learned.formula = level <= allowed ? spell : null;
  if (level > allowed) return 0;
  const into = world.get(Character, asker).kind === 'ceremonialist' ? 'codices' : 'spellBooks';
  world.record(Character, asker, FormulaRevealed({ spell, into }));
  return level;
}

export function contact(deed: DeedOf<'contact'>, asker: string, casting: Casting): boolean {
  const { plan, report, tally, world } = casting;
  const allowed = countAt(deed.questions, report);
  const { questions = plan.askFor === undefined ? allowed : 0 } = plan;
  const forFormula = askForFormula(asker, allowed, casting);
  const roll = () => world.roll(Contact, asker, 'effect', PERCENT);
  const answers = range(1, Math.min(questions, allowed - forFormula)).map(() => ({
    knows: roll() > deed.unknownPercent,
    truthful: roll() <= deed.truthPercent,
  }));
  const asked = forFormula + answers.length;
  const insane = asked > 0 && roll() <= countAt(deed.insanityPercent, report);
  world.record(Contact, asker, SphereContacted({ character: asker, answers, insane }));
  tally.learned.answers = answers;
  if (insane) {
    const duration = Math.max(1, asked * secondsOf(deed.insanityPerQuestion, asker, casting));
    afflict(asker, { condition: 'insane', ...causeOf(casting), duration }, world);
  }
  return true;
}
