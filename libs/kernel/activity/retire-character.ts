import { Field } from '../input/body.js';
import { prose, ref } from '../input/scalars.js';
import { defineCommand, IdResult, type Command } from '../model/command.js';
import type { RuleContext } from '../model/rule-context.js';
import { abandonActivity } from './activity.js';
import { AnyCharacter, CharacterRetired, checkInPlay } from './participation.js';

class RetireCharacter {
  @Field(ref(AnyCharacter)) character!: string;
  @Field(prose) reason!: string;
}

/** `settle` records whatever else must end with the character, such as a residence. */
export function retireCharacter(settle?: (character: string, world: RuleContext) => void): Command {
  return defineCommand({
    name: 'RetireCharacter',
    summary: 'Takes a character out of play for good, ending its activity and timers. Its history stays.',
    presentation: {
      topic: 'Characters',
      keywords: 'remove leave quit',
      use: 'seldom',
      grave: true,
      startsFrom: { character: { retired: false } },
      headlines: [['Retired', 'plain']],
    },
    role: 'judge',
    body: RetireCharacter,
    result: IdResult,
    decide({ character, reason }, world) {
      const refusal = checkInPlay(world.get(AnyCharacter, character));
      if (refusal) return refusal;
      abandonActivity(character, world);
      settle?.(character, world);
      world.record(AnyCharacter, character, CharacterRetired({ reason }));
      return { id: character };
    },
  });
}
