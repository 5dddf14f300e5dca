import {
  defineTimedCommand,
  field,
  HOUR,
  idOf,
  nullable,
  oneOf,
  optional,
  quantity,
  required,
  term,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { oddsOf, ThrowOdds } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Check, CheckOutcome, checkTrained, outcomeOf, rollCheck, testOf } from '../effects/checks.js';
import { Character } from '../sheet/character.js';
import { nextId } from '../sheet/possessions.js';
import { PREPARATIONS } from '../sheet/vessel.js';
import { PurchaseDc } from '../spells/spell.js';
import { VesselMade } from '../vessels/events.js';
import { checkHandsFree } from '../vessels/holding.js';

class PreparePotion extends withFields({
  character: field.actor,
  levels: required(field.integer(0, 20), 'The spell levels that it is to hold'),
  kind: optional(field.word(PREPARATIONS), 'By default, a potion'),
  name: optional(field.name),
}) {}

const Plan = Type.Object({
  alchemist: idOf(Character),
  kind: oneOf(PREPARATIONS),
  name: Type.String(),
  levels: Type.Integer(),
  purchaseDc: Type.Integer(),
  duration: quantity('span'),
});

function brewing({ alchemist, levels }: Static<typeof Plan>, world: RuleContext) {
  return testOf(world.get(Character, alchemist), 'alchemy', 10 + levels, world.rules);
}

export const preparePotion = defineTimedCommand({
  name: 'PreparePotion',
  summary: 'Prepares an empty potion or oil, in an hour a level, with an Alchemy check.',
  presentation: {
    title: 'Prepare a potion',
    topic: 'Fetishes and potions',
    keywords: 'brew alchemy oil',
    headlines: [
      ['The potion is prepared', 'good', { outcome: 'success' }, { VesselMade: true }],
      ['The brew is spoiled', 'warn', {}, { VesselMade: false }],
    ],
    leads: ['purchaseDc'],
  },
  role: 'player',
  body: PreparePotion,
  doing: 'preparing a potion',
  rolls: { alchemy: { title: 'Alchemy check', sides: 20, count: 1 } },
  plan: Plan,
  result: Type.Object({
    outcome: CheckOutcome,
    ...Check.properties,
    potion: nullable(term()),
    purchaseDc: PurchaseDc,
    duration: quantity('span'),
  }),
  begin({ character, levels, kind = 'potion', name = kind === 'oil' ? 'Oil' : 'Potion' }, world) {
    const alchemist = world.get(Character, character);
    const duration = Math.max(1, levels) * HOUR;
    const plan = { alchemist: character, kind, name, levels, purchaseDc: 8 + levels, duration };
    return (
      checkTrained(alchemist, 'alchemy') ??
      checkHandsFree(alchemist) ?? { participants: [character], duration, plan }
    );
  },
  resolve(plan, world) {
    const { alchemist, kind, name, levels, purchaseDc, duration } = plan;
    const check = rollCheck(alchemist, brewing(plan, world), world);
    const potion = check.passed ? nextId(world.get(Character, alchemist), kind, world) : null;
    if (potion !== null) {
      const vessel = { id: potion, kind, name, levels, reusableFor: null, charges: [], spent: false };
      world.record(Character, alchemist, VesselMade({ vessel, purchaseDc, costTimes: 1, componentsDcs: [] }));
    }
    return { outcome: outcomeOf(check), ...check, potion, purchaseDc, duration };
  },
  odds: {
    schema: ThrowOdds,
    of: (plan, world) =>
      oddsOf(brewing(plan, world), [
        `The materials, at purchase DC ${plan.purchaseDc}, are spent either way.`,
      ]),
  },
});
