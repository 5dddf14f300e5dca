import { defineCommand, field, Field, oneOf, Optional, Refusal, refuse } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { ALIGNMENTS, alignmentWord, Quest, type Alignment } from '../sheet/alignment.js';
import { Character, inPlay } from '../sheet/character.js';
import { checkDifferent } from './drain.js';
import { AlignmentChanged, QuestArranged, QuestFailed } from './events.js';

class ArrangeAlignmentQuest {
  @Field(field.ref(Character)) character!: string;
  @Field(alignmentWord, 'What the character will become') alignment!: Alignment;
  @Field(field.prose) description!: string;
}

export const arrangeAlignmentQuest = defineCommand({
  name: 'ArrangeAlignmentQuest',
  summary: 'Sets a solo quest whose reward is a change of alignment. It replaces any earlier one.',
  role: 'judge',
  body: ArrangeAlignmentQuest,
  result: Quest,
  decide({ character: id, alignment, description }, world) {
    const character = inPlay(id, world);
    const refusal = character instanceof Refusal ? character : checkDifferent(character, alignment);
    if (refusal) return refusal;
    const quest = { alignment, description };
    world.record(Character, id, QuestArranged({ quest }));
    return quest;
  },
});

class ResolveAlignmentQuest {
  @Field(field.ref(Character)) character!: string;
  @Field(field.flag) completed!: boolean;
  @Optional(field.name, 'A new one, taken at the same time') deity?: string;
}

export const resolveAlignmentQuest = defineCommand({
  name: 'ResolveAlignmentQuest',
  summary: 'Ends the quest. If it was completed the alignment changes, with no drain.',
  role: 'judge',
  body: ResolveAlignmentQuest,
  result: Type.Object({ alignment: oneOf(ALIGNMENTS) }),
  decide({ character: id, completed, deity }, world) {
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    const { name, quest, alignment: from } = character;
    if (!quest) return refuse('no-quest', `${name} is on no quest. Send ArrangeAlignmentQuest first.`);
    const fact = completed
      ? AlignmentChanged({ from, to: quest.alignment, by: 'quest', drain: {}, ...(deity && { deity }) })
      : QuestFailed({ alignment: quest.alignment });
    return { alignment: world.record(Character, id, fact).alignment };
  },
});
