import { hinted, integerBetween, oneOf, shownWhole, Word } from '@leyline/kernel/public';
import {
  Amount,
  commonDeeds,
  Count,
  deedSchema,
  effectTemplateFields,
  Period,
  wordList,
} from '@leyline/mechanics';
import { Type, type Static, type TProperties } from '@sinclair/typebox';
import { OnLapse, Spellward } from '../../characters/effect.js';
import { Later } from '../../characters/later.js';
import { DISPELLABLE } from '../../places/cleansing/dispelling.js';
import { SOURCES } from '../../places/power.js';
import { CONDITION_KINDS } from '../../words/conditions.js';
import { ABILITIES, SAVES } from '../../words/creatures.js';
import { A_SPELL, spellNames } from '../../words/spell-names.js';
import { WORDS } from '../../words/vocabulary.js';
import { SCOPE } from './scope.js';
import { BOUNDS } from './terms.js';

const flag = (description: string) => Type.Optional(Type.Boolean({ description }));
const traits = (description: string) => Type.Optional(wordList(WORDS.traits, description));
const conditions = (description: string) =>
  Type.Array(oneOf(CONDITION_KINDS), { maxItems: CONDITION_KINDS.length, description });
const spells = (description: string) => Type.Optional(spellNames(description));
const percent = integerBetween(0, 100);

/** Whom a deed is for, besides what the mechanics ask of traits and saves. */
const REACH = {
  hitDice: Type.Optional(shownWhole(BOUNDS)),
  score: Type.Optional(shownWhole({ ability: oneOf(ABILITIES), ...BOUNDS })),
  against: Type.Optional(
    oneOf(['evil', 'good'], { description: 'Those who are so by nature, or not of the caster’s alignment' }),
  ),
  corpse: Type.Optional(
    shownWhole(
      { deadAtMost: Type.Optional(shownWhole({ ...Period.properties, amount: Count })) },
      { description: 'Only the dead who have left a body, and do not walk' },
    ),
  ),
  is: Type.Optional(wordList(WORDS.circumstances, 'What wards and saves take this one deed for')),
  notIn: Type.Optional(oneOf(SOURCES, { description: 'None who is in a place of this power' })),
  willing: flag('Only the caster and the willing. Those whom the caller plays are presumed to be'),
  sparesCaster: flag('Not the caster, even as a subject'),
  triggered: flag(
    'Not at the casting, but when ApplySpell sets it off. If false, never when that names a subject',
  ),
};

function deed<const Kind extends string, Fields extends TProperties>(
  kind: Kind,
  description: string,
  fields: Fields,
) {
  return deedSchema(WORDS, kind, description, { ...fields, ...REACH, ...SCOPE });
}

const common = commonDeeds(WORDS);

const POINTS = {
  amount: Type.Union([
    ...Amount.anyOf,
    shownWhole(
      { daysOfRest: hinted(integerBetween(1, 30), { unit: 'days' }) },
      { description: 'So many rolls of the subject’s healing rate' },
    ),
    shownWhole(
      { rolledCount: integerBetween(1, 20), sides: integerBetween(1, 100) },
      { description: 'As many dice as one of `rolledCount` sides shows, for each subject' },
    ),
    shownWhole({ timesDamage: integerBetween(1, 10) }, { description: 'Of what the spell has dealt' }),
  ]),
  plusSubjectLevel: Type.Optional(Type.Boolean()),
  reversedFor: traits('For these, it does the opposite'),
};

