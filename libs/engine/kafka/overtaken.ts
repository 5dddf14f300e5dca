import type { SendCommand } from '../commands/send-command.js';

/**
 * Of one world's commands, in the order of their records, those that were refused just before a crash. They are not
 * in the journal, and yet a later record is. Decided again they might pass, and then out of order.
 */
export async function overtaken(commands: readonly SendCommand[]): Promise<ReadonlySet<SendCommand>> {
  const log = commands[1]?.admission.world.log;
  if (!log) return new Set();
  const entries = await log.journal.entries(commands.map(({ commandId }) => commandId));
  const accepted = new Set(entries.map(({ commandId }) => commandId));
  const last = commands.findLastIndex(({ commandId }) => accepted.has(commandId));
  if (last < 1) return new Set();

  // A repeat has the entry of the command that it repeats.
  const earlier = commands.slice(0, last);
  const keyOf = ({ admission, idempotencyKey = '' }: SendCommand) => ({
    caller: admission.caller.id,
    key: idempotencyKey,
  });
  const keyed = await log.journal.withKeys(earlier.map(keyOf));
  return new Set(
    earlier.filter((command) => {
      const { caller, key } = keyOf(command);
      return !keyed.some((entry) => entry.caller === caller && entry.key === key);
    }),
  );
}
