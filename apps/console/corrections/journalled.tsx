import type { JournalledCommand } from '@leyline/client';
import { titleOfCommand } from '../schema/titles.js';
import { momentInWords } from '../world/calendar.js';
import { useLive, useTable } from '../world/table.js';
import { useReading } from '../world/use-reading.js';

/** Only a correction changes what the journal says of a command. */
export function useJournalled(commandId: string): { entry?: JournalledCommand; error: unknown } {
  const { world } = useTable();
  const correctedAt = useLive((live) => live.correctedAt);
  const { data, error } = useReading(['command', commandId, correctedAt], (signal) =>
    world.history.command(commandId, { signal }),
  );
  return { entry: data?.commandId === commandId ? data : undefined, error };
}

/** A command of the past by its title and its date. */
export function Named({ entry }: { entry?: JournalledCommand }) {
  const { ruleset, settings } = useTable();
  if (!entry) return '…';
  return (
    <>
      <strong>{titleOfCommand(ruleset, entry.command)}</strong>{' '}
      <span className="muted">({momentInWords(entry.time, settings.calendar)})</span>
    </>
  );
}
