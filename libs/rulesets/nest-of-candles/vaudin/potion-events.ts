import { DAY, defineEvent, idOf, on, type Reducer, type Timer } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { Potion } from '../sheet/service.js';
import { Spell } from '../spells/spell.js';

const MOON_PHASE = 3 * DAY;

/** The moon's phases run from the beginning of the world. */
export function nextPhaseAfter(time: number): number {
  return (Math.floor(time / MOON_PHASE) + 1) * MOON_PHASE;
}

export const PotionBrewed = defineEvent(
  'PotionBrewed',
  'A vaudin finished a potion for one drinker.',
  { potion: Potion, helpers: Type.Array(idOf(Character)), duration: Type.Integer() },
  {
    shownTo: { owner: ['potion', 'helpers', 'duration'] },
    tell: ({ potion, duration }, words) =>
      `${words.subject} brewed ${words.name(Spell, potion.spell)} for ${words.name(Character, potion.drinker)} in ${words.span(duration)}; it keeps until ${words.date(potion.spoilsAt)}.`,
    tally: () => ({ potionsBrewed: 1 }),
  },
);

export const PotionServed = defineEvent(
  'PotionServed',
  'One of the vaudin’s potions went to its drinker.',
  { potion: Potion },
  {
    shownTo: { owner: ['potion'] },
    tell: ({ potion }, words) =>
      `${words.subject}’s potion of ${words.name(Spell, potion.spell)} went to ${words.name(Character, potion.drinker)}.`,
  },
);

export const PotionDrunk = defineEvent(
  'PotionDrunk',
  'The character drank a vaudin’s potion, which has its greatest effect.',
  { spell: idOf(Spell), casterLevel: Type.Integer(), brewer: idOf(Character) },
  {
    shownTo: { owner: ['spell', 'casterLevel', 'brewer'] },
    tell: ({ spell, casterLevel }, words) =>
      `${words.subject} drank ${words.name(Spell, spell)}, maximized at caster level ${casterLevel}.`,
  },
);

const PotionSpoiled = defineEvent(
  'PotionSpoiled',
  'The moon changed its phase before a potion was drunk.',
  { potion: Potion },
  {
    shownTo: { owner: ['potion'] },
    tell: ({ potion }, words) => `${words.subject}’s potion of ${words.name(Spell, potion.spell)} spoiled.`,
    tally: () => ({ potionsSpoiled: 1 }),
  },
);

function withoutPotion(character: Character, { potion }: { potion: Potion }): Character {
  const { potions } = character;
  const index = potions.findIndex(
    ({ spell, drinker, casterLevel }) =>
      spell === potion.spell && drinker === potion.drinker && casterLevel === potion.casterLevel,
  );
  return { ...character, potions: potions.filter((_, each) => each !== index) };
}

export const potionReducers: Reducer<Character>[] = [
  on(PotionBrewed, (character: Character, { potion }) => ({
    ...character,
    potions: [...character.potions, potion],
  })),
  on(PotionServed, withoutPotion),
  on(PotionSpoiled, withoutPotion),
  on(PotionDrunk),
];

export const moonTimer: Timer<Character> = {
  kind: 'moon',
  due: ({ potions }) => potions[0]?.spoilsAt ?? null,
  fire({ id, potions }, world) {
    for (const potion of potions.filter(({ spoilsAt }) => spoilsAt <= world.now)) {
      world.record(Character, id, PotionSpoiled({ potion }));
    }
  },
};
