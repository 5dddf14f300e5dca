import {
  range,
  type CommandSignature,
  type JournalEntry,
  type Sight,
  type WorldEvent,
} from '@leyline/kernel';
import type { WorldLog } from '@leyline/store';
import type { Reply } from './send-command.js';

type Span = Pick<JournalEntry, 'firstPosition' | 'position'>;

/** Commands with no more events than this between them are read in one go. */
const WIDEST_GAP = 50;

export function replyOf(
  sight: Sight,
  command: CommandSignature,
  { commandId, position, time, result }: JournalEntry,
  events: readonly WorldEvent[],
): Reply {
  return {
    commandId,
    position,
    time,
    result: sight.at(position).result(command, result),
    events: sight.events(events),
  };
}

export function eventsOf(
  log: WorldLog,
  { firstPosition, position }: Span,
  most = Infinity,
): Promise<WorldEvent[]> {
  const limit = Math.min(most, position - firstPosition + 1);
  return log.events.read({ after: firstPosition - 1, upTo: position, limit });
}

/** Reads the events of many commands, and gives what finds those of each. */
export async function eventsOfAll(
  log: WorldLog,
  commands: readonly Span[],
): Promise<(command: Span) => WorldEvent[]> {
  const stretches: { firstPosition: number; position: number }[] = [];
  for (const { firstPosition, position } of commands.toSorted((a, b) => a.firstPosition - b.firstPosition)) {
    const last = stretches.at(-1);
    if (last && firstPosition <= last.position + WIDEST_GAP)
      last.position = Math.max(last.position, position);
    else stretches.push({ firstPosition, position });
  }
  const read = new Map<number, WorldEvent>();
  for (const stretch of stretches)
    for (const event of await eventsOf(log, stretch)) read.set(event.position, event);
  return ({ firstPosition, position }) =>
    range(firstPosition, position).flatMap((each) => read.get(each) ?? []);
}
