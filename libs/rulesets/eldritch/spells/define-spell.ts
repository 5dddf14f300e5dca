import {
  defineCommand,
  Field,
  field,
  IdResult,
  Naming,
  newAliasedId,
  Optional,
  Refusal,
} from '@leyline/kernel';
import { SHADES, SPELL_TYPES, type Shade, type SpellType } from '../words/magic.js';
import { SpellDefined } from './events.js';
import { HIGHEST_RITUAL, Spell } from './spell.js';

class DefineSpell extends Naming {
  @Field(field.whole(1, HIGHEST_RITUAL)) level!: number;
  @Field(field.word(SHADES)) shade!: Shade;
  @Optional(field.listOf(field.word(SPELL_TYPES), SPELL_TYPES.length)) types?: SpellType[];
}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell of this world’s own.',
  role: 'judge',
  body: DefineSpell,
  result: IdResult,
  decide(command, world) {
    const { name, level, shade, types = [] } = command;
    const id = newAliasedId(Spell, command, world);
    if (id instanceof Refusal) return id;
    world.record(Spell, id, SpellDefined({ name, level, shade, types: [...new Set(types)] }));
    return { id };
  },
});
