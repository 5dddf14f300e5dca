import type { UndoPreview } from '@leyline/client';
import type { Almanac } from '../almanac.js';
import { counted } from '../kernel.js';
import { table } from './table.js';

/** What an undo would take back. */
export function reachLines(
  { command, eventCount, from, to, restored }: UndoPreview,
  almanac: Almanac,
): string[] {
  const clock =
    from === to ? '' : `, and set the clock back ${almanac.span(from - to)}, to ${almanac.date(to)}`;
  const kinds = table<UndoPreview['restored'][number]>(
    [
      ['kind', ({ kind }) => kind],
      ['put back', ({ count, removed }) => count - removed],
      ['removed', ({ removed }) => removed],
      ['ids', ({ ids }) => ids],
    ],
    restored,
  );
  return [
    `Would undo ${command ?? 'a command'}, of ${counted(eventCount, 'event')}${clock}.`,
    ...(restored.length > 0 ? ['', ...kinds] : []),
  ];
}
