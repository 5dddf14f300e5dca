import {
  defineCommand,
  Field,
  field,
  IdResult,
  Naming,
  newAliasedId,
  Optional,
  own,
  Refusal,
  wordKey,
} from '@leyline/kernel';
import { SpellDefined } from './aggregate.js';
import { IDS_BY_PRINTED_NAME } from './catalogue.js';
import { HIGHEST_SPELL, Spell, SPELL_LISTS, type SpellList } from './spell.js';

class DefineSpell extends Naming {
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
  result: IdResult,
  decide(command, world) {
    const { name, level, lists = ['arcanist'], needsResearch = false } = command;
    const id = newAliasedId(Spell, command, world, (word) => own(IDS_BY_PRINTED_NAME, wordKey(word)));
    if (id instanceof Refusal) return id;
    const on = (list: SpellList) => (lists.includes(list) ? level : null);
    const levels = { arcanist: on('arcanist'), vaudin: on('vaudin') };
    world.record(Spell, id, SpellDefined({ name, levels, level, needsResearch }));
    return { id };
  },
});
