import { randomUUID } from 'node:crypto';

const IDS_A_MILLISECOND = 0x1000;

let [millisecond, count, prefix] = [0, 0, ''];

/**
 * A UUID of version 7, greater than the last that this thread made. Those of the `uuid` package cost a call for random
 * bytes each, which is a twentieth of a command. `randomUUID` buffers its own.
 */
export function newId(): string {
  const now = Date.now();
  if (now > millisecond || ++count === IDS_A_MILLISECOND) {
    [millisecond, count] = [Math.max(now, millisecond + 1), 0];
    const time = millisecond.toString(16).padStart(12, '0');
    prefix = `${time.slice(0, 8)}-${time.slice(8)}-7`;
  }
  return prefix + count.toString(16).padStart(3, '0') + randomUUID().slice(18);
}
