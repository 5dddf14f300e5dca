import { Type, type Static } from '@sinclair/typebox';
import { Cron } from 'croner';
import { quantity } from '../presentation/hints.js';
import { objectShowing } from '../shown-fields.js';

const catchUp = quantity('span', { description: 'The most game time that is made up for after downtime' });

/** How game time follows real time. */
export const Clock = Type.Union([
  objectShowing(['mode'], { mode: Type.Literal('paused') }),
  objectShowing(['mode', 'rate', 'tick', 'catchUp'], {
    mode: Type.Literal('running'),
    rate: Type.Number({ description: 'Game seconds in a real second' }),
    tick: Type.Optional(
      Type.Integer({ description: 'Real seconds between heartbeats, if any were asked for' }),
    ),
    catchUp,
  }),
  objectShowing(['mode', 'cron', 'timezone', 'by', 'catchUp'], {
    mode: Type.Literal('scheduled'),
    cron: Type.String(),
    timezone: Type.String(),
    by: quantity('span', { description: 'Game seconds each time' }),
    catchUp,
  }),
]);
export type Clock = Static<typeof Clock>;

export const PAUSED: Clock = { mode: 'paused' };

/** Real moments are milliseconds since 1970. Throws if the pattern or the zone cannot be read. */
export function nextOnSchedule(
  { cron, timezone }: { cron: string; timezone: string },
  after: number,
): number {
  // eslint-disable-next-line no-restricted-globals -- a given moment, not the present one
  return new Cron(cron, { timezone }).nextRun(new Date(after))?.getTime() ?? Infinity;
}
