import {
  DAY,
  defineEvent,
  defineTimedCommand,
  field,
  idOf,
  on,
  quantity,
  refuse,
  withFields,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { oddsOf, ThrowOdds } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Check, CheckOutcome, checkTrained, outcomeOf, rollCheck, testOf } from '../effects/checks.js';
import { Character, MOST_SPELLS } from '../sheet/character.js';
import { PurchaseDc, Spell } from '../spells/spell.js';

const SpellStudied = defineEvent(
  'SpellStudied',
  'An attempt to learn a spell ended.',
  { spell: idOf(Spell), learned: Type.Boolean(), purchaseDc: PurchaseDc },
  {
    shownTo: { owner: ['spell', 'learned', 'purchaseDc'] },
    tell: ({ spell, learned }, words) =>
      `${words.subject} ${learned ? 'learned' : 'failed to learn'} ${words.name(Spell, spell)}.`,
    tally: ({ learned }) => (learned ? { spellsLearned: 1 } : undefined),
  },
);

export const learningReducers = [
  on(SpellStudied, (character: Character, { spell, learned }) =>
    learned && !character.spells.includes(spell)
      ? { ...character, spells: [...character.spells, spell] }
      : character,
  ),
];

class LearnSpell extends withFields({
  character: field.actor,
  spell: field.refByName(Spell),
}) {}

const Plan = Type.Object({
  student: idOf(Character),
  spell: idOf(Spell),
  dc: Type.Integer(),
  purchaseDc: Type.Integer(),
  duration: quantity('span'),
});

function checkNew({ name, spells }: Character, spell: Spell): Refusal | undefined {
  if (spells.includes(spell.id)) return refuse('already-known', `${name} already knows ${spell.name}.`);
  if (spells.length < MOST_SPELLS) return undefined;
  return refuse(
    'too-many-spells',
    `${name} knows ${MOST_SPELLS} spells, the most that a sheet holds. The Judge can strike one out.`,
  ).pointingTo('UpdateCharacter');
}

const study = (student: string, dc: number, world: RuleContext) =>
  testOf(world.get(Character, student), 'spellcraft', dc, world.rules);

export const learnSpell = defineTimedCommand({
  name: 'LearnSpell',
  summary: 'Studies a spell for a day a level, and checks Spellcraft to learn it. It may be tried again.',
  presentation: {
    title: 'Learn a spell',
    topic: 'Learning',
    keywords: 'study teach',
    headlines: [
      ['The spell is learned', 'good', { outcome: 'success' }, { 'SpellStudied.*.learned': true }],
      ['The study fails', 'warn', {}, { SpellStudied: true }],
    ],
    leads: ['purchaseDc'],
  },
  role: 'player',
  body: LearnSpell,
  doing: 'learning a spell',
  withSpell: { doing: 'learning' },
  rolls: { spellcraft: { title: 'Spellcraft check', sides: 20, count: 1 } },
  plan: Plan,
  result: Type.Object({
    outcome: CheckOutcome,
    ...Check.properties,
    purchaseDc: PurchaseDc,
    duration: quantity('span'),
  }),
  begin(command, world) {
    const student = world.get(Character, command.character);
    const spell = world.get(Spell, command.spell);
    const duration = Math.max(1, spell.level) * DAY;
    return (
      checkTrained(student, 'spellcraft') ??
      checkNew(student, spell) ?? {
        participants: [student.id],
        duration,
        plan: {
          student: student.id,
          spell: spell.id,
          dc: 12 + spell.level,
          purchaseDc: 8 + spell.level,
          duration,
        },
      }
    );
  },
  resolve({ student, spell, dc, purchaseDc, duration }, world) {
    const check = rollCheck(student, study(student, dc, world), world);
    world.record(Character, student, SpellStudied({ spell, learned: check.passed, purchaseDc }));
    return { outcome: outcomeOf(check), ...check, purchaseDc, duration };
  },
  odds: {
    schema: ThrowOdds,
    of: ({ student, dc, purchaseDc }, world) =>
      oddsOf(study(student, dc, world), [
        `The materials, at purchase DC ${purchaseDc}, are spent either way.`,
      ]),
  },
});
