import { DAY, defineTimedCommand, Field, field, MINUTE, Refusal, ROUND, type Scene } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { attempt, CASTING_ROLLS, CastingReport, fizzle } from '../casting/attempt.js';
import { Casting, CastingOrder, planCasting } from '../casting/casting.js';
import { CastingOdds, castingOdds } from '../casting/odds.js';
import { Character } from '../characters/character.js';
import { Spell } from '../spells/spell.js';
import { SpellStored } from '../vessels/events.js';
import { chargeOf, checkRoom, held, vesselOf } from '../vessels/holding.js';
import { levelsIn } from '../vessels/vessel.js';

class ChargePotion extends CastingOrder {
  @Field(field.id, 'A potion or oil') potion!: string;
}

/** All of a potion's spells expire together, and a new one never extends the rest. */
function charge({ caster: id, spell: spellId }: Casting, potionId: string, world: Scene): void {
  const caster = world.get(Character, id);
  const spell = world.get(Spell, spellId);
  const potion = vesselOf(caster, potionId);
  if (!potion || potion.spent) return;
  const shelfLife = Math.max(DAY, world.rules.seconds({ months: 12 - levelsIn([...potion.charges, spell]) }));
  const expiresAt = Math.min(world.now + shelfLife, ...potion.charges.map((each) => each.expiresAt));
  const charges = [
    ...potion.charges.map((each) => ({ ...each, expiresAt })),
    chargeOf(spell, caster, expiresAt),
  ];
  world.record(Character, id, SpellStored({ vessel: potionId, charges, spell: spellId }));
}

export const chargePotion = defineTimedCommand({
  name: 'ChargePotion',
  summary: 'Casts a spell into a prepared potion, for four times the energy and 10 more minutes a level.',
  role: 'player',
  body: ChargePotion,
  alsoDoes: { CastSpell: true },
  rolls: CASTING_ROLLS,
  plan: Type.Object({ ...Casting.properties, potion: Type.String() }),
  result: CastingReport,
  begin(command, world) {
    const spell = world.get(Spell, command.spell);
    const duration = ROUND + spell.level * 10 * MINUTE;
    const casting = planCasting(command, { method: 'charging', duration, energyTimes: 4 }, world);
    if (casting instanceof Refusal) return casting;
    const potion = held(world.get(Character, casting.caster), command.potion, 'potion');
    if (potion instanceof Refusal) return potion;
    return (
      checkRoom(potion, spell) ?? {
        participants: [casting.caster],
        duration,
        plan: { ...casting, potion: potion.id },
      }
    );
  },
  resolve: (plan, world) => attempt(plan, world, () => charge(plan, plan.potion, world)),
  interrupt: fizzle,
  odds: { schema: CastingOdds, of: (plan, world) => castingOdds(plan, world) },
});
