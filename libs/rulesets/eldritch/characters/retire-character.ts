import { abandonActivity, defineCommand, Field, field, Refusal } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { moveOut } from '../residence/residents.js';
import { Character, inPlay } from './character.js';
import { CharacterRetired } from './events.js';

class RetireCharacter {
  @Field(field.ref(Character)) character!: string;
  @Field(field.prose) reason!: string;
}

export const retireCharacter = defineCommand({
  name: 'RetireCharacter',
  summary: 'Takes a character out of play for good, ending its activity and residence. Its history stays.',
  role: 'judge',
  body: RetireCharacter,
  result: Type.Object({ id: Type.String() }),
  decide(command, world) {
    const character = inPlay(command.character, world);
    if (character instanceof Refusal) return character;
    const { id } = character;
    abandonActivity(id, world);
    moveOut(id, world);
    world.record(Character, id, CharacterRetired({ reason: command.reason }));
    return { id };
  },
});
