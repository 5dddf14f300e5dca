import { createHash } from 'node:crypto';
import type { KafkaMessage } from 'kafkajs';
import { v7 } from 'uuid';

/**
 * The same whenever this record is read, and the id of its command if that is accepted. An offset alone would
 * not do: a topic that is made anew, or that loses its tail in a power cut, uses offsets again.
 */
export function recordId(partition: number, { offset, timestamp, key, value }: KafkaMessage): string {
  const random = createHash('sha256')
    .update(`${partition} ${offset} ${timestamp} ${key?.length} `)
    .update(key ?? '')
    .update(value ?? '')
    .digest();
  // Ids that rise with time keep the journal's index compact.
  return v7({ msecs: Math.max(0, Number(timestamp)), random });
}
