import { defineCommand, Field, field, Optional, own, quote, Refusal, refuse, wordKey } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { SpellDefined } from './aggregate.js';
import { IDS_BY_PRINTED_NAME } from './catalogue.js';
import { HIGHEST_SPELL, Spell, SPELL_LISTS, type SpellList } from './spell.js';

class DefineSpell {
  @Optional(field.id, 'By default, a free one made from the name') id?: string;
  @Field(field.name) name!: string;
  @Field(field.whole(0, HIGHEST_SPELL)) level!: number;
  @Optional(
    field.listOf(field.word(SPELL_LISTS), 2),
    'By default, the arcanist’s. Empty for another class’s spell',
  )
  lists?: SpellList[];
  @Optional(field.flag, 'An arcanist can gain it only by ResearchSpell') needsResearch?: boolean;
}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell of this world’s own.',
  role: 'judge',
  body: DefineSpell,
  result: Type.Object({ id: Type.String() }),
  decide(command, world) {
    const { name, level, lists = ['arcanist'], needsResearch = false } = command;
    const id = world.newId(Spell, command);
    if (id instanceof Refusal) return id;
    // Commands take either for the spell, so neither may be another spell's id or name.
    for (const word of [name, id]) {
      const other = own(IDS_BY_PRINTED_NAME, wordKey(word)) ?? world.named(Spell, word)?.id;
      if (other !== undefined) {
        return refuse(
          'already-exists',
          `${quote(word)} already stands for the spell ${other}. Choose another name or id.`,
        );
      }
    }
    const on = (list: SpellList) => (lists.includes(list) ? level : null);
    const levels = { arcanist: on('arcanist'), vaudin: on('vaudin') };
    world.record(Spell, id, SpellDefined({ name, levels, level, needsResearch }));
    return { id };
  },
});
