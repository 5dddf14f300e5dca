import { hinted, integerBetween, oneOf, shownWhole, Word } from '@leyline/kernel/public';
import { Amount, Count, Period, wordList } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { NAMED_PROFICIENCIES } from '../../words/creatures.js';
import { SHADES } from '../../words/magic.js';
import { WORDS } from '../../words/vocabulary.js';
import { MOST_OPTIONS, SCOPE } from './scope.js';

const phrase = Type.String({ minLength: 1, maxLength: 100 });

function traitsOf(who: string) {
  return {
    only: Type.Optional(wordList(WORDS.traits, `${who} has one of these traits`)),
    except: Type.Optional(wordList(WORDS.traits, `${who} has none of these traits`)),
  };
}

export const Duration = Type.Union([
  oneOf(['instantaneous', 'permanent', 'concentration']),
  Period,
  shownWhole({ until: phrase, atMost: Type.Optional(Period), concentration: Type.Optional(Type.Boolean()) }),
]);
export type Duration = Static<typeof Duration>;

/** The sheet's save versus Death is also the one versus Poison. */
export const SAVES = ['blast', 'death', 'paralysis', 'poison', 'spells'] as const;
export const SAVE_RESULTS = ['negates', 'halves', 'lessens', 'partial', 'disbelieves'] as const;

export const BOUNDS = { least: Type.Optional(Count), most: Type.Optional(Count) };

export const Save = shownWhole({
  versus: oneOf(SAVES),
  success: oneOf(SAVE_RESULTS, { description: 'In a word. Each deed says what a save leaves of it' }),
  modifier: hinted(Type.Optional(integerBetween(-100, 100)), { unit: 'modifier' }),
  modifierIfAlone: Type.Optional(integerBetween(-100, 100)),
  ...traitsOf('One who throws it'),
  hitDice: Type.Optional(shownWhole(BOUNDS, { description: 'Of one who throws it' })),
});
export type Save = Static<typeof Save>;

/** Those whose lack helps a save against an illusion. Sight is not among them. */
export const SENSES = ['sound', 'smell', 'texture', 'temperature'] as const;
export type Sense = (typeof SENSES)[number];

export const CastingTime = shownWhole({
  amount: integerBetween(1, 1000),
  unit: oneOf(['rounds', 'turns', 'hours', 'days']),
});
export type CastingTime = Static<typeof CastingTime>;

export const UseLimit = shownWhole({
  uses: integerBetween(1, 100),
  per: oneOf(['hour', 'day', 'week', 'month', 'season', 'year']),
  eachOption: Type.Optional(Type.Boolean({ description: 'Each option of its choice is counted apart' })),
});
export type UseLimit = Static<typeof UseLimit>;

/** What holds for a whole casting. */
export const Terms = Type.Partial(
  Type.Object({
    name: { ...phrase, description: 'Of a reverse' },
    shade: oneOf(SHADES, { description: 'Where it is not the spell’s own' }),
    choice: shownWhole({
      of: phrase,
      usual: Word,
      options: Type.Array(Word, { minItems: 1, maxItems: MOST_OPTIONS }),
    }),
    castingTime: CastingTime,
    limit: UseLimit,
    casters: shownWhole(traitsOf('One who can work it')),
    needsDivinePower: Type.Boolean({ description: 'As a ritual, it takes no other special component' }),
    inTrance: Type.Boolean({
      description: 'Its caster lies helpless while working it, and need see no subject',
    }),
    duration: Duration,
    save: Save,
    is: wordList(WORDS.circumstances, 'What wards and saves take it for, besides its types and its damage'),
    illusion: Type.Array(oneOf(SENSES), {
      maxItems: SENSES.length,
      description: 'The senses that it provides',
    }),
    targets: { ...Amount, description: 'The most creatures or things that it affects' },
    quota: shownWhole(
      {
        of: oneOf(['hit-dice', 'hit-points']),
        total: Amount,
        orOneAbove: Type.Optional({
          ...integerBetween(1, 1000),
          description: 'One who is bigger is taken only if named alone, and then whatever the total',
        }),
      },
      { description: 'A sum that its subjects use up. One who would pass it is passed over' },
    ),
    fewestFirst: Type.Boolean({ description: 'Subjects are taken from the smallest, and not as named' }),
    mastery: shownWhole(
      { proficiency: oneOf(NAMED_PROFICIENCIES), overSaves: Type.Optional(Type.Boolean()) },
      { description: 'It adds two levels to the effect, and may take 2 from saves' },
    ),
  }),
);
export type Terms = Static<typeof Terms>;

export const TermsEntry = shownWhole(
  { kind: Type.Literal('terms'), ...Terms.properties, ...SCOPE },
  { description: 'What holds for a whole casting. Where several state a term, the last counts' },
);
