import {
  DAY,
  defineTimedCommand,
  field,
  hinted,
  MINUTE,
  Refusal,
  refuse,
  required,
  ROUND,
  term,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { CASTING_ROLLS, castingByCheck, CastingReport, fizzle } from '../casting/attempt.js';
import { CASTING_ODDS } from '../casting/odds.js';
import { CastingBody, CastingPlan, planCasting } from '../casting/plan.js';
import { Character } from '../sheet/character.js';
import { levelsIn } from '../sheet/vessel.js';
import { Spell } from '../spells/spell.js';
import { SpellStored } from '../vessels/events.js';
import { chargeOf, checkRoom, vesselOf } from '../vessels/holding.js';
import { TO_CAST } from '../vocabulary.js';

const Plan = Type.Object({ ...CastingPlan.properties, potion: term() });
type Plan = Static<typeof Plan>;

class ChargePotion extends withFields(CastingBody, {
  potion: hinted(required(field.id, 'A potion or oil'), {
    suggests: { from: 'character', list: 'vessels', key: 'id', label: ['name', 'kind', 'levels'] },
  }),
}) {}

/** All of a potion's spells expire together, and a new one never extends the rest. */
function charge({ caster: id, spell: spellId, potion: potionId }: Plan, world: RuleContext): boolean {
  const caster = world.get(Character, id);
  const spell = world.get(Spell, spellId);
  const potion = vesselOf(caster, potionId);
  if (!potion || potion.spent) return true;
  const shelfLife = Math.max(DAY, world.rules.seconds({ months: 12 - levelsIn([...potion.charges, spell]) }));
  const expiresAt = Math.min(world.now + shelfLife, ...potion.charges.map((each) => each.expiresAt));
  const charges = [
    ...potion.charges.map((each) => ({ ...each, expiresAt })),
    chargeOf(spell, caster, expiresAt),
  ];
  world.record(Character, id, SpellStored({ vessel: potionId, charges, spell: spellId }));
  return true;
}

/** In a clocked world, what a potion holds already could spoil it before the charging is done. */
function checkKeeps({ caster, potion, duration }: Plan, world: RuleContext): Refusal | undefined {
  const charges = vesselOf(world.get(Character, caster), potion)?.charges ?? [];
  const spoils =
    world.rules.pacing === 'clocked' && charges.some(({ expiresAt }) => expiresAt <= world.now + duration);
  return spoils
    ? refuse('inert', 'That potion will be past its shelf life before that is done. Use another.')
    : undefined;
}

export const chargePotion = defineTimedCommand({
  name: 'ChargePotion',
  summary: 'Casts a spell into a prepared potion, for four times the energy and 10 more minutes a level.',
  presentation: {
    title: 'Charge a potion',
    topic: 'Fetishes and potions',
    keywords: 'store spell oil',
    startsFrom: { character: { 'vessels.*.kind': ['potion', 'oil'] } },
    headlines: [
      ['The potion is charged', 'good', { outcome: 'success' }],
      ['The caster balks', 'warn', { outcome: 'balked' }],
      ['The casting fails', 'bad'],
    ],
    leads: ['spell', 'failure', 'drain'],
  },
  role: 'player',
  body: ChargePotion,
  doing: 'charging a potion',
  withSpell: { doing: 'charging a potion with' },
  alsoDoes: { CastSpell: true },
  needs: TO_CAST,
  rolls: CASTING_ROLLS,
  plan: Plan,
  result: CastingReport,
  ...castingByCheck({
    aim(command: ChargePotion, world): Plan | Refusal {
      const duration = ROUND + world.get(Spell, command.spell).level * 10 * MINUTE;
      const casting = planCasting(command, { method: 'charging', duration, energyTimes: 4 }, world);
      return casting instanceof Refusal ? casting : { ...casting, potion: command.potion };
    },
    permit: (plan, world) => checkRoom(plan, plan.potion, 'potion', world) ?? checkKeeps(plan, world),
    store: charge,
  }),
  interrupt: fizzle,
  odds: CASTING_ODDS,
});
