import {
  DAY,
  defineTimedCommand,
  field,
  nullable,
  Optional,
  Refusal,
  ROUND,
  type Scene,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { attempt, CASTING_ROLLS, CastingReport, fizzle } from '../casting/attempt.js';
import { Casting, CastingOrder, checkWithinReach, planCasting } from '../casting/casting.js';
import { CastingOdds, castingOdds } from '../casting/odds.js';
import { Character, intModifier } from '../characters/character.js';
import { Spell } from '../spells/spell.js';
import { Cost, SpellStored } from '../vessels/events.js';
import { chargeOf, checkHandsFree, checkRoom, held, vesselOf } from '../vessels/holding.js';
import { fashion } from './make-fetish.js';

export function fetishLife(caster: Character): number {
  return Math.max(1, intModifier(caster)) * DAY;
}

export function checkFetishFor({ caster, spell }: Casting, id: string, world: Scene): Refusal | undefined {
  const fetish = held(world.get(Character, caster), id, 'fetish');
  return fetish instanceof Refusal ? fetish : checkRoom(fetish, world.get(Spell, spell));
}

export function hang({ caster: id, spell }: Casting, fetish: string, world: Scene): void {
  const caster = world.get(Character, id);
  const charge = chargeOf(world.get(Spell, spell), caster, world.now + fetishLife(caster));
  const charges = [...(vesselOf(caster, fetish)?.charges ?? []), charge];
  world.record(Character, id, SpellStored({ vessel: fetish, charges, spell }));
}

class HangSpell extends CastingOrder {
  @Optional(field.id, 'By default, a new one is made for this spell alone') fetish?: string;
  @Optional(field.flag, 'By default, true. False rolls the die') takeTen?: boolean;
}

export const hangSpell = defineTimedCommand({
  name: 'HangSpell',
  summary: 'Casts a spell into a fetish for later, taking 10. The drain is paid now.',
  role: 'player',
  body: HangSpell,
  alsoDoes: { CastSpell: true, MakeFetish: ({ fetish }) => fetish === undefined },
  rolls: CASTING_ROLLS,
  plan: Type.Object({ ...Casting.properties, fetish: nullable(Type.String()) }),
  result: Type.Object({
    ...CastingReport.properties,
    fetish: Type.String(),
    ...Type.Partial(Cost).properties,
  }),
  begin(command, world) {
    const { character, fetish = null, takeTen = true } = command;
    const casting = planCasting(
      command,
      { method: 'hanging', duration: ROUND, taken: takeTen ? 10 : null },
      world,
    );
    if (casting instanceof Refusal) return casting;
    const unfit =
      fetish === null
        ? checkHandsFree(world.get(Character, character))
        : checkFetishFor(casting, fetish, world);
    return (
      unfit ??
      checkWithinReach(casting, world) ?? {
        participants: [character],
        duration: ROUND,
        plan: { ...casting, fetish },
      }
    );
  },
  resolve(plan, world) {
    const { caster: character, spell, fetish } = plan;
    const into = fetish === null ? fashion({ character, spells: [spell] }, world) : { fetish };
    return { ...attempt(plan, world, () => hang(plan, into.fetish, world)), ...into };
  },
  interrupt: fizzle,
  odds: { schema: CastingOdds, of: (plan, world) => castingOdds(plan, world) },
});
