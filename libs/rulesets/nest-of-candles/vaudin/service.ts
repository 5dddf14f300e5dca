import { idOf, nullable, objectShowing, oneOf, Refusal, refuse, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Abilities } from '../characters/abilities.js';
import { Character, levelIn } from '../characters/character.js';
import { able } from '../characters/health.js';
import { HIGHEST_SPELL, levelOn, lowestCasterLevel, Spell } from '../spells/spell.js';
import { LAST_TIER, LEVELS_A_TIER } from './loa.js';

export const ESSENCES = ['blood', 'hair'] as const;

export const Potion = objectShowing(['spell', 'casterLevel', 'drinker', 'essence', 'spoilsAt'], {
  spell: idOf(Spell),
  casterLevel: Type.Integer(),
  drinker: idOf(Character),
  essence: oneOf(ESSENCES),
  spoilsAt: Type.Integer(),
});
export type Potion = Static<typeof Potion>;

export const Spirit = objectShowing(['name', 'spellLevel', 'hitDice', 'task'], {
  name: Type.String(),
  spellLevel: Type.Integer({ description: 'The highest that it can cast' }),
  hitDice: Type.Integer(),
  task: nullable(objectShowing(['spell', 'casts'], { spell: idOf(Spell), casts: Type.Integer() }), {
    description: 'Today’s',
  }),
});
export type Spirit = Static<typeof Spirit>;

export const Statistics = objectShowing(['str', 'dex', 'con', 'hitPoints'], {
  str: Type.Integer(),
  dex: Type.Integer(),
  con: Type.Integer(),
  hitPoints: Type.Integer(),
});

/** A creature whose aspect the loa can grant. */
export const Creature = objectShowing(['creature', 'tiers', 'cr', 'count', 'hiveMind', 'statistics'], {
  creature: Type.String(),
  tiers: Type.Array(Type.Integer(), { description: 'The levels whose choices went into it' }),
  cr: nullable(Type.Number()),
  count: Type.Integer(),
  hiveMind: Type.Boolean(),
  statistics: nullable(Statistics, { description: 'As the Judge gave them' }),
});
export type Creature = Static<typeof Creature>;

export const POWERS = ['attacks', 'movement', 'body', 'quality'] as const;
export type AspectPower = (typeof POWERS)[number];

export const Aspect = objectShowing(
  [
    'creature',
    'cr',
    'power',
    'quality',
    'fullAttacks',
    'abilities',
    'hitPoints',
    'hiveMind',
    'vassals',
    'lentBy',
    'until',
  ],
  {
    creature: Type.String(),
    cr: nullable(Type.Number()),
    power: oneOf(POWERS),
    quality: nullable(Type.String()),
    fullAttacks: Type.Integer({ description: 'How many creatures’ attacks make up its full attack' }),
    abilities: Type.Partial(Abilities, { description: 'The scores that stand in for the character’s' }),
    hitPoints: nullable(Type.Integer(), { description: 'What stands in for `maxHitPoints`' }),
    hiveMind: Type.Boolean(),
    vassals: Type.Array(idOf(Character)),
    lentBy: nullable(idOf(Character), { description: 'For a vassal, the vaudin' }),
    until: nullable(Type.Integer()),
  },
);
export type Aspect = Static<typeof Aspect>;

/** What a vaudin has from serving a loa. */
export interface Service {
  readonly potions: Potion[];
  readonly spirits: Spirit[];
  readonly creatures: Creature[];
  readonly aspect: Aspect | null;
}

export const UNSWORN: Service = { potions: [], spirits: [], creatures: [], aspect: null };

export function vaudinLevel(character: Character): number {
  return levelIn(character, 'vaudin');
}

export function highestVaudinSpell(character: Character): number {
  return Math.min(Math.ceil(vaudinLevel(character) / 2), HIGHEST_SPELL);
}

export function aspectsPerDay(character: Character): number {
  return Math.floor(Math.min(vaudinLevel(character), LAST_TIER) / LEVELS_A_TIER);
}

function checkVaudin(character: Character): Refusal | undefined {
  const { name } = character;
  if (vaudinLevel(character) > 0) return undefined;
  return refuse('not-a-vaudin', `${name} has no vaudin level. The Judge can set \`classes\`.`);
}

export function checkUnridden({ name, aspect }: Character): Refusal | undefined {
  if (!aspect) return undefined;
  return refuse('ridden', `A loa is riding ${name}, and answers nothing else. Send EndAspect first.`);
}

/** A vaudin who is awake, and not being ridden. */
export function presentVaudin(id: string, world: Scene): Character | Refusal {
  const character = able(id, world);
  return character instanceof Refusal
    ? character
    : (checkVaudin(character) ?? checkUnridden(character) ?? character);
}

/** The level of a spell that is within a vaudin's reach. */
export function reachableLevel(vaudin: Character, spell: Spell): number | Refusal {
  const level = levelOn('vaudin', spell);
  if (level instanceof Refusal || level <= highestVaudinSpell(vaudin)) return level;
  return refuse(
    'spell-too-high',
    `${spell.name} needs a vaudin of level ${lowestCasterLevel(level)}, and ${vaudin.name} is of level ${vaudinLevel(vaudin)}.`,
  );
}
