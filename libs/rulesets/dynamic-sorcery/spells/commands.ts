import {
  Clearable,
  defineCommand,
  field,
  Field,
  IdResult,
  newAliasedId,
  Optional,
  pickFields,
  Patch,
  Refusal,
} from '@leyline/kernel';
import { Count, deedListField, updateSpell, type BasicDeed } from '@leyline/mechanics';
import { SAVES } from '../vocabulary.js';
import { SpellDefined, SpellUpdated } from './events.js';
import { HIGHEST_SPELL_LEVEL, Spell, SpellDeed, SpellDetails } from './spell.js';

const level = field.integer(0, HIGHEST_SPELL_LEVEL);
const count = field.fromSchema(Count, 'a number, or one that grows with casting level');

class SpellTerms {
  @Optional(field.flag, 'It summons or crosses dimensions, so a wrecked ritual opens a rift')
  summoning?: boolean;
  @Clearable(field.integer(1, 100), 'The purchase DC of any extraordinary components')
  componentsDc?: number | null;
  @Optional(deedListField(SpellDeed), 'What it does') effects?: BasicDeed[];
  @Clearable(field.prose, 'The parts of it that Leyline does not keep') leftToJudge?: string | null;
  @Clearable(field.word(SAVES), 'What each subject rolls to resist it') save?: Spell['save'];
  @Clearable(count, 'By default, 10 and the spell’s level') saveDc?: Spell['saveDc'];
  @Clearable(count) mostSubjects?: Spell['mostSubjects'];
}

class DefineSpell extends SpellTerms {
  @Optional(field.id, 'By default, a free one made from the name') id?: string;
  @Field(field.name) name!: string;
  @Field(level) level!: number;
}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell to the world. This ruleset has none of its own.',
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

@Patch
class UpdateSpell extends SpellTerms {
  @Field(field.refByName(Spell)) spell!: string;
  @Field(field.prose) reason!: string;
  @Optional(field.name) name?: string;
  @Optional(level) level?: number;
}

export const correctSpell = updateSpell({
  kind: Spell,
  body: UpdateSpell,
  correct: (_, command) => SpellUpdated({ ...pickFields(SpellDetails, command), reason: command.reason }),
});
