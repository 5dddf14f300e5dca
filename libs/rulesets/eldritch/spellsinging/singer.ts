import { Refusal, refuse, type Scene } from '@leyline/kernel';
import type { Character } from '../characters/character.js';
import { fitTo } from '../conditions/fitness.js';

export function fitToSing(id: string, world: Scene): Character | Refusal {
  const singer = fitTo('magic', id, world);
  if (singer instanceof Refusal || singer.kind === 'spellsinger') return singer;
  return refuse(
    'not-a-spellsinger',
    `${singer.name} is no spellsinger. The Judge can change their kind with UpdateCharacter.`,
  );
}

export function isInCoreOf(place: string, { residence }: Character): boolean {
  return residence?.place === place && residence.zone === 'core';
}
