import { createHash } from 'node:crypto';
import { Type, type TObject } from '@sinclair/typebox';
import type { GivenRolls } from '../dice.js';
import { hinted } from '../input/hinted.js';
import type { TimedCommand, PlannedAct } from '../model/command.js';
import type { EventData } from '../model/event.js';
import type { RuleContext } from '../model/rule-context.js';
import type { CommandSignature } from '../model/signature.js';
import { quantity } from '../presentation/hints.js';
import { Refusal, refuse } from '../refusal.js';
import { Activity, ActivityPlanned } from './activity.js';
import { checkAbleTo } from './gate.js';
import { ActivityBegan, AnyCharacter, checkInPlay, PartTaken, type Participant } from './participation.js';
import { checkPartner } from './partner.js';
import { spellOfAct } from './spell-of-act.js';
import { doingOf } from '../model/command-words.js';
import { dateInWords } from '../time/in-words.js';

/** The result of a command that takes time, in a clocked world. */
export const Pending = Type.Object({
  outcome: Type.Literal('pending'),
  activityId: Type.String(),
  completesAt: hinted(quantity('moment'), { title: 'Ends' }),
});

export function resultSchema(command: CommandSignature, result: EventData): TObject {
  return result.outcome === 'pending' ? Pending : command.result;
}

export function checkReady(character: Participant, { rules }: RuleContext): Refusal | undefined {
  const { id, name, activity } = character;
  if (!activity) return checkInPlay(character);
  const until = dateInWords(activity.completesAt, rules.calendar);
  return refuse(
    'busy',
    `${name} is busy ${doingOf(activity.command, rules.ruleset)} until ${until}. Wait, or have the Judge interrupt it.`,
  ).pointingTo('InterruptActivity', { character: id });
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
      checkReady(world.get(AnyCharacter, character), world) ?? checkAbleTo(character, command, world);
    const unready = checkPartner(character, { hindrance }, world);
    if (unready) return unready;
  }
  return undertaking;
}

/** Each who takes part is told of the act: by the rule's own events, or else by the kernel's. */
function resolveAtOnce(
  command: TimedCommand,
  { participants, mayBeAbsent, plan }: PlannedAct<EventData>,
  world: RuleContext,
): EventData {
  const [lead, ...others] = participants;
  const before = others.map((id) => world.versionOf(AnyCharacter, id));
  const result = command.resolve(plan, world, participants);
  for (const [index, id] of others.entries()) {
    if (!mayBeAbsent && world.versionOf(AnyCharacter, id) === before[index])
      world.record(
        AnyCharacter,
        id,
        PartTaken({ command: command.name, lead, ...spellOfAct(command, plan) }),
      );
  }
  return result;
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
  if (world.rules.pacing === 'instant' || duration === 0) return resolveAtOnce(command, undertaking, world);

  const [lead] = participants;
  // The id decides the order of acts that end together, so it must not depend on how time was split.
  const name = createHash('sha256')
    .update(`${lead}\n${world.now}\n${command.name}`)
    .digest('hex')
    .slice(0, 20);
  const activityId = world.newId(Activity, { name });
  if (activityId instanceof Refusal) throw new Error(activityId.detail);
  const completesAt = world.now + duration;
  const spell = spellOfAct(command, plan);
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
      ...spell,
    }),
  );
  const began = ActivityBegan({
    activityId,
    command: command.name,
    lead,
    startedAt: world.now,
    completesAt,
    ...spell,
  });
  for (const character of participants) world.record(AnyCharacter, character, began);
  return { outcome: 'pending', activityId, completesAt };
}
