import { counted, refuse, type Refusal, type WorldRules } from '@leyline/kernel/public';
import { abilityModifier } from '../characters/abilities.js';
import { casterLevel, isCaster, isCeremonialist, type Character } from '../characters/character.js';
import { spellProgression } from '../characters/classes.js';
import { ranksIn } from '../characters/proficiencies.js';
import { EldritchOptions } from '../options.js';
import { isRitual, type Spell } from '../spells/spell.js';

const RITUALIST_LEVEL = 11;
const MEMORIAL_SPELLS = { howard: 2, lovecraft: 4 };

/** How many spells of each level, from the first: the class's number, the Intelligence bonus and a memorial rule's. */
export function repertoireLimits(character: Character, rules: WorldRules): number[] {
  if (!isCaster(character)) return [];
  const { memorialRule } = rules.options(EldritchOptions);
  const memorial = memorialRule ? MEMORIAL_SPELLS[memorialRule] : 0;
  // Ceremonial Magic brings one ceremony, whatever the level and Intelligence. Magical Music brings only its extra spells.
  if (character.kind === 'none') return [Number(isCeremonialist(character)) + memorial];
  const bonus = Math.max(0, abilityModifier(character.abilities.int, rules)) + memorial;
  return spellProgression(character, rules).map((base) => (base > 0 ? base + bonus : 0));
}

/** The spells that proficiencies add, of whichever levels the character can learn. */
function extraSpells(character: Character): number {
  const apostasy = character.kind === 'ceremonialist' ? 4 : 3;
  return apostasy * ranksIn(character, 'apostasy') + ranksIn(character, 'magical-music');
}

export function checkLevelToLearn(
  character: Character,
  spell: Spell,
  rules: WorldRules,
): Refusal | undefined {
  const { name, kind } = character;
  const isInReach = isRitual(spell)
    ? casterLevel(character) >= RITUALIST_LEVEL
    : (repertoireLimits(character, rules)[spell.level - 1] ?? 0) > 0 ||
      (kind === 'none' && spell.level === 1);
  if (isInReach) return undefined;
  return refuse(
    'level-too-low',
    `${name} is too low in level to learn ${spell.name}, of level ${spell.level}.`,
  );
}

function checkRoomForRitual(learner: Character, level: number, rules: WorldRules): Refusal | undefined {
  const { name, abilities, primeRequisite = 'int', repertoire } = learner;
  const most = Math.max(0, abilityModifier(abilities[primeRequisite], rules));
  if (repertoire.filter((known) => known.level === level).length < most) return undefined;
  return refuse(
    'repertoire-full',
    `The ${primeRequisite.toUpperCase()} of ${name} gives room for ${counted(most, 'ritual')} of level ${level}. Strike one from the sheet, or have the Judge grant it.`,
  )
    .pointingTo('UpdateCharacter')
    .pointingTo('LearnSpell');
}

export function checkRoomToLearn(character: Character, spell: Spell, rules: WorldRules): Refusal | undefined {
  if (isRitual(spell)) return checkRoomForRitual(character, spell.level, rules);
  const known = (level: number) => character.repertoire.filter((each) => each.level === level).length;
  const limits = repertoireLimits(character, rules);
  const limit = limits[spell.level - 1] ?? 0;
  const beyond = limits.reduce((sum, most, index) => sum + Math.max(0, known(index + 1) - most), 0);
  if (known(spell.level) < limit || beyond < extraSpells(character)) return undefined;
  return refuse(
    'repertoire-full',
    `${character.name} has room for ${limit} of level ${spell.level}, and knows ${known(spell.level)}. Study it in place of another, or have the Judge grant it.`,
  )
    .pointingTo('StudySpell')
    .pointingTo('LearnSpell');
}
