import { defineCommand, Field, field, Optional } from '@leyline/kernel';
import { checkSubjects, Fates, subjectsField } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { isDaytime } from '../options.js';
import { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { EFFECT_ROLLS, strike } from './magic.js';

class ApplySpell {
  @Field(field.ref(Character), 'Whose spell it is') character!: string;
  @Field(field.refByName(Spell)) spell!: string;
  @Field(subjectsField) subjects!: string[];
  @Optional(field.flag, 'The subjects stand in daylight. By default, the clock says') daylight?: boolean;
}

export const applySpell = defineCommand({
  name: 'ApplySpell',
  summary:
    'Gives a spell’s effect with no casting, as to those whom a cloud reaches later or a wild spell catches.',
  role: 'judge',
  body: ApplySpell,
  rolls: EFFECT_ROLLS,
  result: Type.Object({ subjects: Fates }),
  decide({ character: caster, spell, subjects, daylight }, world) {
    return (
      checkSubjects(subjects, world.get(Character, caster), world) ?? {
        subjects: strike({ caster, spell, subjects, daylight: daylight ?? isDaytime(world) }, world),
      }
    );
  },
});
