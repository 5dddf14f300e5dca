import {
  integerBetween,
  Clearable,
  defineCommand,
  Field,
  field,
  IdResult,
  invalidField,
  patched,
  newAliasedId,
  NO_OTHER_FIELDS,
  Optional,
  pickFields,
  Patch,
  Refusal,
  shownWhole,
} from '@leyline/kernel';
import { deedListField, updateSpell } from '@leyline/mechanics';
import { Type, type TSchema } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { ABILITIES, type Ability } from '../abilities.js';
import { SpellDefined, SpellUpdated } from './aggregate.js';
import { Deed, rollsOf } from './deeds.js';
import { IMMEDIATE, ONE_INDIVIDUAL, TOUCH } from './list/entry.js';
import { Dice, Label, Measure, SCALES, TIME_UNITS, type Scale } from './measure.js';
import { AIMS, Hazard, HIGHEST_SPELL_LEVEL, PRICE_PER_LEVEL, Spell, SpellTerms } from './spell.js';
import { plainDeeds, termsOf, type Entry } from './terms.js';

const MOST_ENTRIES = 20;

/** In bytes of JSON. Each effect that a spell lays records its part of them. */
const LARGEST_DEEDS = 16_384;

class GivenMeasure {
  @Field(field.name, 'Such as "feet" or "individuals"; or a word alone, such as "touch"') unit!: string;
  @Optional(field.decimal(0.01, 100_000)) amount?: number;
  @Optional(field.word(SCALES), 'What it is multiplied by') per?: Scale;
  @Optional(field.integer(0, 100_000), 'What is then added') plus?: number;
}

class GivenDuration {
  @Field(
    field.word([...Object.keys(TIME_UNITS), 'immediate', 'indefinite', 'until ended', 'as the Judge likes']),
  )
  unit!: string;
  @Optional(field.integer(1, 100_000), 'For a unit of time. By default, 1') amount?: number;
  @Optional(field.word(['power', 'level']), 'What it is multiplied by') per?: Scale;
  @Optional(field.integer(0, 100_000), 'What is then added') plus?: number;
}

const Figure = shownWhole({
  ...Measure.properties,
  unit: Type.String({ pattern: '^[^\\x00-\\x1f]+$', maxLength: 200 }),
  amount: Type.Optional(Type.Number({ minimum: -100_000, maximum: 100_000 })),
  plus: Type.Optional(integerBetween(0, 100_000)),
});

const byLabel = (value: TSchema, expected: string) =>
  field.fromSchema(Type.Record(Label, value, { maxProperties: MOST_ENTRIES, ...NO_OTHER_FIELDS }), expected);

/** What both defining and correcting a spell may leave out. Each is in the form that a spell's view gives. */
class SpellDetails {
  @Optional(field.integer(1, 100), 'By default, four times the level') defaultPrice?: number;
  @Optional(field.prose) summary?: string;
  @Optional(field.nested(GivenMeasure), 'By default, touch') range?: GivenMeasure;
  @Optional(field.nested(GivenDuration), 'By default, immediate') duration?: GivenDuration;
  @Optional(field.nested(GivenMeasure), 'By default, one individual') area?: GivenMeasure;
  @Clearable(field.word(ABILITIES)) save?: Ability | null;
  @Optional(field.word(AIMS), 'By default, a foe if it has a save or damage, and else anyone')
  aim?: Spell['aim'];
  @Optional(field.flag, 'Its caster bears it, and its targets do not save. By default, if its `aim` is none')
  sustained?: boolean;
  @Optional(deedListField(Deed), 'By default, its `damage`, and to be borne for its `duration`')
  effects?: Deed[];
  @Clearable(field.prose, 'The parts of it that Leyline does not keep. Everyone may read this')
  leftToJudge?: string | null;
  @Optional(field.fromSchema(Dice, 'dice'), 'Instead of `effects`: dealt to each target that does not save')
  damage?: Dice;
  @Optional(field.fromSchema(Type.Array(Hazard, { maxItems: MOST_ENTRIES }), 'a list of hazards'))
  hazards?: Hazard[];
  @Optional(byLabel(Figure, 'measures by name'), 'Worked out for each casting')
  figures?: SpellTerms['figures'];
  @Optional(byLabel(Dice, 'dice by name'), 'Rolled at each casting, beside those of its `effects`')
  rolled?: SpellTerms['rolled'];
}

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

class DefineSpell extends SpellDetails {
  @Optional(field.id, 'By default, a free one made from the name') id?: string;
  @Field(field.name) name!: string;
  @Field(spellLevel) level!: number;
}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell of this world’s own, for magicians to learn or invent.',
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

@Patch
class UpdateSpell extends SpellDetails {
  @Field(field.refByName(Spell)) spell!: string;
  @Field(field.prose) reason!: string;
  @Optional(field.name) name?: string;
  @Optional(spellLevel) level?: number;
}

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
