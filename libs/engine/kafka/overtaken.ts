import type { SendCommand } from '../commands/send-command.js';

/**
 * Of one world's commands, in the order of their records, those that were refused just before a crash. They have no
 * receipt, and yet a later record has. Decided again they might pass, and then out of order.
 */
export async function overtaken(commands: readonly SendCommand[]): Promise<ReadonlySet<SendCommand>> {
  const log = commands[1]?.visit.world.log;
  if (!log) return new Set();
  const receipts = await log.receiptsById(commands.map(({ commandId }) => commandId));
  const accepted = new Set(receipts.map(({ commandId }) => commandId));
  const last = commands.findLastIndex(({ commandId }) => accepted.has(commandId));
  if (last < 1) return new Set();

  // A repeat has the receipt of the command that it repeats.
  const earlier = commands.slice(0, last);
  const keyOf = ({ visit, idempotencyKey = '' }: SendCommand) => ({
    caller: visit.caller.id,
    key: idempotencyKey,
  });
  const keyed = await log.receiptsByKey(earlier.map(keyOf));
  return new Set(
    earlier.filter((command) => {
      const { caller, key } = keyOf(command);
      return !keyed.some((receipt) => receipt.caller === caller && receipt.key === key);
    }),
  );
}
