import {
  AnyCharacter,
  idOf,
  nullable,
  objectShowing,
  oneOf,
  quantity,
  shownWhole,
  term,
} from '@leyline/kernel/public';
import { recordedEffectFields, unrecordedNumber, type Effect as AnyEffect } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { LaterDeed } from '../spells/deeds.js';
import { Spell } from '../spells/spell.js';
import { ABILITIES, SAVES, type Abilities } from '../terms/abilities.js';
import { WORDS } from '../terms/words.js';
import type { Aspect } from './service.js';

/** Ability damage or a bonus that the Judge applied. */
export const AbilityEffect = objectShowing(['name', 'ability', 'change', 'until'], {
  name: Type.String(),
  ability: oneOf(ABILITIES),
  change: quantity('modifier'),
  until: nullable(quantity('moment'), { description: 'Null if it lasts until the Judge ends it' }),
});

/** How strongly a spell was worked. It tells of the caster's sheet, so its bearer's player does not see it. */
const Potency = Type.Object({
  casterLevel: Type.Integer(),
  save: nullable(oneOf(SAVES)),
  saveDc: Type.Integer(),
  maximized: Type.Optional(Type.Boolean()),
  heldBy: Type.Optional(Type.Integer({ description: 'The number of the caster’s effect that holds it' })),
});
export type Potency = Static<typeof Potency>;

export const SpellEffect = objectShowing(
  [
    'number',
    'name',
    'spell',
    'caster',
    'part',
    'harmless',
    'condition',
    'until',
    'hold',
    'hooks',
    'endsWhen',
    'onBegin',
    'onExpiry',
    'onEnd',
    'pool',
    'course',
  ],
  {
    number: Type.Integer(),
    name: term(),
    spell: idOf(Spell),
    caster: idOf(AnyCharacter),
    part: Type.Optional(Type.Integer({ description: 'Which of the spell’s `effects` laid it, from 0' })),
    harmless: Type.Boolean(),
    condition: Type.Optional(term()),
    until: nullable(quantity('moment')),
    hold: Type.Optional(
      shownWhole(
        { spirit: Type.String(), targets: Type.Array(idOf(AnyCharacter)) },
        { description: 'On a vaudin whose task spirit holds the spell' },
      ),
    ),
    potency: Potency,
    ...recordedEffectFields(WORDS, LaterDeed),
  },
);
export type SpellEffect = Static<typeof SpellEffect>;

type Lasting = AnyEffect<LaterDeed>;

/** All that lasts on a character: a spell, the Judge's change of a score, a loa's aspect, or a drain. */
export type Effect =
  | SpellEffect
  | (Lasting & Static<typeof AbilityEffect>)
  | (Lasting & { readonly aspect: Aspect })
  | (Lasting & { readonly drain: Partial<Abilities> });

type Unnumbered<Each> = Each extends Effect ? Omit<Each, 'number'> : never;

export interface Affected {
  /** Oldest first. */
  readonly effects: readonly Effect[];
}

/** For reducers. What is no spell is named by its nature, and its event holds no number: it gets one that no spell can have. */
export function bearing<Character extends Affected>(
  character: Character,
  effect: Unnumbered<Exclude<Effect, SpellEffect>>,
): Character {
  const number = unrecordedNumber(character);
  return { ...character, effects: [...character.effects, { number, ...effect }] };
}

export function ridOf<Character extends Affected>(
  character: Character,
  isOver: (effect: Effect) => boolean,
): Character {
  return { ...character, effects: character.effects.filter((effect) => !isOver(effect)) };
}

export function spellsOn({ effects }: Affected): SpellEffect[] {
  return effects.filter((effect) => 'caster' in effect);
}

export function aspectOn({ effects }: Affected): Aspect | null {
  return effects.find((effect) => 'aspect' in effect)?.aspect ?? null;
}

export function drainOn({ effects }: Affected): Partial<Abilities> {
  return effects.find((effect) => 'drain' in effect)?.drain ?? {};
}
