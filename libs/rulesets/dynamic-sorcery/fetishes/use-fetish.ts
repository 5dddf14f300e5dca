import {
  defineTimedCommand,
  Field,
  field,
  idOf,
  nullable,
  oneOf,
  Optional,
  Refusal,
  refuse,
  ROUND,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import {
  Check,
  CheckOdds,
  checkOdds,
  neededFor,
  rollCheck,
  skillTest,
  type Test,
} from '../characters/checks.js';
import { checkAble } from '../health/conditions.js';
import { Spell } from '../spells/spell.js';
import { held, release, vesselOf } from '../vessels/holding.js';
import { Charge } from '../vessels/vessel.js';

class UseFetish {
  @Field(field.actor) character!: string;
  @Field(field.id) fetish!: string;
  @Optional(field.refByName(Spell), 'By default, the first that it holds') spell?: string;
}

const Plan = Type.Object({
  holder: idOf(Character),
  fetish: Type.String(),
  spell: idOf(Spell),
  caster: idOf(Character),
});
type Plan = Static<typeof Plan>;

const Use = Type.Object({
  outcome: oneOf(['success', 'failure', 'inert']),
  check: nullable(Check, { description: 'Made only for a spell that another hung' }),
  released: Type.Array(Charge),
  consumed: Type.Boolean(),
  duration: Type.Integer(),
});

/** The likelier of the ways that a stranger to the spell is trained in. */
function strangersTest(holder: Character, { rules }: Scene): Test | undefined {
  const tests = [
    ...(holder.spellcraft === null ? [] : [skillTest(holder, 'spellcraft', 15, rules)]),
    ...(holder.useMagicDevice === null ? [] : [skillTest(holder, 'useMagicDevice', 20, rules)]),
  ];
  return tests.toSorted((one, other) => neededFor(one) - neededFor(other))[0];
}

function testFor({ holder, caster }: Plan, world: Scene): Test | undefined {
  return holder === caster ? undefined : strangersTest(world.get(Character, holder), world);
}

export const useFetish = defineTimedCommand({
  name: 'UseFetish',
  summary: 'Releases a hung spell in one round. One that another hung needs Spellcraft or Use Magic Device.',
  role: 'player',
  body: UseFetish,
  rolls: { spellcraft: 20, useMagicDevice: 20 },
  plan: Plan,
  result: Use,
  begin({ character, fetish: id, spell }, world) {
    const holder = world.get(Character, character);
    const fetish = checkAble(holder) ?? held(holder, id, 'fetish');
    if (fetish instanceof Refusal) return fetish;
    const charge = fetish.charges.find((each) => spell === undefined || each.spell === spell);
    if (!charge)
      return refuse(
        'inert',
        `${id} holds no ${spell === undefined ? '' : 'such '}spell. Send HangSpell to charge it.`,
      );
    if (charge.caster !== character && !strangersTest(holder, world)) {
      return refuse(
        'untrained',
        `Another hung that spell, and ${holder.name} has neither Spellcraft nor Use Magic Device.`,
      );
    }
    return {
      participants: [character],
      duration: ROUND,
      plan: { holder: character, fetish: id, spell: charge.spell, caster: charge.caster },
    };
  },
  resolve(plan, world): Static<typeof Use> {
    const unused = { check: null, released: [], consumed: false, duration: ROUND };
    const fetish = vesselOf(world.get(Character, plan.holder), plan.fetish);
    const charge = fetish?.charges.find(
      ({ spell, caster }) => spell === plan.spell && caster === plan.caster,
    );
    if (!fetish || !charge) return { outcome: 'inert', ...unused };
    const test = testFor(plan, world);
    const check = test ? rollCheck(plan.holder, test, world) : null;
    if (check && !check.passed) return { outcome: 'failure', ...unused, check };
    return {
      outcome: 'success',
      check,
      released: [charge],
      consumed: release(plan.holder, fetish, [charge], world),
      duration: ROUND,
    };
  },
  odds: {
    schema: Type.Object({
      ...CheckOdds.properties,
      dc: nullable(Type.Integer()),
      needed: nullable(Type.Integer()),
    }),
    of(plan, world) {
      const test = testFor(plan, world);
      return test ? checkOdds(test) : { dc: null, modifiers: [], needed: null, success: 1, warnings: [] };
    },
  },
});
