import {
  DAY,
  defineTimedCommand,
  field,
  HOUR,
  MINUTE,
  Optional,
  Refusal,
  refuse,
  ROUND,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { attempt, CASTING_ROLLS, CastingReport } from '../casting/attempt.js';
import { Casting, CastingOrder, planCasting } from '../casting/casting.js';
import { CastingOdds, castingOdds } from '../casting/odds.js';
import { Character, intelligenceOf, intModifier } from '../characters/character.js';
import { Spell } from '../spells/spell.js';
import { levelsIn } from '../vessels/vessel.js';
import { BookStudied, SpellMemorized } from './events.js';
import { MOST_MEMORIZED, pagesOf } from './memory.js';

/** The modifier counts once at first level, and again at each level after. */
export function capacityOf(character: Character): number {
  return Math.max(
    0,
    intelligenceOf(character) + intModifier(character) * Math.max(1, character.castingLevel),
  );
}

class MemorizeSpell extends CastingOrder {
  @Optional(field.flag, 'By default, true if it has been learned from the book') fromBook?: boolean;
  @Optional(field.whole(0, 5), 'House rule: each repeat of the spell’s minutes gives +1') extraTime?: number;
}

function isInBook(caster: Character, { id }: Spell): boolean {
  return pagesOf(caster)?.some(({ spell, learned }) => spell === id && learned) ?? false;
}

function checkBook(caster: Character, spell: Spell, now: number): Refusal | undefined {
  if (!isInBook(caster, spell)) {
    return refuse(
      'not-in-book',
      `${caster.name} has not learned ${spell.name} from a book. Send ScribeSpell and LearnBookSpell.`,
    );
  }
  return now - caster.sleptAt < DAY
    ? undefined
    : refuse('not-rested', `${caster.name} has not slept in a day, and cannot study. Send Sleep first.`);
}

function checkCapacity(caster: Character, spell: Spell): Refusal | undefined {
  const { name, memorized } = caster;
  const capacity = capacityOf(caster);
  if (memorized.length < MOST_MEMORIZED && levelsIn([...memorized, spell]) <= capacity) return undefined;
  return refuse(
    'memory-full',
    `${name} holds ${levelsIn(memorized)} of ${capacity} spell levels, and ${MOST_MEMORIZED} spells at most. Cast one first.`,
  );
}

export const memorizeSpell = defineTimedCommand({
  name: 'MemorizeSpell',
  summary:
    'Makes a spell’s check and pays its drain now, to cast it later. From a book, its DC is of half its level.',
  role: 'player',
  body: MemorizeSpell,
  alsoDoes: { CastSpell: true },
  rolls: CASTING_ROLLS,
  plan: Type.Object({ ...Casting.properties, fromBook: Type.Boolean() }),
  result: CastingReport,
  begin(command, world) {
    const caster = world.get(Character, command.character);
    const spell = world.get(Spell, command.spell);
    const { fromBook = isInBook(caster, spell), extraTime = 0 } = command;
    const study = fromBook && !caster.studied ? HOUR : 0;
    const duration = study + Math.max(ROUND, spell.level * MINUTE) * (1 + extraTime);
    const casting = planCasting(command, { method: 'memorizing', duration, extraTime, fromBook }, world);
    if (casting instanceof Refusal) return casting;
    const refusal =
      (fromBook ? checkBook(caster, spell, world.now) : undefined) ?? checkCapacity(caster, spell);
    return refusal ?? { participants: [caster.id], duration, plan: { ...casting, fromBook } };
  },
  resolve(plan, world) {
    const { spell, fromBook } = plan;
    const { id, studied, castingLevel: effectLevel } = world.get(Character, plan.caster);
    const { level } = world.get(Spell, spell);
    if (fromBook && !studied) world.record(Character, id, BookStudied({}));
    return attempt(plan, world, () => {
      world.record(
        Character,
        id,
        SpellMemorized({ spell, level, effectLevel, fromBook, until: world.now + DAY }),
      );
    });
  },
  odds: { schema: CastingOdds, of: (plan, world) => castingOdds(plan, world) },
});
