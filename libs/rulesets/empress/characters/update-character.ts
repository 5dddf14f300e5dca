import { defineCommand, Field, field, IdResult, Optional, Patch, Refusal } from '@leyline/kernel';
import { Character, inPlay, TRADITIONS, type Tradition } from '../sheet/character.js';
import { CharacterUpdated } from '../sheet/events.js';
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
    const { reason, level = before.level } = command;
    // A study that failed at a level since taken away waits for one level more, not for all of them.
    const failedStudies = before.failedStudies.map((failed) => ({
      ...failed,
      level: Math.min(failed.level, level),
    }));
    const lowered = level < before.level && failedStudies.length > 0 && { failedStudies };
    world.record(
      Character,
      id,
      CharacterUpdated({ ...writeDetails(command, before.modifiers), ...lowered, reason }),
    );
    writeLosses(id, command, { cause: 'judge', reason }, world);
    return { id };
  },
});
