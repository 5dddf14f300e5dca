import {
  hinted,
  integerBetween,
  NO_OTHER_FIELDS,
  objectShowing,
  oneOf,
  term,
  UNITS,
  Word,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { DiceNotation } from '../characters/dice-notation.js';
import { RANKS } from '../places/power.js';
import { ABILITIES } from '../words/creatures.js';

export const MISHAP_TABLES = [
  'antiquarian/sylvan/runic',
  'chthonic',
  'liturgical/theurgical',
  'shamanic',
] as const;

/** The columns of a mishap table. */
export const TABLED_DEGREES = ['minor', 'major', 'catastrophic'] as const;

/** One cell of a mishap table, in figures. */
export const MishapEffect = objectShowing(
  [
    'kind',
    'dice',
    'subtableRow',
    'extent',
    'duration',
    'cumulativePercentPerCentury',
    'save',
    'cure',
    'ability',
    'creature',
    'hitDice',
    'radius',
    'sinkhole',
    'withersLimb',
    'destroysImplements',
    'halvesPrimeRequisite',
    'attackAndSaveModifier',
    'reactionModifier',
    'experiencePenaltyPercent',
    'regainPerLevel',
    'immuneTo',
    'needsCompanion',
  ],
  {
    kind: oneOf([
      'ability-loss',
      'aging',
      'companion-attacks',
      'corruption',
      'curse',
      'explosion',
      'feeblemind',
      'hostile-summons',
      'incapacity',
      'insanity',
      'level-drain',
      'lost-in-time',
      'mortal-wound',
      'mutation',
      'repertoire-loss',
      'spell-signature',
      'tampering-with-mortality',
      'torpor',
      'totem-change',
      'wild-magic',
    ]),
    ...Type.Partial(
      Type.Object({
        dice: Type.String({
          ...DiceNotation,
          description: 'How many creatures, points, years, levels or spells; or the roll on a sub-table',
        }),
        subtableRow: term({ maxLength: 64 }),
        extent: oneOf(['one-trait', 'body', 'body-and-mind', 'all']),
        duration: objectShowing(
          ['dice', 'unit', 'perSpellLevel'],
          {
            dice: DiceNotation,
            unit: oneOf(UNITS),
            perSpellLevel: Type.Optional(Type.Boolean()),
          },
          NO_OTHER_FIELDS,
        ),
        cumulativePercentPerCentury: hinted(integerBetween(1, 100), { unit: 'percent' }),
        save: objectShowing(
          ['versus', 'modifier', 'orElse', 'onlyAtWeaknessCap'],
          {
            versus: oneOf(['blast', 'death', 'spells']),
            modifier: hinted(integerBetween(-20, 20), { unit: 'modifier' }),
            orElse: Type.Optional(
              oneOf(['death', 'death-in-a-turn', 'disintegration'], {
                description: 'Without it, a save negates',
              }),
            ),
            onlyAtWeaknessCap: Type.Optional(Type.Boolean()),
          },
          NO_OTHER_FIELDS,
        ),
        cure: objectShowing(
          ['spells', 'casterLevel'],
          {
            spells: Type.Array(Word, { maxItems: 10 }),
            casterLevel: Type.Optional(integerBetween(1, 14)),
          },
          NO_OTHER_FIELDS,
        ),
        ability: oneOf(ABILITIES),
        creature: Word,
        hitDice: integerBetween(1, 100),
        radius: hinted(integerBetween(1, 10_000), { unit: 'feet' }),
        sinkhole: oneOf(RANKS),
        withersLimb: Type.Boolean(),
        destroysImplements: Type.Boolean(),
        halvesPrimeRequisite: Type.Boolean(),
        attackAndSaveModifier: hinted(integerBetween(-20, 20), { unit: 'modifier' }),
        reactionModifier: hinted(integerBetween(-20, 20), { unit: 'modifier' }),
        experiencePenaltyPercent: hinted(integerBetween(1, 100), { unit: 'percent' }),
        regainPerLevel: objectShowing(
          ['gp', 'weeks'],
          {
            gp: hinted(integerBetween(0, 1e9), { unit: 'gp' }),
            weeks: hinted(integerBetween(0, 1000), { unit: 'weeks' }),
          },
          NO_OTHER_FIELDS,
        ),
        immuneTo: oneOf(['own-charms', 'own-spells']),
        needsCompanion: Type.Boolean({ description: 'It is rolled again for one who has none' }),
      }),
    ).properties,
  },
  NO_OTHER_FIELDS,
);
export type MishapEffect = Static<typeof MishapEffect>;
