import {
  counted,
  defineCommand,
  field,
  hinted,
  oneOf,
  optional,
  quantity,
  Refusal,
  refuse,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { defineDowntime } from '../binding/downtime.js';
import { endAfter } from '../end-after.js';
import { Character, KnownSpell, MOST_SPELLS } from '../sheet/character.js';
import { spellName } from '../spells/catalogue.js';
import { HIGHEST_SPELL, levelOn, Spell, weightOf } from '../spells/spell.js';
import { arcanistLevel, AS_ARCANIST, checkCharisma, knows, silentSpells, WITH_BOOK } from './arcana.js';
import { ResearchFailed, SpellLearned } from './events.js';
import { highestArcanistSpell } from './slots.js';
import { FIRST_FREE_LEVEL, FIRST_SPELLS, setSpellLevels } from './spell-levels.js';

const Balance = Type.Object({ spellLevels: Type.Number(), reservedLevels: Type.Number() });

function checkReach(arcanist: Character, spellLevel: number, { rules }: RuleContext): Refusal | undefined {
  const { name, spells } = arcanist;
  const highest = highestArcanistSpell(arcanist, rules);
  if (spellLevel > highest) {
    return refuse(
      'spell-too-high',
      `${name} can take no spell above level ${highest} until a later arcanist level.`,
    );
  }
  const quota = arcanistLevel(arcanist) < FIRST_FREE_LEVEL ? FIRST_SPELLS[spellLevel] : undefined;
  if (quota !== undefined && spells.filter(({ level }) => level === spellLevel).length >= quota) {
    return refuse(
      'too-many-spells',
      `${name} knows ${quota} spells of level ${spellLevel}, the most until arcanist level ${FIRST_FREE_LEVEL}.`,
    );
  }
  return spells.length < MOST_SPELLS
    ? undefined
    : refuse('too-many-spells', `A spellbook holds ${MOST_SPELLS} spells at most.`);
}

function checkAffordable({ name, spellLevels }: Character, spellLevel: number): Refusal | undefined {
  if (weightOf(spellLevel) <= spellLevels) return undefined;
  return refuse(
    'too-few-spell-levels',
    `That takes ${counted(weightOf(spellLevel), 'spell level')}, and ${name} has ${spellLevels}. More come with the next arcanist level.`,
  );
}

/** A spell that the arcanist does not know, and could. */
function newSpell(arcanist: Character, spell: Spell, world: RuleContext): KnownSpell | Refusal {
  if (knows(arcanist, spell.id))
    return refuse('already-known', `${arcanist.name} knows ${spell.name} already.`);
  const level = levelOn('arcanist', spell);
  if (level instanceof Refusal) return level;
  return (
    checkReach(arcanist, level, world) ??
    checkCharisma(arcanist, spell.name, level) ?? { spell: spell.id, level }
  );
}

function write(
  arcanist: Character,
  { spell, level }: KnownSpell,
  cause: 'learning' | 'research',
  world: RuleContext,
) {
  const spellLevels = arcanist.spellLevels - (cause === 'learning' ? weightOf(level) : 0);
  const reservedLevels = arcanist.reservedLevels - (cause === 'research' ? weightOf(level) : 0);
  // Ahead of the silent pages, which would otherwise wake and leave the new spell silent in their stead.
  const place = arcanist.spells.length - silentSpells(arcanist).length;
  world.record(
    Character,
    arcanist.id,
    SpellLearned({ spell, level, place, spellLevels, reservedLevels, cause }),
  );
  return { spellLevels, reservedLevels };
}

class LearnSpell extends withFields({
  character: field.actor,
  spell: spellName,
}) {}

export const learnSpell = defineCommand({
  name: 'LearnSpell',
  summary: 'Spends an arcanist’s spell levels on a spell. It can never be swapped for another.',
  presentation: {
    title: 'Learn a spell',
    topic: 'Arcanists',
    keywords: 'teach spellbook',
    startsFrom: { character: { arcanist: true }, spell: {} },
    headlines: [['The spell is learned', 'good']],
    leads: ['spellLevels'],
  },
  role: 'player',
  body: LearnSpell,
  needs: WITH_BOOK,
  result: Balance,
  decide(command, world) {
    const arcanist = world.get(Character, command.character);
    const spell = world.get(Spell, command.spell);
    const known = newSpell(arcanist, spell, world);
    if (known instanceof Refusal) return known;
    if (spell.needsResearch) {
      return refuse(
        'needs-research',
        `${spell.name} is undiscovered. Reserve spell levels for it, and research it.`,
      );
    }
    return checkAffordable(arcanist, known.level) ?? write(arcanist, known, 'learning', world);
  },
});

class ReserveSpellLevels extends withFields({
  character: field.actor,
  spellLevel: required(field.integer(0, HIGHEST_SPELL), 'Of the spell to be researched'),
}) {}

export const reserveSpellLevels = defineCommand({
  name: 'ReserveSpellLevels',
  summary: 'Sets aside the spell levels that an undiscovered spell will take.',
  presentation: {
    topic: 'Arcanists',
    keywords: 'research',
    use: 'seldom',
    startsFrom: { character: { arcanist: true } },
    headlines: [['The levels are set aside', 'plain']],
    leads: ['reservedLevels'],
  },
  role: 'player',
  body: ReserveSpellLevels,
  needs: AS_ARCANIST,
  result: Balance,
  decide({ character: id, spellLevel }, world) {
    const arcanist = world.get(Character, id);
    const refusal = checkReach(arcanist, spellLevel, world) ?? checkAffordable(arcanist, spellLevel);
    if (refusal) return refusal;
    const weight = weightOf(spellLevel);
    const balance = {
      spellLevels: arcanist.spellLevels - weight,
      reservedLevels: arcanist.reservedLevels + weight,
    };
    setSpellLevels(id, balance, 'reserve', world);
    return balance;
  },
});

class ResearchSpell extends withFields(LearnSpell, {
  duration: optional(field.span, 'By default, it is over now'),
  succeeds: hinted(optional(field.flag, 'By default, yes'), { title: 'It succeeds', mustChoose: true }),
}) {}

export const researchSpell = defineDowntime({
  name: 'ResearchSpell',
  summary:
    'Researches a spell with reserved levels, which only success uses up. The Judge gives time and outcome.',
  presentation: {
    title: 'Research a spell',
    topic: 'Arcanists',
    keywords: 'learn invent discover',
    use: 'seldom',
    startsFrom: { character: { arcanist: true }, spell: {} },
    headlines: [
      ['The spell is discovered', 'good', { outcome: 'success' }, { SpellLearned: true }],
      ['The research fails', 'warn', {}, { ResearchFailed: true }],
    ],
  },
  role: 'judge',
  body: ResearchSpell,
  doing: 'researching a spell',
  withSpell: { doing: 'researching', at: 'known.spell' },
  needs: WITH_BOOK,
  plan: Type.Object({
    character: Type.String(),
    known: KnownSpell,
    succeeds: Type.Boolean(),
    duration: quantity('span'),
  }),
  result: Type.Object({ outcome: oneOf(['success', 'failure']), duration: quantity('span') }),

  begin({ character, spell, succeeds = true, ...command }, world) {
    const until = endAfter(command.duration, world);
    if (until instanceof Refusal) return until;
    const arcanist = world.get(Character, character);
    const known = newSpell(arcanist, world.get(Spell, spell), world);
    if (known instanceof Refusal) return known;
    if (arcanist.reservedLevels < weightOf(known.level)) {
      return refuse(
        'levels-not-reserved',
        `That takes ${counted(weightOf(known.level), 'reserved spell level')}, and ${arcanist.name} has ${arcanist.reservedLevels}. Reserve more.`,
      ).pointingTo('ReserveSpellLevels');
    }
    const duration = until === null ? 0 : until - world.now;
    return { participants: [character], duration, plan: { character, known, succeeds, duration } };
  },

  resolve({ character, known, succeeds, duration }, world) {
    const arcanist = world.get(Character, character);
    const found =
      succeeds && arcanist.reservedLevels >= weightOf(known.level) && !knows(arcanist, known.spell);
    if (found) write(arcanist, known, 'research', world);
    else world.record(Character, character, ResearchFailed({ spell: known.spell }));
    return { outcome: found ? ('success' as const) : ('failure' as const), duration };
  },
});
