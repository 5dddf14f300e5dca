import {
  Clearable,
  defineCommand,
  field,
  Field,
  IdResult,
  invalidField,
  newAliasedId,
  Optional,
  ownValue,
  pickFields,
  Patch,
  Refusal,
  wordKey,
} from '@leyline/kernel';
import { Count, deedListField, updateSpell } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { SAVES, type Save } from '../terms/abilities.js';
import { SpellDefined, SpellUpdated } from './aggregate.js';
import { IDS_BY_PRINTED_NAME, spellName } from './catalogue.js';
import { Deed } from './deeds.js';
import { AFFECTS, HIGHEST_SPELL, Spell, SPELL_LISTS, SpellFacts, Terms, type SpellList } from './spell.js';

const spellLevel = field.integer(0, HIGHEST_SPELL);
const printedName = (word: string) => ownValue(IDS_BY_PRINTED_NAME, wordKey(word));

class Levels {
  @Clearable(spellLevel) arcanist?: number | null;
  @Clearable(spellLevel) vaudin?: number | null;
}

class SpellDetails {
  @Optional(
    field.listOf(field.word(SPELL_LISTS), 2),
    'By default, the arcanist’s. Empty for another class’s spell',
  )
  lists?: SpellList[];
  @Optional(field.nested(Levels), 'In place of `lists`, where its level differs between them')
  levels?: Levels;
  @Optional(field.flag, 'An arcanist can gain it only by ResearchSpell') needsResearch?: boolean;
  @Optional(deedListField(Deed)) effects?: Deed[];
  @Clearable(field.prose, 'What it does that Leyline does not keep. Players can read it') leftToJudge?:
    string | null;
  @Clearable(field.word(SAVES)) save?: Save | null;
  @Clearable(field.fromSchema(Count, 'a number, or one that grows with level')) mostTargets?: Count | null;
  @Clearable(field.integer(1, 10_000), 'The levels that it affects in all, the lowest first') hitDice?:
    number | null;
  @Optional(field.flag, 'A player may aim it at the willing, and its bearer may end it') harmless?: boolean;
  @Optional(field.word(AFFECTS), 'Potions are for `souls`, and task spirits for `nature`')
  affects?: Terms['affects'];
}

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

class DefineSpell extends SpellDetails {
  @Optional(field.id, 'By default, a free one made from the name') id?: string;
  @Field(field.name) name!: string;
  @Field(spellLevel) level!: number;
}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell of this world’s own.',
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

@Patch
class UpdateSpell extends SpellDetails {
  @Field(spellName) spell!: string;
  @Field(field.prose) reason!: string;
  @Optional(field.name) name?: string;
  @Optional(spellLevel) level?: number;
}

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
