import {
  defineCommand,
  endOfTime,
  field,
  invalidField,
  optional,
  Refusal,
  refuse,
  required,
  withFields,
} from '@leyline/kernel/public';
import { Character, inPlay } from '../characters/character.js';
import { CONDITION_KINDS } from '../words/conditions.js';
import { MISHAP_ROLLS } from '../words/rolls.js';
import { afflict } from './afflict.js';
import { ConditionView, conditionView } from './view.js';

const MOST_CONDITIONS = 100;

class ImposeCondition extends withFields({
  character: field.ref(Character),
  kind: field.word(CONDITION_KINDS),
  reason: required(field.name, 'It stays on the sheet, as a note that only the Judge sees'),
  duration: optional(field.span, 'By default, until it is cured'),
}) {}

export const imposeCondition = defineCommand({
  name: 'ImposeCondition',
  summary: 'Poisons, curses, kills or otherwise afflicts a character, for a time or until cured.',
  presentation: {
    title: 'Impose a condition',
    topic: 'Health',
    keywords: 'poison curse kill disease afflict',
    headlines: [['The condition takes hold', 'warn']],
  },
  role: 'judge',
  body: ImposeCondition,
  rolls: MISHAP_ROLLS,
  result: ConditionView,
  decide(command, world) {
    const { rules } = world;
    const duration = command.duration === undefined ? undefined : rules.seconds(command.duration);
    if (duration !== undefined && (duration < 1 || world.now + duration > endOfTime(rules.calendar))) {
      return invalidField('duration', 'must be a second or more, and end before the clock does');
    }
    const character = inPlay(command.character, world);
    if (character instanceof Refusal) return character;
    const { id, name, effects = [] } = character;
    if (effects.length >= MOST_CONDITIONS) {
      return refuse('too-many-conditions', `${name} has ${MOST_CONDITIONS} conditions. Cure one first.`);
    }
    const { kind: condition, reason: note } = command;
    return conditionView(afflict(id, { condition, cause: 'judge', note, duration }, world), rules);
  },
});
