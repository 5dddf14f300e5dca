import {
  defineCommand,
  field,
  hinted,
  oneOf,
  optional,
  Refusal,
  refuse,
  required,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { ALIGNMENTS, alignmentWord, Quest } from '../sheet/alignment.js';
import { Character, inPlay } from '../sheet/character.js';
import { checkDifferent } from './drain.js';
import { AlignmentChanged, QuestArranged, QuestFailed } from './events.js';

class ArrangeAlignmentQuest extends withFields({
  character: field.ref(Character),
  alignment: required(alignmentWord, 'What the character will become'),
  description: field.prose,
}) {}

export const arrangeAlignmentQuest = defineCommand({
  name: 'ArrangeAlignmentQuest',
  summary: 'Sets a solo quest whose reward is a change of alignment. It replaces any earlier one.',
  presentation: {
    title: 'Set an alignment quest',
    topic: 'Alignment',
    keywords: 'convert',
    use: 'seldom',
    headlines: [['The quest is set', 'plain']],
    leads: ['alignment'],
  },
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

class ResolveAlignmentQuest extends withFields({
  character: field.ref(Character),
  completed: hinted(field.flag, { title: 'The quest was completed', mustChoose: true }),
  deity: optional(field.name, 'A new one, taken at the same time'),
}) {}

export const resolveAlignmentQuest = defineCommand({
  name: 'ResolveAlignmentQuest',
  summary: 'Ends the quest. If it was completed the alignment changes, with no drain.',
  presentation: {
    title: 'Resolve the alignment quest',
    topic: 'Alignment',
    keywords: 'finish complete',
    use: 'seldom',
    startsFrom: { character: { quest: true } },
    headlines: [['The quest is over', 'plain']],
    leads: ['alignment'],
  },
  role: 'judge',
  body: ResolveAlignmentQuest,
  result: Type.Object({ alignment: oneOf(ALIGNMENTS) }),
  decide({ character: id, completed, deity }, world) {
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    const { name, quest, alignment: from } = character;
    if (!quest)
      return refuse('no-quest', `${name} is on no quest. Arrange one first.`).pointingTo(
        'ArrangeAlignmentQuest',
      );
    const fact = completed
      ? AlignmentChanged({ from, to: quest.alignment, by: 'quest', drain: {}, ...(deity && { deity }) })
      : QuestFailed({ alignment: quest.alignment });
    return { alignment: world.record(Character, id, fact).alignment };
  },
});
