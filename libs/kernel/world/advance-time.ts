import { Type } from '@sinclair/typebox';
import { Field, Optional } from '../input/body.js';
import { moment } from '../input/calendar.js';
import { nested } from '../input/composites.js';
import { hinted } from '../input/hinted.js';
import { decimal, id } from '../input/scalars.js';
import { seconds, span } from '../input/span.js';
import type { CommandSignature } from '../model/signature.js';
import { quantity } from '../presentation/hints.js';
import { invalidField, refuse, type Refusal } from '../refusal.js';
import { endOfTime, LAST_YEAR, secondsIn, type Calendar, type Span } from '../time/calendar.js';
import { timeAt, type AskedDate } from '../time/date.js';
import { dateInWords } from '../time/in-words.js';
import { Digest } from './digest.js';

class RealSpan {
  @Field(decimal(0, Number.MAX_SAFE_INTEGER), 'Refuse unless the clock is kept until this') from!: number;
  @Field(decimal(0, Number.MAX_SAFE_INTEGER)) to!: number;
}

export class AdvanceTime {
  @Optional(span, 'How far to go') by?: Span;
  @Optional(moment, 'The game time or the date to reach') to?: number | AskedDate;
  @Optional(
    hinted(seconds, { unit: 'moment', shown: false }),
    'Refuse if the time has been moved since it was this',
  )
  from?: number;
  @Optional(
    hinted(nested(RealSpan), { shown: false }),
    'For the timekeeper: the real time that this advance settles, in milliseconds',
  )
  keeps?: RealSpan;
}

/** It has no `decide`, because an advance may outlast any one transaction: the engine runs it as a job. */
export const advanceTime: CommandSignature = {
  name: 'AdvanceTime',
  summary: 'Moves the clock, and everything happens that falls due on the way. Give `by` or `to`.',
  presentation: {
    topic: 'Time',
    keywords: 'pass skip wait days downtime',
    use: 'often',
    headlines: [['Time has passed', 'plain']],
    leads: ['to'],
  },
  role: 'judge',
  body: AdvanceTime,
  result: Type.Object({
    from: quantity('moment'),
    to: quantity('moment'),
    eventCount: Type.Integer(),
    digest: Digest,
    cancelled: Type.Optional(Type.Literal(true, { description: 'It ended early, at `to`' })),
  }),
};

export class CancelAdvance {
  @Optional(hinted(id, { shown: false }), 'Refuse unless this is the advance under way') job?: string;
}

export const cancelAdvance: CommandSignature = {
  name: 'CancelAdvance',
  summary: 'Ends the advance under way at the time that it has reached. What has happened stays.',
  presentation: {
    title: 'Stop an advance',
    topic: 'Time',
    keywords: 'cancel halt',
    use: 'seldom',
    headlines: [['The advance is stopped', 'plain']],
  },
  role: 'judge',
  body: CancelAdvance,
  result: Type.Object({ job: Type.String(), to: quantity('moment') }),
};

/** The game time at which an advance that begins now would end. From `runningSince` on, the clock has moved only by itself. */
export function advanceTarget(
  { by, to, from }: Pick<AdvanceTime, 'by' | 'to' | 'from'>,
  now: number,
  calendar: Calendar,
  runningSince = now,
): number | Refusal {
  if (by !== undefined && to !== undefined) return invalidField('to', 'cannot be given together with by');
  const reached = typeof to === 'object' ? timeAt(to, calendar) : to;
  if (typeof reached === 'object') return invalidField(`to.${reached.path}`, reached.message);
  const target = by === undefined ? reached : now + secondsIn(by, calendar);
  if (target === undefined) return invalidField('by', 'or to is required');
  if (target > endOfTime(calendar)) {
    return invalidField(
      by === undefined ? 'to' : 'by',
      `goes past the end of the clock, at ${LAST_YEAR} years`,
    );
  }
  if (from !== undefined && (from < runningSince || from > now)) {
    return refuse(
      'time-moved',
      `The clock has moved, to ${dateInWords(now, calendar)}. Look at the world, and decide again.`,
    );
  }
  if (target >= now) return target;
  const told = (time: number) => dateInWords(time, calendar);
  return refuse(
    'time-reversed',
    `The time is already ${told(now)}, so it cannot advance to ${told(target)}.`,
  );
}
