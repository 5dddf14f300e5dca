import {
  defineTimedCommand,
  field,
  hinted,
  idOf,
  nullable,
  oneOf,
  optional,
  pickFields,
  quantity,
  Refusal,
  refuse,
  ROUND,
  term,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import {
  castingBy,
  Fates,
  neededFor,
  oddsOf,
  subjectsField,
  ThrowOdds,
  type Attempt,
} from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Check, rollCheck, testOf, type Test } from '../effects/checks.js';
import { castOf, checkAim, EFFECT_ROLLS, magic, namedIn, Subjects, type Cast } from '../magic/magic.js';
import { Character } from '../sheet/character.js';
import { Charge } from '../sheet/vessel.js';
import { Spell } from '../spells/spell.js';
import { held, release, vesselOf } from '../vessels/holding.js';

class UseFetish extends withFields({
  character: field.actor,
  fetish: hinted(field.id, {
    suggests: { from: 'character', list: 'vessels', key: 'id', label: ['name', 'kind', 'levels'] },
  }),
  spell: optional(field.refByName(Spell), 'By default, the first that it holds'),
  subjects: optional(subjectsField, 'Those whom it is cast on'),
}) {}

const Plan = Type.Object({
  holder: idOf(Character),
  fetish: term(),
  spell: idOf(Spell),
  caster: idOf(Character),
  subjects: Subjects,
});
type Plan = Static<typeof Plan>;

const Use = Type.Object({
  outcome: oneOf(['success', 'failure', 'inert']),
  check: nullable(Check, { description: 'Made only for a spell that another hung' }),
  released: Type.Array(Charge),
  consumed: Type.Boolean(),
  duration: quantity('span'),
  subjects: Fates,
});
type Use = Static<typeof Use>;

/** The likelier of the ways that a stranger to the spell is trained in. */
function strangersTest(holder: Character, { rules }: RuleContext): Test | undefined {
  const tests = [
    ...(holder.spellcraft === null ? [] : [testOf(holder, 'spellcraft', 15, rules, ['casting'])]),
    ...(holder.useMagicDevice === null ? [] : [testOf(holder, 'useMagicDevice', 20, rules, ['casting'])]),
  ];
  return tests.toSorted((one, other) => neededFor(one) - neededFor(other))[0];
}

function testFor({ holder, caster }: Plan, world: RuleContext): Test | undefined {
  return holder === caster ? undefined : strangersTest(world.get(Character, holder), world);
}

function aim(command: UseFetish, world: RuleContext): Plan | Refusal {
  const { character, fetish: id, spell } = command;
  const holder = world.get(Character, character);
  const fetish = held(holder, id, 'fetish');
  if (fetish instanceof Refusal) return fetish;
  const charge = fetish.charges.find((each) => spell === undefined || each.spell === spell);
  if (!charge)
    return refuse(
      'inert',
      `That fetish holds no ${spell === undefined ? '' : 'such '}spell. Hang one in it first.`,
    ).pointingTo('HangSpell');
  if (charge.caster !== character && !strangersTest(holder, world)) {
    return refuse(
      'untrained',
      `Another hung that spell, and ${holder.name} has neither Spellcraft nor Use Magic Device.`,
    );
  }
  const plan = {
    holder: character,
    fetish: id,
    spell: charge.spell,
    caster: charge.caster,
    ...namedIn(command),
  };
  return checkAim({ ...charge, ...plan, caster: character }, world) ?? plan;
}

function trigger(plan: Plan, world: RuleContext): Attempt<Cast> & Omit<Use, 'duration' | 'subjects'> {
  const unused = { casting: null, check: null, released: [], consumed: false };
  const fetish = vesselOf(world.get(Character, plan.holder), plan.fetish);
  const charge = fetish?.charges.find(({ spell, caster }) => spell === plan.spell && caster === plan.caster);
  if (!fetish || !charge) return { outcome: 'inert', ...unused };

  const test = testFor(plan, world);
  const check = test ? rollCheck(plan.holder, test, world) : null;
  if (check && !check.passed) return { outcome: 'failure', ...unused, check };
  return {
    outcome: 'success',
    check,
    released: [charge],
    consumed: release(plan, fetish, [charge], world),
    casting: castOf({ ...charge, ...plan, caster: plan.holder }, world),
  };
}

const fromFetish = castingBy(magic, { aim, throw: trigger });

export const useFetish = defineTimedCommand({
  name: 'UseFetish',
  summary: 'Releases a hung spell in one round. One that another hung needs Spellcraft or Use Magic Device.',
  presentation: {
    title: 'Use a fetish',
    topic: 'Fetishes and potions',
    keywords: 'cast release',
    use: 'often',
    startsFrom: { character: { 'vessels.*.kind': 'fetish' } },
    headlines: [
      ['The spell is released', 'good', { outcome: 'success' }, { SpellsReleased: true }],
      ['The fetish is inert', 'warn', { outcome: 'inert' }],
      ['The fetish does not answer', 'warn', {}, { CheckRolled: true }],
    ],
    leads: ['released', 'subjects'],
  },
  role: 'player',
  body: UseFetish,
  doing: 'using a fetish',
  withSpell: { doing: 'using a fetish to release' },
  rolls: {
    spellcraft: { title: 'Spellcraft check', sides: 20, count: 1 },
    useMagicDevice: { title: 'Use Magic Device check', sides: 20, count: 1 },
    ...EFFECT_ROLLS,
  },
  plan: Plan,
  result: Use,
  begin(command, world) {
    const plan = fromFetish.begin(command, world);
    return plan instanceof Refusal ? plan : { participants: [plan.holder], duration: ROUND, plan };
  },
  resolve(plan, world) {
    const { thrown, fates } = fromFetish.resolve(plan, world);
    return { ...pickFields(Use, thrown), duration: ROUND, subjects: fates };
  },
  odds: {
    schema: Type.Object({
      ...ThrowOdds.properties,
      dc: nullable(Type.Integer()),
      needed: hinted(nullable(Type.Integer()), { title: 'Needed on the die' }),
    }),
    of(plan, world) {
      const test = testFor(plan, world);
      return test
        ? oddsOf(test)
        : { dc: null, modifiers: [], needed: null, success: 1, failure: 0, warnings: [] };
    },
  },
});
