import { invalidField, type Refusal } from '@leyline/kernel';
import type { TimeRange } from '@leyline/store';

export const FROM_TIME = 'Only what took place at this game time, or later';
export const TO_TIME = 'Only what took place at this game time, or earlier';

/** A range may reach into the future: a bot need not know what the clock shows. */
export function timeRangeOf({
  fromTime = 0,
  toTime = Number.MAX_SAFE_INTEGER,
}: Partial<TimeRange>): TimeRange | Refusal {
  return fromTime <= toTime
    ? { fromTime, toTime }
    : invalidField('toTime', `is before fromTime, ${fromTime}`);
}
