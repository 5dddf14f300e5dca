import { idOf, oneOf, plays, quantity, ROUND, type RuleContext } from '@leyline/kernel/public';
import { D20, isWarded, ThrowOdds } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { effects, influencesOn, is, present, readyLuck } from '../effects/effects.js';
import { makeThrow, Throw, throwOdds, type Trial } from '../effects/throws.js';
import { changeLoss } from '../health/losses.js';
import { Character } from '../sheet/character.js';
import { CantripCast, FORMS, LuckSacrificed, OUTCOMES } from './events.js';
import { hasRoomFor } from './limits.js';

const CantripPlan = Type.Object({
  caster: idOf(Character),
  target: idOf(Character),
  giver: idOf(Character, { description: 'Whose Luck pays' }),
  form: oneOf(FORMS),
  luck: Type.Integer(),
  modifier: quantity('modifier'),
  dc: Type.Integer(),
  situation: Type.String(),
  vessel: Type.Optional(Type.String()),
  ready: Type.Boolean(),
  duration: quantity('span'),
});
type CantripPlan = Static<typeof CantripPlan>;

const CantripReport = Type.Object({
  outcome: oneOf(OUTCOMES),
  modifier: quantity('modifier', { description: 'To the roll; 0 unless it worked' }),
  check: Throw,
  duration: quantity('span'),
});

function trialOf({ dc, form }: CantripPlan): Trial {
  return { ability: 'cantrips', dc, penaltyDie: form === 'hasty' };
}

/** A permanent hex is held to the limits of the Luck that its bearer will have left. */
function takesHold(
  { caster, target, giver, form, luck, modifier }: CantripPlan,
  world: RuleContext,
): boolean {
  const bearer = world.get(Character, target);
  const payer = world.get(Character, giver);
  const left = bearer.luck - (form === 'permanent' && giver === target ? luck : 0);
  return (
    !bearer.retired &&
    !payer.retired &&
    !is(world.get(Character, caster), 'countered') &&
    !isWarded(influencesOn(bearer), 0, []) &&
    present(payer).luck >= luck &&
    hasRoomFor({ ...bearer, luck: left }, modifier)
  );
}

function payLuck({ giver, luck }: CantripPlan, forGood: boolean, world: RuleContext): void {
  const payer = world.get(Character, giver);
  if (forGood) world.record(Character, giver, LuckSacrificed({ change: -luck, luck: payer.luck - luck }));
  else changeLoss(giver, 'luckSpent', Math.min(luck, present(payer).luck), { cause: 'cantrip' }, world);
}

function bestow(
  { caster, target, form, modifier, situation, vessel, ready }: CantripPlan,
  world: RuleContext,
): void {
  if (form === 'hasty') {
    if (ready) readyLuck(target, modifier, world.now + ROUND, world);
    return;
  }
  const until = form === 'permanent' ? null : world.now + world.rules.seconds({ years: 1 });
  const hex = {
    number: effects.nextNumber(target, {}, world),
    caster,
    modifier,
    situation,
    until,
    ...(vessel && { vessel }),
  };
  effects.begin(target, hex, world);
}

/** All that cantrips and permanent hexes have in common. */
export const CANTRIP = {
  role: 'player' as const,
  rolls: { cantrip: { title: 'Cantrips check', sides: D20 } },
  plan: CantripPlan,
  result: CantripReport,
  odds: {
    schema: ThrowOdds,
    of(plan: CantripPlan, world: RuleContext) {
      const wasted = plays(world.caller, plan.target) && !takesHold(plan, world);
      return throwOdds(world.get(Character, plan.caster), trialOf(plan), [
        ...(wasted
          ? [
              'It would be wasted: the target is at the limit of net hexes or out of reach, or the caster is countered.',
            ]
          : []),
        ...(plan.form === 'permanent' ? [`A success costs ${plan.luck} Luck for good.`] : []),
      ]);
    },
  },

  resolve(plan: CantripPlan, world: RuleContext): Static<typeof CantripReport> {
    const { caster, target, form, modifier, duration } = plan;
    const check = makeThrow(caster, 'cantrip', trialOf(plan), world);
    const worked = check.passed && takesHold(plan, world);
    const spoiled = check.passed ? 'wasted' : 'failed';
    const outcome = worked ? 'worked' : spoiled;
    world.record(Character, caster, CantripCast({ target, form, modifier, outcome }));
    if (target !== caster) effects.endOn(caster, 'meddled', world);
    payLuck(plan, worked && form === 'permanent', world);
    if (worked) bestow(plan, world);
    return { outcome, modifier: worked ? modifier : 0, check, duration };
  },
};
