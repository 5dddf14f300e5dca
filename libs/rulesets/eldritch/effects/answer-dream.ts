import { defineCommand, field, hinted, Refusal, refuse, required, withFields } from '@leyline/kernel/public';
import { checkPlayed } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import { conditionOf } from '../characters/effect.js';
import { effects } from '../conditions/effects.js';
import { changeCorruption, Taint, taintOf } from '../corruption/corruption.js';
import { CORRUPTION_ROLLS } from '../words/rolls.js';
import { perform } from './perform.js';

const TEMPTATION_DIE = 4;

class AnswerDream extends withFields({
  character: field.ref(Character),
  believe: hinted(required(field.flag, 'To believe corrupts; to doubt hinders for a day'), {
    title: 'The dream is believed',
    mustChoose: true,
  }),
}) {}

export const answerDream = defineCommand({
  name: 'AnswerDream',
  summary: 'Believes or doubts the oldest corrupting dream that the character has had.',
  presentation: {
    title: 'Answer a dream',
    topic: 'Corruption',
    keywords: 'believe doubt temptation',
    use: 'seldom',
    startsFrom: { character: { conditions: true } },
    headlines: [['The dream is answered', 'plain']],
    leads: ['corruption'],
  },
  role: 'player',
  body: AnswerDream,
  rolls: { effect: { title: 'Spell’s effect', sides: TEMPTATION_DIE }, ...CORRUPTION_ROLLS },
  result: Taint,
  decide(command, world) {
    const dreamer = checkPlayed(command.character, world) ?? world.get(Character, command.character);
    if (dreamer instanceof Refusal) return dreamer;
    const { id, name } = dreamer;
    const dream = conditionOf(dreamer, 'tempted');
    if (!dream)
      return refuse('no-dream', `${name} has no dream to answer. One shows on the sheet as tempted.`);
    const points = command.believe ? world.roll(Character, id, 'effect', TEMPTATION_DIE) : 0;
    effects.end(id, dream, { ending: 'broken', reason: command.believe ? 'believed' : 'doubted' }, world);
    if (command.believe)
      changeCorruption(id, points, { cause: 'spell', ...(dream.spell && { spell: dream.spell }) }, world);
    // To doubt is what comes of a dream that is never answered.
    else for (const deed of effects.behaviourOf(dream, 'onExpiry')) perform(deed, id, dream, world);
    return taintOf(world.get(Character, id));
  },
});
