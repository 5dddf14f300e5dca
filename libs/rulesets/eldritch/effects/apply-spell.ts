import { defineCommand, Field, field, Refusal } from '@leyline/kernel';
import { Character, inPlay } from '../characters/character.js';
import { Aiming } from '../spells/aim.js';
import { HIGHEST_EFFECT_LEVEL } from '../spells/descriptions/index.js';
import { SpellTookEffect } from '../spells/events.js';
import { formOf } from '../spells/reverses.js';
import { Spell } from '../spells/spell.js';
import { EFFECT_ROLLS, SpellEffect, workOut } from '../spells/take-effect.js';
import { aimedPlan } from '../spells/working.js';
import { applyChanges } from './apply-changes.js';

class ApplySpell extends Aiming {
  @Field(field.refByName(Spell)) spell!: string;
  @Field(field.whole(1, HIGHEST_EFFECT_LEVEL), 'The effect level') level!: number;
}

export const applySpell = defineCommand({
  name: 'ApplySpell',
  summary:
    'Lets a spell take effect at no cost to its caster: a symbol that is set off, a later round, a trap.',
  role: 'judge',
  body: ApplySpell,
  needs: [],
  rolls: EFFECT_ROLLS,
  result: SpellEffect,
  decide(command, world) {
    const caster = inPlay(command.character, world);
    const form = caster instanceof Refusal ? caster : formOf(command, world);
    if (form instanceof Refusal) return form;
    const { spell } = form;
    const plan = aimedPlan(command.character, form);
    const report = workOut(plan, command.level, world);
    world.record(Character, plan.lead, SpellTookEffect({ spell: spell.id, effect: report }));
    const outcome = applyChanges({ plan, spell, report, world }, true);
    return { spell: spell.id, ...report, ...outcome, countsUntil: null };
  },
});
