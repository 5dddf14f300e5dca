import { refuse, type Refusal } from '@leyline/kernel/public';
import { levelIn, type Character, type KnownSpell } from '../sheet/character.js';
import { modifierOf, scoreOf } from '../sheet/scores.js';
import { weightOf } from '../spells/spell.js';
import { bonusFor } from '../terms/abilities.js';

export const AS_ARCANIST = ['action', 'arcanist'];
export const WITH_BOOK = [...AS_ARCANIST, 'spellbook'];

export function arcanistLevel(character: Character): number {
  return levelIn(character, 'arcanist');
}

export function knows({ spells }: Character, id: string): boolean {
  return spells.some(({ spell }) => spell === id);
}

function levelsAbove(bonus: number, { charismaBonuses }: Character): number {
  return charismaBonuses.reduce((levels, dictated) => levels + Math.max(0, dictated - bonus), 0);
}

/** The spell levels that rest on Charisma which the arcanist no longer has. */
export function lostSpellLevels(arcanist: Character): number {
  return levelsAbove(modifierOf(arcanist, 'cha'), arcanist);
}

/** Those of them that came with a bonus which is over. The rest are lost to damage. */
export function lapsedSpellLevels(arcanist: Character): number {
  const { abilities, firstBonus } = arcanist;
  return levelsAbove(Math.max(modifierOf(arcanist, 'cha'), bonusFor(abilities.cha), firstBonus), arcanist);
}

/** Whole spells from the back of the book, until they make up the lost levels. */
export function silentSpells(arcanist: Character): KnownSpell[] {
  let owed = lostSpellLevels(arcanist) - arcanist.withheldLevels;
  const last = arcanist.spells.findLastIndex(({ level }) => {
    if (owed <= 0) return true;
    owed -= weightOf(level);
    return false;
  });
  return arcanist.spells.slice(last + 1);
}

/** A sorcerer's least Charisma, to learn a spell or to cast it. */
export function checkCharisma(
  arcanist: Character,
  spellName: string,
  spellLevel: number,
): Refusal | undefined {
  const [needed, score] = [10 + spellLevel, scoreOf(arcanist, 'cha')];
  if (score >= needed) return undefined;
  return refuse(
    'charisma-too-low',
    `${spellName} needs Charisma ${needed}, and ${arcanist.name} has ${score}.`,
  );
}
