import {
  field,
  kind,
  nullable,
  oneOf,
  optional,
  quantity,
  shownWhole,
  storedAs,
} from '@leyline/kernel/public';
import {
  basicDeeds,
  deedSchema,
  spellEffectFields,
  harms,
  wordList,
  type BasicDeeds,
} from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { DAMAGE_TYPES, LAYABLE, WORDS } from '../vocabulary.js';

export const HIGHEST_COMPLEXITY = 6;
export const HIGHEST_SPELL_LEVEL = 9;
export const LOWEST_BATTLE_CASTER = 3;

export const ENERGIES = ['ambiguous', 'fire', 'cold', 'lightning'] as const;
export type Energy = (typeof ENERGIES)[number];

export const Figures = Type.Record(Type.String(), Type.Number(), {
  description: 'For the game that calls Leyline. Lengths are inches on the table',
});
export type Figures = Static<typeof Figures>;

export const Spell = kind<Spell>('spell');

export const BASICS: BasicDeeds = basicDeeds(WORDS, Spell, LAYABLE);

/** How a spell behaves on its caster's sheet for as long as it lasts. */
export const Upkeep = Type.Object({
  behaves: Type.Optional(
    oneOf(['gradual', 'conjured', 'steered'], {
      description: 'It falls and lifts by steps; is a creature that can turn; or drifts when left alone',
    }),
  ),
  counterable: Type.Optional(Type.Boolean({ description: 'Even after it has taken effect' })),
  personal: Type.Optional(Type.Boolean({ description: 'It works on the caster, and so within a shell' })),
  ...Type.Pick(BASICS.LaidEffect, ['hooks', 'endsWhen']).properties,
});
export type Upkeep = Static<typeof Upkeep>;

const Sustain = shownWhole(
  { kind: Type.Literal('sustain'), ...Upkeep.properties },
  { description: 'Stays in effect for its `turns`, or without any until it is ended' },
);

const Deed = Type.Union([
  ...Object.values(BASICS.deeds),
  deedSchema(WORDS, 'slay', 'Kills', { by: Type.Optional(wordList(DAMAGE_TYPES)) }),
  deedSchema(WORDS, 'hurl', 'Kills, by the fireball or the lightning bolt of the caster’s sheet', {}),
  deedSchema(WORDS, 'detect', 'Tells the caster of the magic that a subject uses or bears', {}),
]);
export type BattleDeed = Static<typeof Deed>;

export const SpellDeed = Type.Union([...Deed.anyOf, Sustain]);

export const TERM_FIELDS = {
  save: optional(field.flag, 'Each subject saves against magic to resist it'),
};

export const SpellTerms = Type.Object({
  name: Type.String(),
  battle: Type.Boolean({ description: 'It takes three rounds, CON and rest' }),
  level: Type.Integer({ description: 'For a battle spell, its complexity' }),
  complexity: Type.Integer(),
  casterLevel: Type.Integer({ description: 'The lowest level that may cast it' }),
  conCost: Type.Integer(),
  turns: nullable(quantity('turns'), { description: 'How long it lasts: 0 for no time, null until ended' }),
  energy: oneOf(ENERGIES),
  effect: Type.String(),
  figures: Figures,
  save: storedAs(TERM_FIELDS.save),
  ...spellEffectFields(SpellDeed),
});
export type SpellTerms = Static<typeof SpellTerms>;

export interface Spell extends Readonly<SpellTerms> {
  readonly id: string;
}

/** The terms that follow from a spell's level. */
export function costsOf({ level, battle }: Pick<SpellTerms, 'level' | 'battle'>) {
  const complexity = Math.min(level, HIGHEST_COMPLEXITY);
  return { complexity, conCost: battle ? Math.ceil(complexity / 2) : 0 };
}

export function upkeepOf({ effects }: Pick<SpellTerms, 'effects'>): Upkeep | undefined {
  return effects.find((deed) => deed.kind === 'sustain');
}

export function does({ effects }: Spell, deed: BattleDeed['kind']): boolean {
  return effects.some((each) => each.kind === deed);
}

/** It would hurt a subject, or the subject would resist it. */
export function isHostile({ save, effects }: Spell): boolean {
  return (
    save ||
    effects.some((deed) => {
      if (deed.kind === 'sustain' || deed.kind === 'detect' || deed.on === 'caster') return false;
      return deed.kind === 'slay' || deed.kind === 'hurl' || harms(deed);
    })
  );
}
