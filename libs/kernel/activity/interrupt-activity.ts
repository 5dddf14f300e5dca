import { Type } from '@sinclair/typebox';
import { term } from '../schema.js';
import { Optional } from '../input/body.js';
import { hinted } from '../input/hinted.js';
import { prose, ref } from '../input/scalars.js';
import { defineCommand, takesTime, type Command, type RuleCommand } from '../model/command.js';
import { diceOf } from '../presentation/titles.js';
import { invalidField, refuse } from '../refusal.js';
import { Activity, endActivity } from './activity.js';
import { AnyCharacter } from './participation.js';

class InterruptActivity {
  @Optional(ref(AnyCharacter), 'Anyone who takes part') character?: string;
  @Optional(hinted(ref(Activity), { title: 'Activity' })) activityId?: string;
  @Optional(prose) reason?: string;
}

/** It takes the `rolls` of every timed command, since it cannot know which it will cut short. */
export function interruptActivity(commands: readonly RuleCommand[]): Command {
  const dice = commands.filter(takesTime).flatMap(diceOf);
  return defineCommand({
    name: 'InterruptActivity',
    summary: 'Cuts short what a character is doing in a clocked world. Give `character` or `activityId`.',
    presentation: {
      title: 'Interrupt',
      topic: 'Time',
      keywords: 'stop break off disturb busy',
      grave: true,
      startsFrom: { character: { activity: true } },
      headlines: [['Interrupted', 'warn']],
    },
    role: 'judge',
    body: InterruptActivity,
    rolls: Object.fromEntries(
      dice
        .toSorted((one, other) => one.sides - other.sides)
        .map(({ purpose, title, sides }) => [purpose, { title, sides, rare: true }]),
    ),
    result: Type.Object({ activityId: Type.String(), command: term() }),
    decide({ character, activityId, reason }, world) {
      let id = activityId;
      if (character !== undefined) {
        const { name, activity } = world.get(AnyCharacter, character);
        if (!activity || (id !== undefined && id !== activity.activityId)) {
          return refuse(
            'not-busy',
            `${name} is not ${activity ? 'part of that activity' : 'doing anything'}.`,
          );
        }
        id = activity.activityId;
      }
      if (id === undefined) return invalidField('character', 'or an activity is required');
      const activity = world.get(Activity, id);
      if (activity.completesAt === null) return refuse('not-busy', 'That activity has already ended.');
      endActivity(activity, 'interrupted', world, reason);
      return { activityId: id, command: activity.command };
    },
  });
}
