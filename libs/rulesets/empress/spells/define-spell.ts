import {
  asPatch,
  clearable,
  defineCommand,
  field,
  hinted,
  IdResult,
  integerBetween,
  invalidField,
  NEW_ID,
  newAliasedId,
  NO_OTHER_FIELDS,
  optional,
  patched,
  pickFields,
  rare,
  Refusal,
  required,
  shownWhole,
  withFields,
} from '@leyline/kernel/public';
import { deedListField, updateSpell } from '@leyline/mechanics';
import { Type, type TSchema } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { ABILITIES } from '../abilities.js';
import { SpellDefined, SpellUpdated } from './aggregate.js';
import { Deed, rollsOf } from './deeds.js';
import { IMMEDIATE, ONE_INDIVIDUAL, TOUCH } from './list/entry.js';
import { Dice, Label, Measure, SCALES, TIME_UNITS } from './measure.js';
import { AIMS, Hazard, HIGHEST_SPELL_LEVEL, PRICE_PER_LEVEL, Spell, SpellTerms } from './spell.js';
import { plainDeeds, termsOf, type Entry } from './terms.js';

const MOST_ENTRIES = 20;

/** In bytes of JSON. Each effect that a spell lays records its part of them. */
const LARGEST_DEEDS = 16_384;

class GivenMeasure extends withFields({
  unit: required(field.name, 'Such as "feet" or "individuals"; or a word alone, such as "touch"'),
  amount: optional(field.decimal(0.01, 100_000)),
  per: optional(field.word(SCALES), 'What it is multiplied by'),
  plus: optional(field.integer(0, 100_000), 'What is then added'),
}) {}

class GivenDuration extends withFields({
  unit: field.word([
    ...Object.keys(TIME_UNITS),
    'immediate',
    'indefinite',
    'until ended',
    'as the Judge likes',
  ]),
  amount: optional(field.integer(1, 100_000), 'For a unit of time. By default, 1'),
  per: optional(field.word(['power', 'level']), 'What it is multiplied by'),
  plus: optional(field.integer(0, 100_000), 'What is then added'),
}) {}

const Figure = shownWhole({
  ...Measure.properties,
  unit: Type.String({ pattern: '^[^\\x00-\\x1f]+$', maxLength: 200 }),
  amount: Type.Optional(Type.Number({ minimum: -100_000, maximum: 100_000 })),
  plus: Type.Optional(integerBetween(0, 100_000)),
});

const byLabel = <Schema extends TSchema>(value: Schema, expected: string) =>
  field.fromSchema(Type.Record(Label, value, { maxProperties: MOST_ENTRIES, ...NO_OTHER_FIELDS }), expected);

/** What both defining and correcting a spell may leave out. Each is in the form that a spell's view gives. */
class SpellDetails extends withFields({
  defaultPrice: optional(field.integer(1, 100), 'By default, four times the level'),
  summary: optional(field.prose),
  range: optional(field.nested(GivenMeasure), 'By default, touch'),
  duration: optional(field.nested(GivenDuration), 'By default, immediate'),
  area: optional(field.nested(GivenMeasure), 'By default, one individual'),
  save: clearable(field.word(ABILITIES)),
  aim: optional(field.word(AIMS), 'By default, a foe if it has a save or damage, and else anyone'),
  sustained: hinted(
    optional(
      field.flag,
      'Its caster bears it, and its targets do not save. By default, if its `aim` is none',
    ),
    { yesOrNo: true },
  ),
  effects: optional(deedListField(Deed), 'By default, its `damage`, and to be borne for its `duration`'),
  leftToJudge: hinted(
    clearable(field.prose, 'The parts of it that Leyline does not keep. Everyone may read this'),
    { title: 'Left to the Judge' },
  ),
  damage: optional(
    field.fromSchema(Dice, 'dice'),
    'Instead of `effects`: dealt to each target that does not save',
  ),
  hazards: rare(
    optional(field.fromSchema(Type.Array(Hazard, { maxItems: MOST_ENTRIES }), 'a list of hazards')),
  ),
  figures: rare(optional(byLabel(Figure, 'measures by name'), 'Worked out for each casting')),
  rolled: rare(
    optional(byLabel(Dice, 'dice by name'), 'Rolled at each casting, beside those of its `effects`'),
  ),
}) {}

