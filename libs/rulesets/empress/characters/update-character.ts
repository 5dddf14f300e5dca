import { defineCommand, Field, field, IdResult, Optional, Patch, Refusal } from '@leyline/kernel';
import { Character, inPlay, TRADITIONS, type Tradition } from './character.js';
import { CharacterUpdated } from './events.js';
import { magicianLevel, SheetDetails, writeDetails, writeLosses } from './sheet-details.js';

@Patch
class UpdateCharacter extends SheetDetails {
  @Field(field.ref(Character)) character!: string;
  @Field(field.prose) reason!: string;
  @Optional(field.name) name?: string;
  @Optional(field.word(TRADITIONS)) tradition?: Tradition;
  @Optional(magicianLevel, 'As a magician') level?: number;
}

export const updateCharacter = defineCommand({
  name: 'UpdateCharacter',
  summary: 'Changes the given parts of a sheet. Spells written here bring no marks.',
  role: 'judge',
  body: UpdateCharacter,
  result: IdResult,
  decide(command, world) {
    const before = inPlay(command.character, world);
    if (before instanceof Refusal) return before;
    const { id } = before;
    const { reason } = command;
    world.record(Character, id, CharacterUpdated({ ...writeDetails(command, before.modifiers), reason }));
    writeLosses(id, command, { cause: 'judge', reason }, world);
    return { id };
  },
});
