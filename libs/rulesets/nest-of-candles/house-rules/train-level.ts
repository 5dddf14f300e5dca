import {
  defineEvent,
  field,
  hinted,
  invalidField,
  judgeOnly,
  nullable,
  on,
  oneOf,
  optional,
  quantity,
  Refusal,
  refuse,
  term,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { D20 } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { takeDictation } from '../arcanist/spell-levels.js';
import { defineDowntime } from '../binding/downtime.js';
import { effects } from '../effects/effects.js';
import { className } from '../fields.js';
import { Character, HIGHEST_LEVEL, levelIn, MOST_CLASSES } from '../sheet/character.js';
import { ABILITIES, ABILITY_NAMES, abilityWord, type Abilities, type Ability } from '../terms/abilities.js';
import { Gains, gainsIn } from './advances.js';
import { checkBarred } from './barred.js';
import { helpFor, HELPS, isUnbalanced, TRAININGS, trainingTime } from './training-time.js';

const raisesScore = (level: number) => level % 4 === 0;

function raised(abilities: Abilities, ability: Ability | null): Abilities {
  return ability ? { ...abilities, [ability]: abilities[ability] + 1 } : abilities;
}

const LevelGained = defineEvent(
  'LevelGained',
  'The character finished training for a level.',
  {
    level: Type.Integer({ description: 'Total class levels' }),
    class: term(),
    classLevel: Type.Integer(),
    abilityIncrease: nullable(oneOf(ABILITIES)),
    training: oneOf(TRAININGS),
    gains: Type.Optional(Gains),
  },
  {
    shownTo: { everyone: ['level'], owner: ['class', 'classLevel', 'abilityIncrease', 'training', 'gains'] },
    tell: ({ level, class: name, classLevel, abilityIncrease: ability }, { subject }) =>
      `${subject} reached level ${level} as ${name} ${classLevel}${ability ? `, and gained a point of ${ABILITY_NAMES[ability]}` : ''}.`,
    tally: () => ({ levelsGained: 1 }),
  },
);

export const trainingReducers = [
  on(LevelGained, (character: Character, { level, class: name, classLevel, abilityIncrease, gains }) => ({
    ...character,
    level,
    classes: { ...character.classes, [name]: classLevel },
    abilities: raised(character.abilities, abilityIncrease),
    ...(gains && {
      maxHitPoints: character.maxHitPoints + gains.hitPoints,
      fortitude: character.fortitude + gains.fortitude,
      reflex: character.reflex + gains.reflex,
      will: character.will + gains.will,
    }),
    levelsEarned: Math.max(0, character.levelsEarned - 1),
  })),
];

class TrainLevel extends withFields({
  character: field.actor,
  class: hinted(className, { suggests: { table: 'class-advances' } }),
  buddy: optional(field.ref(Character), 'A mentor, if two levels higher in that class'),
  npcHelp: judgeOnly(
    hinted(optional(field.word(HELPS), 'The Judge’s word that someone without a sheet helps'), {
      title: 'Help from an outsider',
    }),
  ),
  abilityIncrease: optional(abilityWord, 'At every fourth level, the score that rises by 1'),
}) {}

function checkTrainee(trainee: Character, command: TrainLevel, world: RuleContext): Refusal | undefined {
  const { level } = trainee;
  const classes = { ...trainee.classes, [command.class]: 1 };
  if (level >= HIGHEST_LEVEL || Object.keys(classes).length > MOST_CLASSES) {
    return refuse(
      'too-many-levels',
      `A character has ${HIGHEST_LEVEL} levels and ${MOST_CLASSES} classes at most.`,
    );
  }
  if (raisesScore(level + 1) !== (command.abilityIncrease !== undefined)) {
    return invalidField(
      'abilityIncrease',
      `must be given at every fourth level, and only then: this is level ${level + 1}`,
    );
  }
  return checkBarred(
    { ...trainee, classes: { [command.class]: 1 } },
    { ...trainee, classes: {} },
    world.rules,
  );
}

export const trainLevel = defineDowntime({
  name: 'TrainLevel',
  summary: 'Gains a level in town: 2 days with a buddy, 1 with a mentor, and 4 for an unbalanced class.',
  presentation: {
    title: 'Train for a level',
    topic: 'Characters',
    keywords: 'level up advance teach mentor class',
    startsFrom: { character: { levelsEarned: true } },
    headlines: [['A level is gained', 'good']],
    leads: ['level', 'spellLevelsGained'],
  },
  role: 'player',
  body: TrainLevel,
  doing: 'training for a level',
  needs: ['action', 'experience', 'town'],
  rolls: { hitDie: { title: 'Hit die', sides: D20, count: 1 } },
  plan: Type.Object({
    character: Type.String(),
    class: term(),
    abilityIncrease: nullable(oneOf(ABILITIES)),
    training: oneOf(TRAININGS),
    duration: quantity('span'),
  }),
  result: Type.Object({
    outcome: Type.Literal('success'),
    level: Type.Integer(),
    training: oneOf(TRAININGS),
    spellLevelsGained: Type.Number(),
    duration: quantity('span'),
  }),

  begin(command, world) {
    const { character, class: name, abilityIncrease = null } = command;
    const trainee = world.get(Character, character);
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
    effects.endOn(id, 'level-gained', world);
    const level = before.level + 1;
    const increase = raisesScore(level) ? abilityIncrease : null;
    const gains = gainsIn(name, before, raised(before.abilities, increase).con, world);
    const gained = LevelGained({
      level,
      class: name,
      classLevel: levelIn(before, name) + 1,
      abilityIncrease: increase,
      training,
      ...(gains && { gains }),
    });
    return { ...report, level, spellLevelsGained: takeDictation(world.record(Character, id, gained), world) };
  },
});
