import {
  chance,
  defineCommand,
  field,
  hinted,
  idOf,
  Modifier,
  oneOf,
  optional,
  Refusal,
  refuse,
  Warnings,
  withFields,
} from '@leyline/kernel/public';
import { castingBy, chanceToPass, checkRetry, Fates, subjectsField } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { balks, composureTest } from '../casting/attempt.js';
import { castOf, checkAim, EFFECT_ROLLS, magic, namedIn, type Working } from '../magic/magic.js';
import { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { TO_CAST } from '../vocabulary.js';
import { MemorizedSpellCast } from './events.js';

class CastMemorizedSpell extends withFields({
  character: field.actor,
  spell: field.refByName(Spell),
  subjects: optional(subjectsField, 'Those whom it is cast on'),
}) {}

const Triggered = Type.Object({
  outcome: oneOf(['success', 'balked']),
  spell: idOf(Spell),
  effectLevel: hinted(Type.Integer(), { title: 'Level of effect' }),
  subjects: Fates,
});

const ATTEMPT = 'casting from memory';

const fromMemory = castingBy(magic, {
  aim({ character, spell, subjects }: CastMemorizedSpell, world): Working | Refusal {
    const { name, memorized } = world.get(Character, character);
    const effectLevel = memorized.find((each) => each.spell === spell)?.effectLevel;
    if (effectLevel !== undefined) return { caster: character, spell, effectLevel, subjects };
    return refuse('not-memorized', `${name} does not have that spell in mind. Memorize it first.`).pointingTo(
      'MemorizeSpell',
    );
  },
  permit: (working, world) =>
    checkRetry(world.get(Character, working.caster), ATTEMPT, world) ?? checkAim(working, world),
  throw(working, world) {
    const { caster, spell, effectLevel } = working;
    if (balks(world.get(Character, caster), world, ATTEMPT)) return { casting: null };
    world.record(Character, caster, MemorizedSpellCast({ spell, effectLevel, ...namedIn(working) }));
    return { casting: castOf(working, world) };
  },
});

export const castMemorizedSpell = defineCommand({
  name: 'CastMemorizedSpell',
  summary: 'Triggers a memorized spell at once, with no check and no drain.',
  presentation: {
    title: 'Cast a memorized spell',
    topic: 'Casting',
    keywords: 'trigger prepared',
    use: 'often',
    startsFrom: { character: { memorized: true } },
    headlines: [
      ['The spell is cast', 'good', { outcome: 'success' }],
      ['The caster balks', 'warn'],
    ],
    leads: ['spell', 'subjects'],
  },
  role: 'player',
  body: CastMemorizedSpell,
  alsoDoes: { CastSpell: true },
  needs: TO_CAST,
  rolls: {
    composure: { title: 'Save of a shaken caster', sides: 20, count: 1, rare: true },
    ...EFFECT_ROLLS,
  },
  result: Triggered,
  decide(command, world): Static<typeof Triggered> | Refusal {
    const working = fromMemory.begin(command, world);
    if (working instanceof Refusal) return working;
    const { thrown, fates } = fromMemory.resolve(working, world);
    const { spell, effectLevel } = working;
    return { outcome: thrown.casting ? 'success' : 'balked', spell, effectLevel, subjects: fates };
  },
  odds: {
    schema: Type.Object({
      modifiers: Type.Array(Modifier),
      success: chance('The spell is cast', { tone: 'good', extreme: 'best' }),
      warnings: Warnings,
    }),
    of({ character }, world) {
      const test = composureTest(world.get(Character, character), world.rules);
      if (!test) return { modifiers: [], success: 1, warnings: [] };
      return {
        modifiers: test.modifiers,
        success: chanceToPass(test),
        warnings: ['A shaken caster must make a Will save first.'],
      };
    },
  },
});
