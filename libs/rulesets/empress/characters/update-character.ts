import {
  asPatch,
  defineCommand,
  field,
  IdResult,
  optional,
  Refusal,
  withFields,
} from '@leyline/kernel/public';
import { Character, inPlay, TRADITIONS } from '../sheet/character.js';
import { CharacterUpdated } from '../sheet/events.js';
import { magicianLevel, SheetDetails, writeDetails, writeLosses } from './sheet-details.js';

class UpdateCharacter extends asPatch(
  withFields(SheetDetails, {
    character: field.ref(Character),
    reason: field.prose,
    name: optional(field.name),
    tradition: optional(field.word(TRADITIONS)),
    level: optional(magicianLevel, 'As a magician'),
  }),
) {}

export const updateCharacter = defineCommand({
  name: 'UpdateCharacter',
  summary: 'Changes the given parts of a sheet. Spells written here bring no marks.',
  presentation: {
    title: 'Edit sheet',
    topic: 'Characters',
    keywords: 'update change correct level up abilities scores rename',
    use: 'often',
    headlines: [['The sheet is changed', 'plain']],
  },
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
