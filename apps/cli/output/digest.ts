import type { Preview } from '@leyline/client';
import type { Almanac } from '../almanac.js';
import { counted } from '../kernel.js';
import { table } from './table.js';
import { inline } from './values.js';

/** What an advance did, or would do. */
export function digestLines(
  verb: string,
  { from, to, eventCount, digest }: Preview,
  almanac: Almanac,
): string[] {
  const changes = Object.entries(digest.changes).map(([path, byId]) =>
    table<[string, unknown]>(
      [
        [path, ([id]) => id],
        ['changes', ([, changed]) => changed],
      ],
      Object.entries(byId),
    ),
  );
  return [
    `${verb} ${almanac.span(to - from)}, to ${almanac.date(to)}: ${counted(eventCount, 'event')}.`,
    ...changes.flatMap((lines) => ['', ...lines]),
    ...(digest.complete ? [] : ['More changed than are listed.']),
    ...(Object.keys(digest.totals).length > 0 ? ['', `In all: ${inline(digest.totals)}.`] : []),
  ];
}
