import {
  assumptionAbout,
  chance,
  chanceOf,
  defineCommand,
  field,
  invalidField,
  judgeOnly,
  Modifier,
  optional,
  refuse,
  required,
  thatApply,
  totalOf,
  Warnings,
  withFields,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import {
  chanceToPass,
  checkConsent,
  checkRetry,
  D20,
  diceFor,
  passes,
  throwAgainst,
} from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { CheckOutcome, CheckRolled, outcomeOf, testOf } from '../effects/checks.js';
import { die } from '../effects/conditions.js';
import { is } from '../effects/effects.js';
import { changeEnergy } from '../health/energy.js';
import { changeHitPoints, loseHealth } from '../health/health.js';
import { Character, has } from '../sheet/character.js';
import { noConverter } from './converter.js';
import { energyFrom, pointsFor } from './rates.js';
import { corrupt, countVictim, DonorSeized, obsessionTest, seizing } from './taint.js';

class Sacrifice extends withFields({
  character: required(field.actor, 'Who holds the converter'),
  donor: optional(field.ref(Character), 'By default the character, who can give only hit points'),
  health: optional(field.integer(0, 10_000), 'Two make a point of energy'),
  hitPoints: optional(field.integer(0, 10_000), 'Each makes four points of energy'),
  unwilling: judgeOnly(optional(field.flag, 'Judge: the donor is held against its will, and resists'), false),
}) {}

function terms(command: Sacrifice, world: RuleContext) {
  const { character, health = 0, hitPoints = 0, unwilling = false } = command;
  const donor = world.get(Character, command.donor ?? character);
  const energy = energyFrom('health', health, world.rules) + energyFrom('hit-points', hitPoints, world.rules);
  const kills = hitPoints > 0 && world.knows(Character, donor.id) && hitPoints >= donor.hitPoints;
  return { taker: world.get(Character, character), donor, health, hitPoints, unwilling, energy, kills };
}
type Terms = ReturnType<typeof terms>;

function checkOrder({ taker, donor, health, unwilling, energy }: Terms): Refusal | undefined {
  if (energy === 0) return invalidField('health', 'or hit points must come to a point of energy at least');
  if (donor.id === taker.id && (health > 0 || unwilling))
    return invalidField('donor', 'must be another character');
  if (!taker.converter) return noConverter(taker);
  const room = taker.converter.capacity - taker.energy.sacrificed;
  return energy > room
    ? refuse(
        'converter-full',
        `That makes ${energy} energy, and the converter has room for ${room}. Take less.`,
      )
    : undefined;
}

function checkHasEnough(donor: Character, health: number, hitPoints: number): Refusal | undefined {
  const hasEnough = health <= Math.max(0, donor.health) && hitPoints <= Math.max(0, donor.hitPoints);
  if (hasEnough && !has(donor, 'dead')) return undefined;
  const state = has(donor, 'dead')
    ? 'is dead'
    : `has ${donor.health} health and ${donor.hitPoints} hit points`;
  return refuse('donor-spent', `${donor.name} ${state}. Take less, or find another donor.`);
}

/**
 * Consent covers health, which comes back by itself, and not hit points, which do not. Another's donor need have only
 * enough for a point of energy, since refusals of each amount in turn would measure the health.
 */
function checkDonor({ taker, donor, health, hitPoints }: Terms, world: RuleContext): Refusal | undefined {
  const isKnown = world.knows(Character, donor.id);
  if (hitPoints > 0 && !isKnown)
    return refuse('forbidden', `Only a Judge may take the hit points of ${donor.name}. Take health instead.`);
  const needed = isKnown ? health : pointsFor('health', 1, world.rules);
  const hindrance = () => checkHasEnough(donor, needed, hitPoints);
  return checkConsent(donor.id, taker, world, { code: 'donor-spent', task: 'give health', hindrance });
}

/** The donor saves against the taker's Spellcraft total, and so wins a tie. */
function contest({ taker, donor }: Terms, { rules }: RuleContext) {
  const { modifiers } = testOf(taker, 'spellcraft', 0, rules);
  return {
    modifiers,
    saveAgainst: (roll: number) => testOf(donor, 'will', roll + totalOf(modifiers), rules),
  };
}

function overcomes(deal: Terms, world: RuleContext): boolean {
  const { taker, donor } = deal;
  const { modifiers, saveAgainst } = contest(deal, world);
  const roll = world.roll(Character, taker.id, 'spellcraft', D20);
  const save = throwAgainst(saveAgainst(roll), diceFor(Character, donor.id, 'will', world));
  const seized = { donor: donor.id, modifiers, roll, total: save.dc, resisted: save.passed };
  world.record(Character, taker.id, DonorSeized(seized));
  world.record(Character, donor.id, CheckRolled({ check: 'will', ...save }));
  return !save.passed;
}

function chanceToOvercome(deal: Terms, world: RuleContext): { modifiers: Modifier[]; success: number } {
  if (!deal.unwilling) return { modifiers: [], success: 1 };
  const { modifiers, saveAgainst } = contest(deal, world);
  return { modifiers, success: chanceOf([D20, D20], (own, theirs) => !passes(saveAgainst(own), theirs)) };
}

function take(
  { taker, donor, health, hitPoints, unwilling, energy, kills }: Terms,
  world: RuleContext,
): void {
  loseHealth(donor.id, health, 'sacrifice', world);
  changeHitPoints(donor.id, -hitPoints, 'sacrifice', world);
  if (kills) die(donor.id, world);
  changeEnergy(taker.id, { sacrificed: energy }, 'sacrifice', world);
  if (!is(donor, 'sentient', world.rules) || donor.id === taker.id) return;
  if (unwilling) corrupt(taker, world);
  if (kills) countVictim(taker, world);
}

export const sacrifice = defineCommand({
  name: 'Sacrifice',
  summary: 'Draws a donor’s health or hit points into the converter, as energy that pays the next drains.',
  presentation: {
    topic: 'Energy',
    keywords: 'donor blood necromancy converter',
    grave: true,
    startsFrom: { character: { converter: true } },
    headlines: [
      ['The donor dies', 'bad', { killed: true }],
      ['The energy is drawn', 'good', { outcome: 'success' }],
      ['No energy is drawn', 'warn'],
    ],
    leads: ['energy', 'obsessed'],
  },
  role: 'player',
  body: Sacrifice,
  rolls: {
    spellcraft: { title: 'Spellcraft check', sides: 20, count: 1 },
    will: { title: 'Will save', sides: 20 },
    urge: { title: 'Save against the urge', sides: 20, rare: true },
  },
  result: Type.Object({
    outcome: CheckOutcome,
    energy: Type.Integer(),
    killed: Type.Boolean(),
    obsessed: Type.Boolean(),
  }),
  decide(command, world) {
    const asked = terms(command, world);
    const refusal =
      checkOrder(asked) ??
      (asked.unwilling ? checkRetry(asked.taker, seizing(asked.donor.id), world) : undefined) ??
      checkDonor(asked, world);
    if (refusal) return refusal;
    world.beginAttempt();
    const health = Math.min(asked.health, Math.max(0, asked.donor.health));
    const deal = terms(Object.assign(new Sacrifice(), command, { health }), world);
    const passed = !deal.unwilling || overcomes(deal, world);
    if (passed) take(deal, world);
    const { obsessed } = world.get(Character, deal.taker.id);
    return {
      outcome: outcomeOf({ passed }),
      energy: passed ? deal.energy : 0,
      killed: passed && deal.kills,
      obsessed,
    };
  },
  odds: {
    schema: Type.Object({
      energy: Type.Integer(),
      modifiers: Type.Array(Modifier),
      success: chance('The energy is drawn', { tone: 'good', extreme: 'best' }),
      obsession: chance('The necromantic urge takes hold, overall', { tone: 'bad', extreme: 'worst' }),
      warnings: Warnings,
    }),
    of(command, world) {
      const deal = terms(command, world);
      const { taker, donor, unwilling, energy, kills } = deal;
      const { modifiers, success } = chanceToOvercome(deal, world);
      const tempts = kills && is(donor, 'sentient', world.rules) && donor.id !== taker.id && !taker.obsessed;
      const warnings = [
        !world.knows(Character, donor.id) && assumptionAbout(donor, 'that they have so much health'),
        kills && 'It kills the donor.',
        unwilling && is(donor, 'sentient', world.rules) && 'Preying on the unwilling corrupts.',
      ];
      return {
        energy,
        modifiers,
        success,
        obsession: tempts ? success * (1 - chanceToPass(obsessionTest(taker, world.rules))) : 0,
        warnings: thatApply(warnings),
      };
    },
  },
});
