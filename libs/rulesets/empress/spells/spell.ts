import { kind, nullable, oneOf, shownWhole, term, Word } from '@leyline/kernel/public';
import { spellEffectFields, wordList } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { ABILITIES, Ability } from '../abilities.js';
import { WORDS } from '../words.js';
import { Deed } from './deeds.js';
import { Dice, diceCount, Measure, Quantity, workOut, type Might } from './measure.js';

export const HIGHEST_SPELL_LEVEL = 5;
export const PRICE_PER_LEVEL = 4;

export const AIMS = ['none', 'friend', 'anyone', 'foe'] as const;

/** A throw or some dice that a spell calls for while it runs. */
export const Hazard = shownWhole({
  name: Word,
  on: oneOf(['bearer', 'other'], { description: 'Who faces it: the one who bears the spell, or another' }),
  throws: Type.Optional(
    Type.Array(oneOf([...ABILITIES, 'luck']), { maxItems: 5, description: 'The best of these avoids it' }),
  ),
  dc: Type.Optional(Type.Integer({ minimum: 1, maximum: 100, description: 'By default, the spell’s' })),
  damage: Type.Optional(Dice),
  trait: Type.Optional(
    oneOf(['fire', 'ends-on-save', 'entangles', 'traps', 'illusory', 'bars-lesser-levels']),
  ),
  by: Type.Optional(wordList(WORDS.circumstances, 'What it works by')),
  only: Type.Optional(wordList(WORDS.traits, 'Those who have one of these traits')),
  willed: Type.Optional(
    Type.Boolean({ description: 'It is the bearer’s own act, so the bearer must be able' }),
  ),
  recurs: Type.Optional(Type.Boolean({ description: 'The bearer faces it each round, unasked' })),
});
export type Hazard = Static<typeof Hazard>;

export const SpellTerms = shownWhole({
  name: Type.String(),
  level: Type.Integer(),
  defaultPrice: Type.Integer(),
  summary: Type.String(),
  range: Measure,
  duration: Measure,
  area: Measure,
  save: nullable(Ability),
  aim: oneOf(AIMS, {
    description:
      'Which characters it takes as targets: none; a friend, by default the caster; anyone, who saves if unwilling; or a foe, who saves',
  }),
  sustained: Type.Boolean({ description: 'The caster bears it while it runs, and not its targets' }),
  figures: Type.Record(Type.String(), Measure),
  rolled: Type.Record(Type.String(), Dice, { description: 'The dice rolled as it takes effect' }),
  hazards: Type.Array(Hazard),
  ...spellEffectFields(Deed),
});
export type SpellTerms = Static<typeof SpellTerms>;

export interface Spell extends Readonly<SpellTerms> {
  readonly id: string;
  readonly listed: boolean;
}

export const Spell = kind<Spell>('spell');

export function partLeftToJudge({ leftToJudge, effects }: Spell): string | null {
  return leftToJudge ?? (effects.length > 0 ? null : 'All that it does.');
}

export const Parameters = shownWhole(
  {
    range: Quantity,
    duration: Quantity,
    area: Quantity,
    save: nullable(Ability),
    figures: Type.Record(Type.String(), Quantity),
    hazards: Type.Record(Type.String(), term(), {
      description: 'The damage dice of each, such as 5d6',
    }),
  },
  { description: 'The spell, worked out for its caster' },
);
export type Parameters = Static<typeof Parameters>;

export function parametersOf(
  { range, duration, area, save, figures, hazards }: Spell,
  might: Might,
): Parameters {
  return {
    range: workOut(range, might),
    duration: workOut(duration, might),
    area: workOut(area, might),
    save,
    figures: Object.fromEntries(
      Object.entries(figures).map(([name, figure]) => [name, workOut(figure, might)]),
    ),
    hazards: Object.fromEntries(
      hazards.flatMap(({ name, damage }) =>
        damage ? [[name, `${diceCount(damage, might)}d${damage.sides}`]] : [],
      ),
    ),
  };
}
