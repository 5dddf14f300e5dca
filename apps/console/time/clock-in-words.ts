import type { Calendar, Clock } from '@leyline/client';
import { counted } from '../schema/words.js';
import { spanInWords } from '../world/calendar.js';

export function clockInWords(clock: Clock, calendar: Calendar): string {
  switch (clock.mode) {
    case 'paused':
      return 'Time moves when the Judge advances it.';
    case 'running':
      return `The clock runs at ${counted(clock.rate, 'game second')} a second.`;
    case 'scheduled':
      return `The clock advances ${spanInWords(clock.by, calendar)} on the schedule ${clock.cron} (${clock.timezone}).`;
  }
}
