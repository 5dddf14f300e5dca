import { Type } from '@sinclair/typebox';
import type { GivenRolls } from '../dice.js';
import { kind, streamOf, type Entity } from '../kind.js';
import { on, startsWith, type Aggregate } from '../model/aggregate.js';
import { takesTime, type RuleCommand, type TimedCommand } from '../model/command.js';
import { defineEvent, type EventData } from '../model/event.js';
import type { RuleContext } from '../model/rule-context.js';
import { because, capitalized } from '../phrases.js';
import { idOf, oneOf, term } from '../schema.js';
import { streamsNamed } from '../streams-named.js';
import { listed } from '../words.js';
import { ActivityEnded, AnyCharacter, ACTIVITY_ENDINGS, type ActivityEnding } from './participation.js';
import { AnySpell, SPELL_OF_ACT, spellOfAct } from './spell-of-act.js';

/** A timed act under way. Only the Judge reads its stream, which may hold given dice and hidden places. */
export interface Activity extends Entity {
  readonly command: string;
  readonly participants: readonly string[];
  readonly plan: EventData;
  readonly rolls: GivenRolls;
  /** Null once it has ended. */
  readonly completesAt: number | null;
}

export const Activity = kind<Activity>('activity');

export const ActivityPlanned = defineEvent(
  'ActivityPlanned',
  'What it will take to resolve a timed act.',
  {
    command: term(),
    participants: Type.Array(idOf(AnyCharacter)),
    plan: Type.Record(Type.String(), Type.Unknown()),
    rolls: Type.Record(Type.String(), Type.Array(Type.Integer())),
    completesAt: Type.Integer(),
    ...SPELL_OF_ACT,
  },
  {
    tell: ({ command, participants, spell }, words) =>
      `${listed(participants.map((id) => words.name(AnyCharacter, id)))} set about ${words.doing(command, spell)}.`,
  },
);

const ParticipantWithdrew = defineEvent(
  'ParticipantWithdrew',
  'A timed act goes on without a helper.',
  {
    character: idOf(AnyCharacter),
  },
  { tell: ({ character }, words) => `The others went on without ${words.name(AnyCharacter, character)}.` },
);

const ActivityClosed = defineEvent(
  'ActivityClosed',
  'A timed act is over.',
  {
    ending: oneOf(ACTIVITY_ENDINGS),
    reason: Type.Optional(Type.String()),
    ...SPELL_OF_ACT,
  },
  {
    tell: ({ ending, reason, spell }, words) => {
      const work =
        spell === undefined ? capitalized(words.subject) : `The work on ${words.name(AnySpell, spell)}`;
      return `${work} ${ending === 'completed' ? 'came to its end' : `was ${ending}`}${because(reason)}.`;
    },
  },
);

function commandOf(activity: Activity, world: RuleContext): TimedCommand {
  const command = world.rules.ruleset.commands.get(activity.command);
  if (!command || !takesTime(command))
    throw new Error(`${activity.command} is not a command that takes time.`);
  return command;
}

/** One that is abandoned needs no rule, so the ruleset may no longer have its command. */
function spellOf({ command: name, plan }: Activity, { rules }: RuleContext) {
  const command = rules.ruleset.commands.get(name);
  return command && spellOfAct(command, plan);
}

/** Frees those who take part before the act resolves, so that what it causes finds them idle. */
export function endActivity(
  activity: Activity,
  ending: ActivityEnding,
  world: RuleContext,
  reason?: string,
): void {
  const { id, command, participants, plan, rolls } = activity;
  const spell = spellOf(activity, world);
  world.resolving(id, rolls, () => {
    world.record(Activity, id, ActivityClosed({ ending, ...(reason && { reason }), ...spell }));
    for (const character of participants) {
      world.record(AnyCharacter, character, ActivityEnded({ activityId: id, command, ending, ...spell }));
    }
    if (ending === 'completed') commandOf(activity, world).resolve(plan, world, participants);
    if (ending === 'interrupted') commandOf(activity, world).interrupt?.(plan, world, participants);
  });
}

/** Cuts short what a character is doing, at the cost that its command states. */
export function interruptActivityOf(character: string, world: RuleContext, reason?: string): void {
  const { activity } = world.get(AnyCharacter, character);
  if (activity) endActivity(world.get(Activity, activity.activityId), 'interrupted', world, reason);
}

/** Takes a character out of what it is doing, at no cost. Without its lead, the act ends for all. */
export function abandonActivity(character: string, world: RuleContext): void {
  world.beginAttempt();
  const { activity } = world.get(AnyCharacter, character);
  if (!activity) return;
  const { activityId, command, lead } = activity;
  if (lead === character) {
    endActivity(world.get(Activity, activityId), 'abandoned', world);
    return;
  }
  const spell = spellOf(world.record(Activity, activityId, ParticipantWithdrew({ character })), world);
  world.record(
    AnyCharacter,
    character,
    ActivityEnded({ activityId, command, ending: 'abandoned', ...spell }),
  );
}

const participantsOf = ({ participants }: Activity) => participants.map((id) => streamOf(AnyCharacter, id));

const lifecycle: Aggregate<Activity> = {
  kind: Activity,
  audience: { readers: 'judge' },
  reducers: [
    startsWith(ActivityPlanned, (id, { command, participants, plan, rolls, completesAt }): Activity => ({
      id,
      command,
      participants,
      plan,
      rolls,
      completesAt,
    })),
    on(ParticipantWithdrew, (activity, { character }) => ({
      ...activity,
      participants: activity.participants.filter((each) => each !== character),
    })),
    on(ActivityClosed, (activity) => ({ ...activity, completesAt: null })),
  ],
  timers: [
    {
      kind: 'completion',
      due: ({ completesAt }) => completesAt,
      fire: (activity, world) => endActivity(activity, 'completed', world),
    },
  ],
  changedBy: (activity) => (activity.completesAt === null ? [] : participantsOf(activity)),
};

/** While it is under way, an activity is tagged with the stream of each aggregate that it names. */
export function activityAggregate(commands: readonly RuleCommand[]): Aggregate<Activity> {
  const plans = new Map(commands.filter(takesTime).map(({ name, plan }) => [name, plan]));
  return {
    ...lifecycle,
    tags: (activity) =>
      activity.completesAt === null
        ? []
        : [
            ...new Set([
              ...participantsOf(activity),
              ...streamsNamed(plans.get(activity.command), activity.plan),
            ]),
          ],
  };
}
