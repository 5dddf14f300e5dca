import { checkInPlay, defineCommand, field, Refusal, required, withFields } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { Aiming } from '../spells/aim.js';
import { HIGHEST_EFFECT_LEVEL } from '../spells/descriptions/index.js';
import { formOf } from '../spells/reverses.js';
import { Spell } from '../spells/spell.js';
import { planOf, type WorkingPlan } from '../spells/working.js';
import { castingOf, recorded } from './casting.js';
import { EFFECT_ROLLS, SpellEffect, workingBy } from './manner.js';

class ApplySpell extends withFields(Aiming, {
  spell: field.refByName(Spell),
  level: required(field.integer(1, HIGHEST_EFFECT_LEVEL), 'The effect level'),
}) {}

const byJudgesWord = workingBy({
  aim(command: ApplySpell, world): Refusal | (WorkingPlan & { level: number }) {
    const form = checkInPlay(world.get(Character, command.character)) ?? formOf(command, world);
    return form instanceof Refusal ? form : { ...planOf(command, form, 0), level: command.level };
  },
  throw: (plan, world) => ({ report: {}, casting: recorded(castingOf(plan, plan.level, world, true)) }),
  workingOf: (plan) => plan,
  cause: null,
});

export const applySpell = defineCommand({
  name: 'ApplySpell',
  summary:
    'Lets a spell take effect at no cost to its caster: a symbol that is set off, a later round, a trap.',
  presentation: {
    title: 'Apply a spell’s effect',
    topic: 'Casting',
    keywords: 'trap symbol free',
    headlines: [['The spell takes effect', 'plain']],
  },
  role: 'judge',
  body: ApplySpell,
  needs: [],
  rolls: EFFECT_ROLLS,
  result: SpellEffect,
  decide(command, world) {
    const plan = byJudgesWord.begin(command, world);
    if (plan instanceof Refusal) return plan;
    const { effect } = byJudgesWord.resolve(plan, world);
    if (!effect) throw new Error('A spell that needs no throw did not take effect.');
    return effect;
  },
});
