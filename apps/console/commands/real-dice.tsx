import type { CommandDescription, Reply, World, WorldEvent } from '@leyline/client';
import { Dices } from 'lucide-react';
import { useTable } from '../world/table.js';
import { useReading } from '../world/use-reading.js';
import { unusedOf } from './unused-dice.js';
import { useFate } from './use-fate.js';

interface BoxProps {
  readonly command: CommandDescription;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function RealDiceBox({ command, checked, onChange }: BoxProps) {
  if (command.dice.length === 0) return null;
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      Enter real dice
    </label>
  );
}

/** All that came of an act when the clock ended it, of which its fate holds only the beginning. */
async function ending(world: World, { result }: Reply, from: number, signal: AbortSignal) {
  const events: WorldEvent[] = [];
  for await (const event of world.history.events({ after: from - 1, signal })) {
    if (event.data.activityId !== result.activityId) break;
    events.push(event);
  }
  return events;
}

interface UnusedProps {
  readonly command: CommandDescription;
  readonly reply: Reply;
  readonly rolls: unknown;
}

/** Points out the real dice that the rules never asked for. An act that is under way still may. */
export function UnusedDice({ command, reply, rolls }: UnusedProps) {
  const { world } = useTable();
  const [told] = useFate(command, reply).data?.events ?? [];
  const from = told?.commandId === reply.commandId ? undefined : told?.position;
  const later = useReading(
    ['ending', reply.commandId, from],
    (signal) => ending(world, reply, from ?? 1, signal),
    from !== undefined,
  );
  const hasEnded = from !== undefined && later.isSuccess && !later.isPlaceholderData;
  const isOver = !told?.status && (reply.result.outcome !== 'pending' || hasEnded);
  const unused = isOver ? unusedOf(command.dice, rolls, [...reply.events, ...(later.data ?? [])]) : [];
  if (unused.length === 0) return null;
  return (
    <div className="notice warn" role="alert">
      <Dices aria-hidden />
      <p>
        The rules did not call for every real die. Not used:{' '}
        {unused.map(({ title, faces }) => `${title} (${faces.join(', ')})`).join('; ')}.
      </p>
    </div>
  );
}
