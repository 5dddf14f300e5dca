import {
  chance,
  defineCommand,
  Field,
  field,
  idOf,
  Modifier,
  oneOf,
  refuse,
  Warnings,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { balks, composureTest } from '../casting/attempt.js';
import { Character } from '../characters/character.js';
import { chanceToPass } from '../characters/checks.js';
import { checkAble } from '../health/conditions.js';
import { Spell } from '../spells/spell.js';
import { MemorizedSpellCast } from './events.js';

class CastMemorizedSpell {
  @Field(field.actor) character!: string;
  @Field(field.refByName(Spell)) spell!: string;
}

const Triggered = Type.Object({
  outcome: oneOf(['success', 'balked']),
  spell: idOf(Spell),
  effectLevel: Type.Integer(),
});

export const castMemorizedSpell = defineCommand({
  name: 'CastMemorizedSpell',
  summary: 'Triggers a memorized spell at once, with no check and no drain.',
  role: 'player',
  body: CastMemorizedSpell,
  alsoDoes: { CastSpell: true },
  rolls: { composure: 20 },
  result: Triggered,
  decide({ character, spell }, world) {
    const caster = world.get(Character, character);
    const refusal = checkAble(caster);
    if (refusal) return refusal;
    const effectLevel = caster.memorized.find((each) => each.spell === spell)?.effectLevel;
    if (effectLevel === undefined)
      return refuse(
        'not-memorized',
        `${caster.name} does not have that spell in mind. Send MemorizeSpell first.`,
      );
    const outcome: Static<typeof Triggered>['outcome'] = balks(caster, world) ? 'balked' : 'success';
    if (outcome === 'success') world.record(Character, character, MemorizedSpellCast({ spell, effectLevel }));
    return { outcome, spell, effectLevel };
  },
  odds: {
    schema: Type.Object({
      modifiers: Type.Array(Modifier),
      success: chance('The spell is cast'),
      warnings: Warnings,
    }),
    of({ character }, world) {
      const test = composureTest(world.get(Character, character));
      if (!test) return { modifiers: [], success: 1, warnings: [] };
      return {
        modifiers: test.modifiers,
        success: chanceToPass(test),
        warnings: ['A shaken caster must make a Will save first.'],
      };
    },
  },
});
