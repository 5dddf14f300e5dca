import { idOf, objectShowing, Refusal, refuse, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { modifierOf, scoreOf } from '../characters/abilities.js';
import { levelIn, type Character, type KnownSpell } from '../characters/character.js';
import { able } from '../characters/health.js';
import { Spell, weightOf } from '../spells/spell.js';

export const Study = objectShowing(['mood', 'moods', 'slotsSpent'], {
  mood: Type.String({ description: 'What each spell needs, unless `moods` has it' }),
  moods: Type.Array(objectShowing(['spell', 'mood'], { spell: idOf(Spell), mood: Type.String() })),
  slotsSpent: Type.Array(Type.Integer(), { description: 'By spell level, from 0' }),
});
export type Study = Static<typeof Study>;

/** What an arcanist has beside the spellbook itself. */
export interface Arcana {
  readonly spellLevels: number;
  readonly reservedLevels: number;
  /** For each arcanist level, the Charisma bonus that its pages have been dictated for. */
  readonly charismaBonuses: number[];
  /** Has rested since the last study. */
  readonly rested: boolean;
  readonly mood: string | null;
  readonly study: Study | null;
}

export const UNSCHOOLED: Arcana = {
  spellLevels: 0,
  reservedLevels: 0,
  charismaBonuses: [],
  rested: true,
  mood: null,
  study: null,
};

export function arcanistLevel(character: Character): number {
  return levelIn(character, 'arcanist');
}

export function knows({ spells }: Character, id: string): boolean {
  return spells.some(({ spell }) => spell === id);
}

/** The spell levels that rest on Charisma which the arcanist no longer has. */
export function lostSpellLevels(arcanist: Character): number {
  const bonus = modifierOf(arcanist, 'cha');
  return arcanist.charismaBonuses.reduce((lost, dictated) => lost + Math.max(0, dictated - bonus), 0);
}

/** Whole spells from the back of the book, until they make up the lost levels. */
export function silentSpells(arcanist: Character): KnownSpell[] {
  let owed = lostSpellLevels(arcanist);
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

export function ableArcanist(id: string, world: Scene): Character | Refusal {
  const character = able(id, world);
  if (character instanceof Refusal || arcanistLevel(character) > 0) return character;
  return refuse('not-an-arcanist', `${character.name} has no arcanist level. The Judge can set \`classes\`.`);
}

export function arcanistWithBook(id: string, world: Scene): Character | Refusal {
  const arcanist = ableArcanist(id, world);
  if (arcanist instanceof Refusal || arcanist.hasSpellbook) return arcanist;
  return refuse(
    'no-spellbook',
    `${arcanist.name} is without the spellbook, and another’s is of no use. The Judge can set \`hasSpellbook\`.`,
  );
}
