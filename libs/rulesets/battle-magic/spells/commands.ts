import {
  integerBetween,
  Clearable,
  defineCommand,
  closedObject,
  field,
  Field,
  invalidField,
  newAliasedId,
  Optional,
  pickFields,
  Patch,
  Refusal,
} from '@leyline/kernel';
import { deedListField, updateSpell } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { ORDINARY, SpellDefined, SpellUpdated } from './events.js';
import {
  costsOf,
  ENERGIES,
  HIGHEST_SPELL_LEVEL,
  LOWEST_BATTLE_CASTER,
  Spell,
  SpellDeed,
  SpellTerms,
  upkeepOf,
  type Energy,
  type Figures,
} from './spell.js';

const level = field.integer(1, HIGHEST_SPELL_LEVEL);

const LENGTHS = [
  'range',
  'radius',
  'diameter',
  'width',
  'length',
  'depth',
  'height',
  'risePerTurn',
  'movePerTurn',
];
const GivenFigures = closedObject({
  ...Object.fromEntries(
    LENGTHS.map((name) => [name, Type.Optional(Type.Number({ minimum: 0, maximum: 10_000 }))]),
  ),
  speedPercent: Type.Optional(integerBetween(0, 1000)),
  mostFigures: Type.Optional(integerBetween(1, 100_000)),
});

class GivenTerms {
  @Optional(field.flag, 'It takes three rounds, CON and rest. By default, false') battle?: boolean;
  @Optional(field.integer(1, 40), 'The lowest level that may cast it: 3 at least, for a battle spell')
  casterLevel?: number;
  @Clearable(
    field.integer(0, 100_000),
    'How long it lasts. By default no time, or with `sustain` until ended',
  )
  turns?: number | null;
  @Optional(field.word(ENERGIES), 'Colours some corruptions. By default, ambiguous') energy?: Energy;
  @Optional(field.prose, 'What it does, in words') effect?: string;
  @Optional(
    field.fromSchema(GivenFigures, 'an object of figures'),
    'For the game. Leyline enforces `mostFigures`',
  )
  figures?: Figures;
  @Optional(field.flag, 'Each subject saves against magic to resist it') save?: boolean;
  @Optional(deedListField(SpellDeed), 'What it does') effects?: Spell['effects'];
  @Clearable(field.prose, 'The parts of it that Leyline does not keep') leftToJudge?: string | null;
}

/** With all that follows from them, unless they contradict each other. */
function completed(terms: Omit<SpellTerms, 'complexity'>): SpellTerms | Refusal {
  const { battle, casterLevel, turns: lasts, effects: deeds } = terms;
  const upkeep = upkeepOf(terms);
  if (deeds.filter((deed) => deed.kind === 'sustain').length > 1)
    return invalidField('effects', 'may hold only one `sustain`');
  if (lasts === null && !upkeep) return invalidField('effects', 'must hold a `sustain`, to last until ended');
  if (lasts === 0 && upkeep)
    return invalidField('turns', 'cannot be 0 for a spell with `sustain`. Give some, or null');
  if (lasts !== null && upkeep?.behaves === 'gradual')
    return invalidField('turns', 'must be null for a gradual spell, which lasts until ended');
  return {
    ...terms,
    ...costsOf(terms),
    casterLevel: Math.max(casterLevel, battle ? LOWEST_BATTLE_CASTER : 1),
  };
}

class DefineSpell extends GivenTerms {
  @Optional(field.id, 'By default, a free one made from the name') id?: string;
  @Field(field.name) name!: string;
  @Field(level, 'Also its complexity, up to 6') level!: number;
}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell. An ordinary one needs the complexity roll, but no CON and no rest.',
  role: 'judge',
  body: DefineSpell,
  result: Type.Object({ id: Type.String(), complexity: Type.Integer() }),
  decide(command, world) {
    const id = newAliasedId(Spell, command, world);
    if (id instanceof Refusal) return id;
    const { energy = 'ambiguous', effect = '', effects: deeds = [] } = command;
    const { turns: lasts = upkeepOf({ effects: deeds }) ? null : 0 } = command;
    // Words that no data backs are all the Judge's to carry out.
    const { leftToJudge = (deeds.length === 0 && effect) || null } = command;
    const given = pickFields(SpellTerms, command);
    const terms = completed({ ...ORDINARY, ...given, energy, effect, turns: lasts, leftToJudge });
    if (terms instanceof Refusal) return terms;
    world.record(Spell, id, SpellDefined(terms));
    return { id, complexity: terms.complexity };
  },
});

@Patch
class UpdateSpell extends GivenTerms {
  @Field(field.refByName(Spell)) spell!: string;
  @Field(field.prose) reason!: string;
  @Optional(field.name) name?: string;
  @Optional(level) level?: number;
}

export const correctSpell = updateSpell({
  kind: Spell,
  body: UpdateSpell,
  correct(spell, command) {
    const terms = completed({ ...pickFields(SpellTerms, spell), ...pickFields(SpellTerms, command) });
    return terms instanceof Refusal ? terms : SpellUpdated({ ...terms, reason: command.reason });
  },
});
