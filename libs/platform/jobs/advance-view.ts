import { Digest, oneOf, type EventData } from '@leyline/kernel';
import type { Job } from '@leyline/store';
import { Type, type Static } from '@sinclair/typebox';

export const JobView = Type.Object(
  {
    id: Type.String({ description: 'The id of the AdvanceTime command' }),
    kind: Type.Literal('advance'),
    state: oneOf(['running', 'done', 'failed']),
    from: Type.Integer(),
    to: Type.Integer(),
    time: Type.Integer({ description: 'The game time that it has reached' }),
    progress: Type.Number({ minimum: 0, maximum: 1, description: 'The share of the span behind it' }),
    position: Type.Integer({ description: 'Of its latest event' }),
    eventCount: Type.Integer(),
    cancelled: Type.Boolean({ description: 'If so, `to` is where it stops' }),
    digest: Digest,
  },
  { title: 'Job' },
);
export type JobView = Static<typeof JobView>;

export function progressOf({ from, to, time }: Pick<Job, 'from' | 'to' | 'time'>): number {
  return to === from ? 1 : (time - from) / (to - from);
}

export function jobView(job: Job): JobView {
  const { id, state, from, to, time, position, eventCount, cancelled, digest } = job;
  return {
    id,
    kind: 'advance',
    state,
    from,
    to,
    time,
    progress: progressOf(job),
    position,
    eventCount,
    cancelled,
    digest,
  };
}

export function advanceResult({ from, to, eventCount, digest, cancelled }: Job): EventData {
  return { from, to, eventCount, digest, ...(cancelled && { cancelled }) };
}
