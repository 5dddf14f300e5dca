import {
  asPatch,
  clearable,
  defineCommand,
  field,
  hinted,
  IdResult,
  NEW_ID,
  newAliasedId,
  optional,
  pickFields,
  Refusal,
  withFields,
} from '@leyline/kernel/public';
import { Count, deedListField, updateSpell } from '@leyline/mechanics';
import { SpellDefined, SpellUpdated } from './events.js';
import { HIGHEST_SPELL_LEVEL, Spell, SpellDeed, SpellDetails, SPELL_FIELDS } from './spell.js';

const level = field.integer(0, HIGHEST_SPELL_LEVEL);
const count = field.fromSchema(Count, 'a number, or one that grows with casting level');

class SpellTerms extends withFields({
  summoning: SPELL_FIELDS.summoning,
  componentsDc: hinted(SPELL_FIELDS.componentsDc, { title: 'Components’ purchase DC', rare: true }),
  effects: optional(deedListField(SpellDeed), 'What it does'),
  leftToJudge: hinted(clearable(field.prose, 'The parts of it that Leyline does not keep'), {
    title: 'Left to the Judge',
  }),
  save: SPELL_FIELDS.save,
  saveDc: clearable(count, 'By default, 10 and the spell’s level'),
  mostSubjects: clearable(count),
}) {}

class DefineSpell extends withFields(SpellTerms, {
  id: NEW_ID,
  name: field.name,
  level,
}) {}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell to the world. This ruleset has none of its own.',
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
    const id = newAliasedId(Spell, command, world);
    if (id instanceof Refusal) return id;
    const { summoning = false, componentsDc = null } = command;
    world.record(Spell, id, SpellDefined({ ...pickFields(SpellDetails, command), summoning, componentsDc }));
    return { id };
  },
});

class UpdateSpell extends asPatch(
  withFields(SpellTerms, {
    spell: field.refByName(Spell),
    reason: field.prose,
    name: optional(field.name),
    level: optional(level),
  }),
) {}

export const correctSpell = updateSpell({
  kind: Spell,
  body: UpdateSpell,
  correct: (_, command) => SpellUpdated({ ...pickFields(SpellDetails, command), reason: command.reason }),
});
