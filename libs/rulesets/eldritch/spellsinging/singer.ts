import { refuse, type Refusal } from '@leyline/kernel/public';
import { isSpellsinger, type Character } from '../characters/character.js';

export function checkSinger(singer: Character): Refusal | undefined {
  if (isSpellsinger(singer)) return undefined;
  return refuse(
    'not-a-spellsinger',
    `${singer.name} is no spellsinger, and lacks Magical Music. The Judge can change that on the sheet.`,
  ).pointingTo('UpdateCharacter');
}

export function isInCoreOf(place: string, { residence }: Character): boolean {
  return residence?.place === place && residence.zone === 'core';
}
