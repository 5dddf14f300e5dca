import {
  asPatch,
  clearable,
  defineCommand,
  field,
  hinted,
  IdResult,
  invalidField,
  NEW_ID,
  newAliasedId,
  optional,
  ownValue,
  pickFields,
  Refusal,
  withFields,
  wordKey,
} from '@leyline/kernel/public';
import { Count, deedListField, updateSpell } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { SAVES } from '../terms/abilities.js';
import { SpellDefined, SpellUpdated } from './aggregate.js';
import { IDS_BY_PRINTED_NAME, spellName } from './catalogue.js';
import { Deed } from './deeds.js';
import {
  HIGHEST_SPELL,
  Spell,
  SPELL_LISTS,
  SpellFacts,
  TERM_FIELDS,
  Terms,
  type SpellList,
} from './spell.js';

const spellLevel = field.integer(0, HIGHEST_SPELL);
const printedName = (word: string) => ownValue(IDS_BY_PRINTED_NAME, wordKey(word));

class Levels extends withFields({
  arcanist: clearable(spellLevel),
  vaudin: clearable(spellLevel),
}) {}

class SpellDetails extends withFields({
  lists: optional(
    field.listOf(field.word(SPELL_LISTS), 2),
    'By default, the arcanist’s. Empty for another class’s spell',
  ),
  levels: optional(field.nested(Levels), 'In place of `lists`, where its level differs between them'),
  needsResearch: optional(field.flag, 'An arcanist can gain it only by ResearchSpell'),
  effects: optional(deedListField(Deed)),
  leftToJudge: hinted(
    clearable(field.prose, 'What it does that Leyline does not keep. Players can read it'),
    { title: 'Left to the Judge' },
  ),
  save: clearable(field.word(SAVES)),
  mostTargets: clearable(field.fromSchema(Count, 'a number, or one that grows with level')),
  hitDice: TERM_FIELDS.hitDice,
  harmless: TERM_FIELDS.harmless,
  affects: TERM_FIELDS.affects,
}) {}

/** A new `level` alone moves it on the lists that it is on. */
function levelsOf(
  command: SpellDetails & { level?: number },
  before: Pick<Spell, 'level' | 'levels'>,
): Spell['levels'] | Refusal {
  if (command.lists && command.levels) return invalidField('levels', 'cannot go with lists');
  const on = (list: SpellList) => {
    const had = before.levels[list];
    const given = command.levels?.[list];
    if (command.levels) return given === undefined ? had : given;
    return (command.lists?.includes(list) ?? had !== null) ? (command.level ?? had ?? before.level) : null;
  };
  return { arcanist: on('arcanist'), vaudin: on('vaudin') };
}

class DefineSpell extends withFields(SpellDetails, {
  id: NEW_ID,
  name: field.name,
  level: spellLevel,
}) {}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell of this world’s own.',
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
    const { name, level, needsResearch = false } = command;
    const levels = levelsOf(command, {
      level,
      levels: { arcanist: command.levels ? null : level, vaudin: null },
    });
    if (levels instanceof Refusal) return levels;
    const id = newAliasedId(Spell, command, world, printedName);
    if (id instanceof Refusal) return id;
    world.record(
      Spell,
      id,
      SpellDefined({ name, levels, level, needsResearch, ...pickFields(Terms, command) }),
    );
    return { id };
  },
});

class UpdateSpell extends asPatch(
  withFields(SpellDetails, {
    spell: spellName,
    reason: field.prose,
    name: optional(field.name),
    level: optional(spellLevel),
  }),
) {}

export const updateOwnSpell = updateSpell({
  kind: Spell,
  body: UpdateSpell,
  synonym: printedName,
  correct(spell, command) {
    const levels = levelsOf(command, spell);
    if (levels instanceof Refusal) return levels;
    const { reason } = command;
    return SpellUpdated({
      ...pickFields(Type.Omit(SpellFacts, ['levels']), command),
      ...pickFields(Terms, command),
      levels,
      reason,
    });
  },
});
