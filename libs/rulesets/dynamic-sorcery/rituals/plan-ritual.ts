import {
  chance,
  chanceOf,
  defineCommand,
  field,
  HOUR,
  quantity,
  range,
  Refusal,
  refuse,
  required,
  Warnings,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { planCasting } from '../casting/plan.js';
import { modifierOf } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { PurchaseDc, Spell } from '../spells/spell.js';
import { RitualPlanned } from './events.js';

class PlanRitual extends withFields({
  character: required(field.actor, 'Who will lead it'),
  spell: field.refByName(Spell),
}) {}

function durationAt(face: number, { character, spell }: PlanRitual, world: RuleContext): number {
  const wisdom = modifierOf(world.get(Character, character), 'wis');
  return Math.max(1, face + world.get(Spell, spell).level - wisdom) * HOUR;
}

/** A command of its own, because a timed act must know its length before any of its dice are rolled. */
export const planRitual = defineCommand({
  name: 'PlanRitual',
  summary: 'Buys what a ritual needs and rolls the hours that it will take. It replaces any other plan.',
  presentation: {
    title: 'Plan a ritual',
    topic: 'Rituals',
    keywords: 'prepare buy',
    headlines: [['The ritual is planned', 'plain']],
    leads: ['duration', 'purchaseDc'],
  },
  role: 'player',
  body: PlanRitual,
  rolls: { hours: { title: 'Hours', sides: 4, count: 1 } },
  result: Type.Object({
    duration: quantity('span', { description: 'Of the ritual to come' }),
    purchaseDc: PurchaseDc,
  }),
  decide(command, world) {
    const { character, spell } = command;
    const casting = planCasting({ character, spell }, { method: 'ritual', duration: 0 }, world);
    if (casting instanceof Refusal) return casting;
    if (world.get(Character, character).ritual?.spell === spell) {
      return refuse('already-planned', 'That ritual is planned already. Perform it.').pointingTo(
        'PerformRitual',
      );
    }
    const duration = durationAt(world.roll(Character, character, 'hours', 4), command, world);
    const purchaseDc = 15 + world.get(Spell, spell).level;
    world.record(Character, character, RitualPlanned({ spell, duration, purchaseDc }));
    return { duration, purchaseDc };
  },
  odds: {
    schema: Type.Object({
      durations: Type.Array(
        Type.Object({ duration: quantity('span'), chance: chance('The ritual takes this long') }),
      ),
      warnings: Warnings,
    }),
    of(command, world) {
      const at = (face: number) => durationAt(face, command, world);
      return {
        durations: [...new Set(range(1, 4).map(at))].map((duration) => ({
          duration,
          chance: chanceOf([4], (face) => at(face) === duration),
        })),
        warnings: world.get(Character, command.character).ritual
          ? ['The ritual that is planned now will be given up.']
          : [],
      };
    },
  },
});