export const Deed = Type.Union([
  deed('harm', 'Deals damage. The first such deed is rolled once for all, and any other for each subject', {
    ...POINTS,
    by: common.harm.properties.by,
    halvedBySave: common.harm.properties.halvedBySave,
    onSave: Type.Optional({ ...Amount, description: 'In place of the amount, after a save' }),
    doubledFor: traits('These take twice as much'),
    strikes: Type.Optional({ ...Count, description: 'Each is rolled apart, and they are dealt out in turn' }),
    eachRound: flag('It comes again each round. The casting deals the first'),
    diePerRoundLeft: flag('One more die for each round that this spell has left on its caster'),
    burstsAtZero: flag('One who is left without hit points dies, and leaves no corpse'),
  }),
  deed('heal', 'Restores hit points', {
    ...POINTS,
    temporary: flag(
      'They are lost first, and go with the spell or to a dispelling that is not saved against',
    ),
    orEnds: Type.Optional(
      oneOf(CONDITION_KINDS, { description: 'With `endsParalysis`, it ends this instead' }),
    ),
  }),
  deed('lay', 'Lays a lasting effect', {
    ...effectTemplateFields(WORDS, Later),
    condition: Type.Optional(oneOf(CONDITION_KINDS, { description: 'By default, `enchanted`' })),
    curedBy: spells('The remedies that end it; by default, `dispel-magic`'),
    cureNeeds: Type.Optional(
      oneOf(['equal-level', 'higher-level', 'contest'], {
        description: 'Of a remedy’s caster. A contest is lost 5% of the time for each level lacking',
      }),
    ),
    again: Type.Optional(
      oneOf(['replaces', 'adds', 'ends'], {
        description: 'What a second casting does; by default, the first',
      }),
    ),
    borrows: flag('It lends a rank in the casting’s `proficiency`, if the first subject has one'),
    mostPerLevel: Type.Optional({
      ...integerBetween(1, 10),
      description: 'Of this condition, for each of the bearer’s own levels. One more ends the oldest',
    }),
    shape: Type.Optional(
      shownWhole(
        {
          scores: Type.Array(oneOf(ABILITIES), { maxItems: ABILITIES.length }),
          except: traits('The form has none of these traits'),
          underTimes: Type.Optional({
            ...integerBetween(1, 100),
            description: 'Its Hit Dice, to the bearer’s',
          }),
        },
        {
          description:
            'Gives the race and these scores of `into`, if its Hit Dice are within the effect level',
        },
      ),
    ),
    carries: flag('On the caster: what the casting laid on its subjects ends with this'),
    onLapse: Type.Optional(OnLapse),
    spellward: Type.Optional(Spellward),
    dismissible: flag('Its bearer’s player may end it'),
    sustained: flag('It ends with the caster’s concentration'),
    lingers: Type.Optional({ ...Period, description: 'How long a sustained one outlasts that' }),
  }),
  deed('cure', 'Ends conditions of these kinds', {
    conditions: common.cure.properties.conditions,
    oneOnly: flag('It ends only the oldest'),
  }),
  deed('perpetuate', 'Makes a spellward permanent', {}),
  deed('remedy', 'Ends whatever names this spell as a cure', {
    as: hinted(Word, A_SPELL),
    spares: Type.Optional(conditions('It leaves these')),
  }),
  deed('counter', 'Ends one spell at random of those that Dispel Magic ends, by a contest of levels', {
    spares: conditions('It leaves these'),
  }),
  deed('slay', 'Kills, or destroys the undead that a corpse has become', {
    leavesCorpse: Type.Boolean(),
    takesGear: flag('The victim’s items, components and implements are destroyed too'),
    eatsSoul: flag('After a failed save, only a miracle or a wish brings the victim back'),
  }),
  deed('delay-death', 'Gives one who has no hit points so long to be healed', { wound: Word, lasts: Period }),
  deed('raise', 'Restores a corpse to a sterile life', {
    deadAtMost: Period,
    tampering: Type.Array(Word, {
      maxItems: 10,
      description: 'The rows of Tampering with Mortality to roll on',
    }),
  }),
  deed('corpse', 'Stops the clock on a corpse while the spell lasts, or puts it past raising', {
    becomes: oneOf(['preserved', 'consumed', 'refleshed']),
  }),
  deed('swap-bodies', 'The first two subjects exchange these scores, unless either saves', {
    scores: Type.Array(oneOf(ABILITIES), { maxItems: ABILITIES.length }),
    curedBy: spells('By default, `dispel-magic`'),
  }),
  deed('atone', 'After a time of purity, takes away as much corruption as the subject has Wisdom', {
    purityPerPoint: Period,
    relief: oneOf(['alignment', 'weakness'], { description: 'What else it undoes' }),
  }),
  deed('contact', 'Puts questions to a power. Only the Judge sees which answers are known and true', {
    questions: Count,
    unknownPercent: percent,
    truthPercent: percent,
    insanityPercent: Count,
    insanityPerQuestion: Period,
  }),
  deed('find-place', 'Reveals the most potent place of power in range', {
    miles: hinted(integerBetween(1, 100), { unit: 'miles' }),
    source: Type.Optional(oneOf(SOURCES)),
  }),
  deed('find-undead', 'Senses the nearest undead in range, or the one that is named as a subject', {
    miles: hinted(integerBetween(1, 100), { unit: 'miles' }),
  }),
  deed('abate', 'Takes a rank for a while from the place where it is worked, and ends a smashed altar', {
    power: oneOf(['chaos', 'law']),
  }),
  deed('cleanse', 'If no subject is named, ends the first of these sources of the place where it is worked', {
    sources: Type.Array(oneOf(DISPELLABLE), { maxItems: DISPELLABLE.length }),
  }),
  deed('empower-lair', 'Raises a lair a rank. Only EmpowerLair works it', {
    mostSquareFeet: integerBetween(1, 1e9),
    mostCubicFeet: integerBetween(1, 1e9),
    savePastSupreme: oneOf(SAVES),
  }),
]);
export type Deed = Static<typeof Deed>;
export type DeedOf<Kind extends Deed['kind']> = Extract<Deed, { kind: Kind }>;

/** The first of a kind. */
export function deedIn<Kind extends Deed['kind']>(
  deeds: readonly Deed[] | undefined,
  kind: Kind,
): DeedOf<Kind> | undefined {
  return deeds?.find((each): each is DeedOf<Kind> => each.kind === kind);
}

export const RITES = ['BlessPlace', 'BanePlace', 'DispelPlace'] as const;

/** The command whose act a deed does, if it changes a place. */
export function riteOf(deed: Deed): (typeof RITES)[number] | undefined {
  if (deed.kind === 'abate') return deed.power === 'chaos' ? 'BlessPlace' : 'BanePlace';
  return deed.kind === 'cleanse' ? 'DispelPlace' : undefined;
}
