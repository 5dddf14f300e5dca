import { createHash } from 'node:crypto';
import { Type, type TObject } from '@sinclair/typebox';
import type { GivenRolls } from '../dice.js';
import type { TimedCommand, PlannedAct } from '../model/command.js';
import type { EventData } from '../model/event.js';
import type { RuleContext } from '../model/rule-context.js';
import type { CommandSignature } from '../model/signature.js';
import { Refusal, refuse } from '../refusal.js';
import { Activity, ActivityPlanned } from './activity.js';
import { checkAbleTo } from './gate.js';
import { ActivityBegan, AnyCharacter, checkInPlay, type Participant } from './participation.js';
import { checkPartner } from './partner.js';

/** The result of a command that takes time, in a clocked world. */
export const Pending = Type.Object({
  outcome: Type.Literal('pending'),
  activityId: Type.String(),
  completesAt: Type.Integer(),
});

export function resultSchema(command: CommandSignature, result: EventData): TObject {
  return result.outcome === 'pending' ? Pending : command.result;
}

export function checkReady(character: Participant): Refusal | undefined {
  const { name, activity } = character;
  if (!activity) return checkInPlay(character);
  return refuse(
    'busy',
    `${name} is busy with ${activity.command} until ${activity.completesAt}. Wait, or have the Judge interrupt it.`,
  );
}

export function planFor(
  command: TimedCommand,
  body: object,
  world: RuleContext,
): PlannedAct<EventData> | Refusal {
  const undertaking = command.begin(body, world);
  if (undertaking instanceof Refusal) return undertaking;
  for (const character of undertaking.participants) {
    const hindrance = () =>
      checkReady(world.get(AnyCharacter, character)) ?? checkAbleTo(character, command, world);
    const unready = checkPartner(character, { hindrance }, world);
    if (unready) return unready;
  }
  return undertaking;
}

/** Resolves a timed command at once, or in a clocked world sets it going. */
export function undertake(
  command: TimedCommand,
  body: object,
  rolls: GivenRolls,
  world: RuleContext,
): EventData | Refusal {
  const undertaking = planFor(command, body, world);
  if (undertaking instanceof Refusal) return undertaking;
  world.beginAttempt();
  const { participants, duration, plan } = undertaking;
  if (world.rules.pacing === 'instant' || duration === 0) return command.resolve(plan, world, participants);

  const [lead] = participants;
  // The id decides the order of acts that end together, so it must not depend on how time was split.
  const name = createHash('sha256')
    .update(`${lead}\n${world.now}\n${command.name}`)
    .digest('hex')
    .slice(0, 20);
  const activityId = world.newId(Activity, { name });
  if (activityId instanceof Refusal) throw new Error(activityId.detail);
  const completesAt = world.now + duration;
  const given = Object.fromEntries(Object.entries(rolls).map(([purpose, faces]) => [purpose, [...faces]]));
  world.record(
    Activity,
    activityId,
    ActivityPlanned({
      command: command.name,
      participants: [...participants],
      plan,
      rolls: given,
      completesAt,
    }),
  );
  const began = ActivityBegan({ activityId, command: command.name, lead, startedAt: world.now, completesAt });
  for (const character of participants) world.record(AnyCharacter, character, began);
  return { outcome: 'pending', activityId, completesAt };
}
