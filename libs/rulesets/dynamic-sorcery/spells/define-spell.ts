import { defineCommand, defineEvent, Field, field, Optional, quote, Refusal, refuse } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { HIGHEST_SPELL_LEVEL, Spell, SpellDetails } from './spell.js';

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a new spell.',
  SpellDetails.properties,
  {
    tell: ({ level }, { subject }) => `${subject} became a spell of level ${level}.`,
  },
);

class DefineSpell {
  @Optional(field.id, 'By default, a free one made from the name') id?: string;
  @Field(field.name) name!: string;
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
  result: Type.Object({ id: Type.String() }),
  decide(command, world) {
    const { name, level, summoning = false, componentsDc = null } = command;
    const id = world.newId(Spell, command);
    if (id instanceof Refusal) return id;
    // Commands take either for the spell, so neither may be another spell's id or name.
    const taken = [name, id].find((word) => world.named(Spell, word));
    if (taken !== undefined) {
      return refuse(
        'already-exists',
        `${quote(taken)} already stands for a spell. Choose another name or id.`,
      );
    }
    world.record(Spell, id, SpellDefined({ name, level, summoning, componentsDc }));
    return { id };
  },
});
