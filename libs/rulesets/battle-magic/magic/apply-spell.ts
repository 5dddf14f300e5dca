import { defineCommand, field, hinted, optional, required, withFields } from '@leyline/kernel/public';
import { checkSubjects, Fates, subjectsField } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { isDaytime } from '../options.js';
import { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { EFFECT_ROLLS, strike } from './magic.js';

class ApplySpell extends withFields({
  character: required(field.ref(Character), 'Whose spell it is'),
  spell: field.refByName(Spell),
  subjects: subjectsField,
  daylight: hinted(optional(field.flag, 'The subjects stand in daylight. By default, the clock says'), {
    title: 'In daylight',
    rare: true,
    yesOrNo: true,
  }),
}) {}

export const applySpell = defineCommand({
  name: 'ApplySpell',
  summary:
    'Gives a spell’s effect with no casting, as to those whom a cloud reaches later or a wild spell catches.',
  presentation: {
    title: 'Apply a spell’s effect',
    topic: 'Casting',
    keywords: 'cloud wild free',
    headlines: [['The spell takes effect', 'plain']],
    leads: ['subjects'],
  },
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
