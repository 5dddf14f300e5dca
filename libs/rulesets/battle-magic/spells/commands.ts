import {
  asPatch,
  clearable,
  closedObject,
  defineCommand,
  field,
  hinted,
  integerBetween,
  invalidField,
  NEW_ID,
  newAliasedId,
  optional,
  pickFields,
  rare,
  Refusal,
  required,
  withFields,
} from '@leyline/kernel/public';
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
  TERM_FIELDS,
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
  speedPercent: hinted(Type.Optional(integerBetween(0, 1000)), { unit: 'percent' }),
  mostFigures: Type.Optional(integerBetween(1, 100_000)),
});

class GivenTerms extends withFields({
  battle: optional(field.flag, 'It takes three rounds, CON and rest'),
  casterLevel: optional(
    field.integer(1, 40),
    'The lowest level that may cast it: 3 at least, for a battle spell',
  ),
  turns: clearable(
    field.integer(0, 100_000, 'turns'),
    'How long it lasts. By default no time, or with `sustain` until ended',
  ),
  energy: optional(field.word(ENERGIES), 'Colours some corruptions. By default, ambiguous'),
  effect: optional(field.prose, 'What it does, in words'),
  figures: rare(
    optional(
      field.fromSchema(GivenFigures, 'an object of figures'),
      'For the game. Leyline enforces `mostFigures`',
    ),
  ),
  save: TERM_FIELDS.save,
  effects: optional(deedListField(SpellDeed), 'What it does'),
  leftToJudge: hinted(clearable(field.prose, 'The parts of it that Leyline does not keep'), {
    title: 'Left to the Judge',
  }),
}) {}

/** With all that follows from them, unless they contradict each other. */
function completed(terms: Omit<SpellTerms, 'complexity'>): SpellTerms | Refusal {
  const { battle, casterLevel, turns: lasts, effects: deeds } = terms;
  const upkeep = upkeepOf(terms);
  if (deeds.filter((deed) => deed.kind === 'sustain').length > 1)
    return invalidField('effects', 'may hold only one sustaining');
  if (lasts === null && !upkeep)
    return invalidField('effects', 'must hold a sustaining, to last until ended');
  if (lasts === 0 && upkeep)
    return invalidField('turns', 'cannot be 0 for a spell with sustaining. Give some, or none');
  if (lasts !== null && upkeep?.behaves === 'gradual')
    return invalidField('turns', 'must be empty for a gradual spell, which lasts until ended');
  return {
    ...terms,
    ...costsOf(terms),
    casterLevel: Math.max(casterLevel, battle ? LOWEST_BATTLE_CASTER : 1),
  };
}

class DefineSpell extends withFields(GivenTerms, {
  id: NEW_ID,
  name: field.name,
  level: required(level, 'Also its complexity, up to 6'),
}) {}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell. An ordinary one needs the complexity roll, but no CON and no rest.',
  presentation: {
    title: 'New spell',
    topic: 'Spell list',
    keywords: 'define create add custom homebrew',
    use: 'seldom',
    headlines: [['The spell is added', 'good']],
  },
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

class UpdateSpell extends asPatch(
  withFields(GivenTerms, {
    spell: field.refByName(Spell),
    reason: field.prose,
    name: optional(field.name),
    level: optional(level),
  }),
) {}

export const correctSpell = updateSpell({
  kind: Spell,
  body: UpdateSpell,
  correct(spell, command) {
    const terms = completed({ ...pickFields(SpellTerms, spell), ...pickFields(SpellTerms, command) });
    return terms instanceof Refusal ? terms : SpellUpdated({ ...terms, reason: command.reason });
  },
});