function measure(
  { unit, amount, per, plus }: Measure,
  counts = per !== undefined || plus !== undefined,
): Measure {
  if (amount === undefined && !counts) return { unit };
  return { unit, amount: amount ?? 1, ...(per && { per }), ...(plus && { plus }) };
}

function checkTerms({ effects, rolled, hazards }: SpellTerms): Refusal | undefined {
  const [clash] = rollsOf(effects).find(([name, dice]) => !Value.Equal(dice, rolled[name])) ?? [];
  if (clash !== undefined)
    return invalidField('effects', `roll different dice as ${clash}. Tell them apart with \`as\``);
  if (Buffer.byteLength(JSON.stringify(effects)) > LARGEST_DEEDS)
    return invalidField('effects', `must come to ${LARGEST_DEEDS} bytes of JSON at most`);
  const isDistinct = new Set(hazards.map(({ name }) => name)).size === hazards.length;
  return isDistinct ? undefined : invalidField('hazards', 'must each have a name of their own');
}

function written(
  given: Readonly<SpellDetails> & { name?: string },
  over: Entry,
  level: number,
  damage?: Dice,
): SpellTerms | Refusal {
  const { range, duration, area, aim, sustained = aim && aim === 'none' } = given;
  if (given.damage && (given.effects ?? over.effects))
    return invalidField(
      'damage',
      'is for a spell without `effects`: put a deed of the kind `harm` among those',
    );
  const changes = pickFields(SpellTerms, {
    ...given,
    sustained,
    range: range && measure(range),
    area: area && measure(area),
    duration: duration && (duration.unit in TIME_UNITS ? measure(duration, true) : { unit: duration.unit }),
  });
  const terms = termsOf(patched(over, changes), level, given.damage ?? damage);
  return checkTerms(terms) ?? terms;
}

const spellLevel = field.integer(1, HIGHEST_SPELL_LEVEL);

class DefineSpell extends withFields(SpellDetails, {
  id: NEW_ID,
  name: field.name,
  level: spellLevel,
}) {}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell of this world’s own, for magicians to learn or invent.',
  presentation: {
    title: 'New spell',
    topic: 'Spell list',
    keywords: 'define create add custom homebrew',
    use: 'seldom',
    headlines: [['The spell is added', 'good']],
  },
  role: 'judge',
  body: DefineSpell,
  result: IdResult,
  decide(command, world) {
    const { name, level, save, damage, effects = [] } = command;
    const id = newAliasedId(Spell, command, world);
    if (id instanceof Refusal) return id;
    const aim = save || damage || effects.some(({ kind }) => kind === 'harm') ? 'foe' : 'anyone';
    const terms = written(
      command,
      { name, summary: '', range: TOUCH, duration: IMMEDIATE, area: ONE_INDIVIDUAL, aim },
      level,
    );
    if (terms instanceof Refusal) return terms;
    world.record(Spell, id, SpellDefined({ terms }));
    return { id };
  },
});

class UpdateSpell extends asPatch(
  withFields(SpellDetails, {
    spell: field.refByName(Spell),
    reason: field.prose,
    name: optional(field.name),
    level: optional(spellLevel),
  }),
) {}

export const updateOwnSpell = updateSpell({
  kind: Spell,
  body: UpdateSpell,
  correct(spell, command) {
    // What was there by default is worked out again, so that it follows a new level or duration.
    const deedRolls = new Map(rollsOf(spell.effects));
    const damage = deedRolls.get('damage');
    const stated = {
      ...spell,
      defaultPrice: spell.defaultPrice === PRICE_PER_LEVEL * spell.level ? undefined : spell.defaultPrice,
      effects: Value.Equal(spell.effects, plainDeeds(spell, damage)) ? undefined : spell.effects,
      rolled: Object.fromEntries(Object.entries(spell.rolled).filter(([name]) => !deedRolls.has(name))),
    };
    const terms = written(command, stated, command.level ?? spell.level, damage);
    return terms instanceof Refusal ? terms : SpellUpdated({ terms, reason: command.reason });
  },
});
