import {
  defineEvent,
  Field,
  field,
  invalidField,
  isJudge,
  nullable,
  on,
  oneOf,
  Optional,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { liftDrain } from '../alignment/drain.js';
import { takeDictation } from '../arcanist/spell-levels.js';
import { defineDowntime } from '../binding/downtime.js';
import { ABILITIES, ABILITY_NAMES, shifted, type Ability } from '../characters/abilities.js';
import { abilityWord } from '../characters/ability-effects.js';
import { Character, HIGHEST_LEVEL, levelIn, MOST_CLASSES } from '../characters/character.js';
import { able } from '../characters/health.js';
import { className } from '../characters/sheet-details.js';
import { checkBarred } from './barred.js';
import { helpFor, HELPS, isUnbalanced, TRAININGS, trainingTime, type Help } from './training-time.js';

const raisesScore = (level: number) => level % 4 === 0;

const LevelGained = defineEvent(
  'LevelGained',
  'The character finished training for a level.',
  {
    level: Type.Integer({ description: 'Total class levels' }),
    class: Type.String(),
    classLevel: Type.Integer(),
    abilityIncrease: nullable(oneOf(ABILITIES)),
    training: oneOf(TRAININGS),
  },
  {
    shownTo: { everyone: ['level'], owner: ['class', 'classLevel', 'abilityIncrease', 'training'] },
    tell: ({ level, class: name, classLevel, abilityIncrease: raised }, { subject }) =>
      `${subject} reached level ${level} as ${name} ${classLevel}${raised ? `, and gained a point of ${ABILITY_NAMES[raised]}` : ''}.`,
    tally: () => ({ levelsGained: 1 }),
  },
);

export const trainingReducers = [
  on(LevelGained, (character: Character, { level, class: name, classLevel, abilityIncrease }) => ({
    ...character,
    level,
    classes: { ...character.classes, [name]: classLevel },
    abilities: shifted(character.abilities, abilityIncrease ? { [abilityIncrease]: 1 } : {}),
    levelsEarned: Math.max(0, character.levelsEarned - 1),
  })),
];

class TrainLevel {
  @Field(field.actor) character!: string;
  @Field(className) class!: string;
  @Optional(field.ref(Character), 'A mentor, if two levels higher in that class') buddy?: string;
  @Optional(field.word(HELPS), 'The Judge’s word that someone without a sheet helps') npcHelp?: Help;
  @Optional(abilityWord, 'At every fourth level, the score that rises by 1') abilityIncrease?: Ability;
}

function checkTrainee(trainee: Character, command: TrainLevel, world: Scene): Refusal | undefined {
  const { name, level, levelsEarned, inTown } = trainee;
  const classes = { ...trainee.classes, [command.class]: 1 };
  if (level >= HIGHEST_LEVEL || Object.keys(classes).length > MOST_CLASSES) {
    return refuse(
      'too-many-levels',
      `A character has ${HIGHEST_LEVEL} levels and ${MOST_CLASSES} classes at most.`,
    );
  }
  if (levelsEarned === 0 && !isJudge(world.caller)) {
    return refuse('level-not-earned', `${name} lacks the experience. The Judge can set \`levelsEarned\`.`);
  }
  if (!inTown) return refuse('not-in-town', `${name} can train only in town. The Judge can set \`inTown\`.`);
  if (raisesScore(level + 1) !== (command.abilityIncrease !== undefined)) {
    return invalidField(
      'abilityIncrease',
      `must be given at every fourth level, and only then: this is level ${level + 1}`,
    );
  }
  return checkBarred({ ...trainee, classes }, world.rules);
}

export const trainLevel = defineDowntime({
  name: 'TrainLevel',
  summary: 'Gains a level in town: 2 days with a buddy, 1 with a mentor, and 4 for an unbalanced class.',
  role: 'player',
  body: TrainLevel,
  plan: Type.Object({
    character: Type.String(),
    class: Type.String(),
    abilityIncrease: nullable(oneOf(ABILITIES)),
    training: oneOf(TRAININGS),
    duration: Type.Integer(),
  }),
  result: Type.Object({
    outcome: Type.Literal('success'),
    level: Type.Integer(),
    training: oneOf(TRAININGS),
    spellLevelsGained: Type.Number(),
    duration: Type.Integer(),
  }),

  begin(command, world) {
    const { character, class: name, abilityIncrease = null } = command;
    const trainee = able(character, world);
    if (trainee instanceof Refusal) return trainee;
    const help = checkTrainee(trainee, command, world) ?? helpFor(trainee, command, world);
    if (help instanceof Refusal) return help;
    const training = isUnbalanced(trainee, name) ? ('unbalanced' as const) : help;
    const duration = trainingTime(training, world.rules);
    return {
      participants: [character],
      duration,
      plan: { character, class: name, abilityIncrease, training, duration },
    };
  },

  resolve({ character: id, class: name, abilityIncrease, training, duration }, world) {
    const report = { outcome: 'success' as const, training, duration };
    const before = world.get(Character, id);
    // The Judge may have raised the level meanwhile.
    if (before.level >= HIGHEST_LEVEL) return { ...report, level: before.level, spellLevelsGained: 0 };
    liftDrain(before, world);
    const level = before.level + 1;
    const gained = LevelGained({
      level,
      class: name,
      classLevel: levelIn(before, name) + 1,
      abilityIncrease: raisesScore(level) ? abilityIncrease : null,
      training,
    });
    return { ...report, level, spellLevelsGained: takeDictation(world.record(Character, id, gained), world) };
  },
});
