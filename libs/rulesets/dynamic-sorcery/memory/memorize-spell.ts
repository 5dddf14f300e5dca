import {
  DAY,
  defineTimedCommand,
  field,
  hinted,
  HOUR,
  MINUTE,
  optional,
  rare,
  Refusal,
  refuse,
  ROUND,
  withFields,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { CASTING_ROLLS, castingByCheck, CastingReport } from '../casting/attempt.js';
import { CASTING_ODDS } from '../casting/odds.js';
import { CastingBody, CastingPlan, planCasting } from '../casting/plan.js';
import { modifierOf, scoreOf } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { MOST_MEMORIZED, pagesOf } from '../sheet/memory.js';
import { levelsIn } from '../sheet/vessel.js';
import { Spell } from '../spells/spell.js';
import { TO_CAST } from '../vocabulary.js';
import { BookStudied, SpellMemorized } from './events.js';

/** The modifier counts once at first level, and again at each level after. */
export function capacityOf(character: Character): number {
  return Math.max(
    0,
    scoreOf(character, 'int') + modifierOf(character, 'int') * Math.max(1, character.castingLevel),
  );
}

class MemorizeSpell extends withFields(CastingBody, {
  fromBook: hinted(optional(field.flag, 'By default, yes if it has been learned from the book'), {
    title: 'From the book',
    rare: true,
    yesOrNo: true,
  }),
  extraTime: rare(optional(field.integer(0, 5), 'House rule: each repeat of the spell’s minutes gives +1')),
}) {}

function isInBook(caster: Character, { id }: Spell): boolean {
  return pagesOf(caster)?.some(({ spell, learned }) => spell === id && learned) ?? false;
}

function checkBook(caster: Character, spell: Spell, now: number): Refusal | undefined {
  if (!isInBook(caster, spell)) {
    return refuse(
      'not-in-book',
      `${caster.name} has not learned ${spell.name} from a book. Scribe it, and learn it from the book.`,
    )
      .pointingTo('ScribeSpell')
      .pointingTo('LearnBookSpell');
  }
  return now - caster.sleptAt < DAY
    ? undefined
    : refuse(
        'not-rested',
        `${caster.name} has not slept in a day, and cannot study. Sleep first.`,
      ).pointingTo('Sleep');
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

const Plan = Type.Object({ ...CastingPlan.properties, fromBook: Type.Boolean() });

const memorizing = castingByCheck({
  aim(command: MemorizeSpell, world): Static<typeof Plan> | Refusal {
    const caster = world.get(Character, command.character);
    const spell = world.get(Spell, command.spell);
    const { fromBook = isInBook(caster, spell), extraTime = 0 } = command;
    const study = fromBook && !caster.studied ? HOUR : 0;
    const duration = study + Math.max(ROUND, spell.level * MINUTE) * (1 + extraTime);
    const casting = planCasting(command, { method: 'memorizing', duration, extraTime, fromBook }, world);
    return casting instanceof Refusal ? casting : { ...casting, fromBook };
  },
  permit(plan, world) {
    const [caster, spell] = [world.get(Character, plan.caster), world.get(Spell, plan.spell)];
    return (plan.fromBook ? checkBook(caster, spell, world.now) : undefined) ?? checkCapacity(caster, spell);
  },
  store({ caster, spell, fromBook }, world) {
    const { castingLevel: effectLevel } = world.get(Character, caster);
    const { level } = world.get(Spell, spell);
    world.record(
      Character,
      caster,
      SpellMemorized({ spell, level, effectLevel, fromBook, until: world.now + DAY }),
    );
    return true;
  },
});

export const memorizeSpell = defineTimedCommand({
  name: 'MemorizeSpell',
  summary:
    'Makes a spell’s check and pays its drain now, to cast it later. From a book, its DC is of half its level.',
  presentation: {
    title: 'Memorize a spell',
    topic: 'Casting',
    keywords: 'prepare book',
    use: 'often',
    headlines: [
      ['The spell is memorized', 'good', { outcome: 'success' }],
      ['The caster balks', 'warn', { outcome: 'balked' }],
      ['The casting fails', 'bad'],
    ],
    leads: ['spell', 'failure', 'drain'],
  },
  role: 'player',
  body: MemorizeSpell,
  doing: 'memorizing a spell',
  withSpell: { doing: 'memorizing' },
  alsoDoes: { CastSpell: true },
  needs: TO_CAST,
  rolls: CASTING_ROLLS,
  plan: Plan,
  result: CastingReport,
  begin: memorizing.begin,
  resolve(plan, world) {
    const { id, studied } = world.get(Character, plan.caster);
    if (plan.fromBook && !studied) world.record(Character, id, BookStudied({}));
    return memorizing.resolve(plan, world);
  },
  odds: CASTING_ODDS,
});
