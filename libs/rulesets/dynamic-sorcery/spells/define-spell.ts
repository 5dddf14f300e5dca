import {
  defineCommand,
  defineEvent,
  Field,
  field,
  IdResult,
  Naming,
  newAliasedId,
  Optional,
  Refusal,
} from '@leyline/kernel';
import { HIGHEST_SPELL_LEVEL, Spell, SpellDetails } from './spell.js';

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a new spell.',
  SpellDetails.properties,
  {
    shownTo: { everyone: ['name', 'level', 'summoning', 'componentsDc'] },
    tell: ({ level }, { subject }) => `${subject} became a spell of level ${level}.`,
  },
);

class DefineSpell extends Naming {
  @Field(field.whole(0, HIGHEST_SPELL_LEVEL)) level!: number;
  @Optional(field.flag, 'It summons or crosses dimensions, so a wrecked ritual opens a rift')
  summoning?: boolean;
  @Optional(field.whole(1, 100), 'The purchase DC of any extraordinary components') componentsDc?: number;
}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell to the world. This ruleset has none of its own.',
  role: 'judge',
  body: DefineSpell,
  result: IdResult,
  decide(command, world) {
    const { name, level, summoning = false, componentsDc = null } = command;
    const id = newAliasedId(Spell, command, world);
    if (id instanceof Refusal) return id;
    world.record(Spell, id, SpellDefined({ name, level, summoning, componentsDc }));
    return { id };
  },
});
