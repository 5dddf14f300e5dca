import { defineCommand, Field, field, Optional, quote, Refusal, refuse } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { SpellDefined } from './events.js';
import { SHADES, SPELL_TYPES, type Shade, type SpellType } from './list/index.js';
import { HIGHEST_RITUAL, Spell } from './spell.js';

class DefineSpell {
  @Optional(field.id, 'By default, a free one made from the name') id?: string;
  @Field(field.name) name!: string;
  @Field(field.whole(1, HIGHEST_RITUAL)) level!: number;
  @Field(field.word(SHADES)) shade!: Shade;
  @Optional(field.listOf(field.word(SPELL_TYPES), SPELL_TYPES.length)) types?: SpellType[];
}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell of this world’s own.',
  role: 'judge',
  body: DefineSpell,
  result: Type.Object({ id: Type.String() }),
  decide(command, world) {
    const { name, level, shade, types = [] } = command;
    const id = world.newId(Spell, command);
    if (id instanceof Refusal) return id;
    // Commands take either for the spell, so neither may be another spell's id or name.
    for (const word of [name, id]) {
      const other = world.named(Spell, word);
      if (other) {
        return refuse(
          'already-exists',
          `${quote(word)} already stands for the spell ${other.id}. Choose another name or id.`,
        );
      }
    }
    world.record(Spell, id, SpellDefined({ name, level, shade, types: [...new Set(types)] }));
    return { id };
  },
});
