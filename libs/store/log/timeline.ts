import { PastCorrected, type Corrections, type Lineage, type WorldEvent } from '@leyline/kernel';
import { inPages, unplanned } from '../database/sql.js';
import { lastWhere, searchesAStatement } from './bisection.js';
import {
  known,
  placedCorrections,
  type KnownCorrections,
  type PlacedCorrection,
} from './placed-corrections.js';
import type { PositionSpan } from './restorations.js';
import type { StandingsScope } from './standings.js';
import type { WorldLog } from './world-log.js';

/** Past so many, one search of all that lies between them costs less than one of each. */
const MOST_SPANS = 8;

/** A range of game time, with both its ends. */
export interface TimeRange {
  readonly fromTime: number;
  readonly toTime: number;
}

function overlap(one: PositionSpan, other: PositionSpan): PositionSpan[] {
  const [after, upTo] = [Math.max(one.after, other.after), Math.min(one.upTo, other.upTo)];
  return after < upTo ? [{ after, upTo }] : [];
}

/** Whether a correction, standing or not, may bear on the events of a span, none of which is later than a time. */
function reaches(
  { event, undoneFrom = Infinity, since = Infinity }: PlacedCorrection,
  { after, upTo }: PositionSpan,
  time: number,
): boolean {
  return event.position > after && (undoneFrom <= upTo || since <= time);
}

/** How game time runs along a world's log. It never goes back but at an undo or a retcon, so between those it is searched by halving. */
export class Timeline {
  readonly corrections: Corrections;
  private readonly placed: readonly PlacedCorrection[];

  private constructor(
    private readonly log: WorldLog,
    private readonly head: number,
    { placed, corrections }: KnownCorrections,
  ) {
    [this.placed, this.corrections] = [placed, corrections];
  }

  /** Up to the end of a command. Without one, it can only say what has been withdrawn. */
  static async of(log: WorldLog, head = Number.MAX_SAFE_INTEGER): Promise<Timeline> {
    return new Timeline(log, Number.MAX_SAFE_INTEGER, await placedCorrections(log)).upTo(head);
  }

  upTo(head: number): Timeline {
    const { placed, corrections } = this;
    const count = placed.findLastIndex(({ event }) => event.position <= head) + 1;
    return new Timeline(
      this.log,
      head,
      count === placed.length ? { placed, corrections } : known(placed.slice(0, count)),
    );
  }

  /** The last position at which the clock showed no more than a time. A retcon that set it back, and was undone, does not count. */
  async lastPositionBy(time: number): Promise<number> {
    let ignoredFrom = Infinity;
    const index = this.placed.findLastIndex(({ event, first, found, undoneFrom, since }) => {
      if (first >= ignoredFrom) return false;
      if (since !== undefined && event.time > found) ignoredFrom = undoneFrom ?? ignoredFrom;
      return event.time <= time;
    });
    const after = this.placed[index]?.event.position ?? Math.min(1, this.head);
    const [position = after] = await this.lastPositionsIn([{ after, upTo: this.beforeNext(index) }], time);
    return position;
  }

  /** The position of the last correction that has changed what was known at a position, of the story up to a time. */
  lastReaching(position: number, time: number): number | undefined {
    return this.placed.findLast(
      ({ event, undoneFrom, since = Infinity }) =>
        event.position > position &&
        (undoneFrom === undefined
          ? since <= time && !this.corrections.isUndone(event.commandId)
          : undoneFrom <= position),
    )?.event.position;
  }

  /** By stream, enough of each lineage to say which of some events stand. Corrections that do not reach them are not read. */
  async lineagesOf(streams: readonly string[], events: readonly WorldEvent[]): Promise<Map<string, Lineage>> {
    const first = events.reduce((least, { position }) => Math.min(least, position), Infinity);
    const last = events.reduce((most, { position }) => Math.max(most, position), 0);
    const latest = events.reduce((most, { time }) => Math.max(most, time), 0);
    const isReached = this.placed.some((each) => reaches(each, { after: first - 1, upTo: last }, latest));
    if (!isReached) return new Map();
    return this.log.lineages(streams, this.scopeOf({ after: first - 1, upTo: last }, latest));
  }

  /** For the story up to a time, from the start of a span that ends where the clock left that time behind. */
  scopeOf(span: PositionSpan, time: number): StandingsScope {
    const bearing = this.placed.flatMap((each, index) => {
      if (!reaches(each, span, time)) return [];
      // Between a retcon and its undo, the clock may have shown any time.
      const from = each.since === undefined ? each.first : (each.undoneFrom ?? each.first);
      return { after: from - 1, upTo: this.beforeNext(index) };
    });
    const spans: PositionSpan[] = [];
    let last = span;
    for (const next of bearing.sort((a, b) => a.after - b.after)) {
      const isApart = next.after > last.upTo && bearing.length <= MOST_SPANS;
      if (isApart) spans.push(last);
      last = isApart ? next : { after: last.after, upTo: Math.max(last.upTo, next.upTo) };
    }
    return { settled: span.after, spans: [...spans, last] };
  }

  /** From where the clock came to a range of time, to where it left it behind. */
  async spanOf({ fromTime, toTime }: TimeRange): Promise<PositionSpan> {
    const after = fromTime > 0 ? await this.lastPositionBy(fromTime - 1) : 0;
    return { after, upTo: await this.lastPositionBy(toTime) };
  }

  /** Where the events of a range of time lie, standing or not, in order. */
  during(timeRange: TimeRange, after: number): Promise<PositionSpan[]> {
    const breaks = this.placed.filter(
      ({ event, found }) => event.type === PastCorrected.type || event.time < found,
    );
    const rising = [undefined, ...breaks].flatMap((start, index) => {
      const end = breaks[index];
      const earliest = start ? Math.min(start.event.time, start.since ?? Infinity) : 0;
      if (earliest > timeRange.toTime || (end && end.found < timeRange.fromTime)) return [];
      const span = { after: (start?.retoldFrom ?? 1) - 1, upTo: end ? end.retoldFrom - 1 : this.head };
      return overlap(span, { after, upTo: this.head });
    });
    return this.narrowed(rising, timeRange);
  }

  /** For each retcon that stands, where it has told the events of a range of time anew. */
  retold(timeRange: TimeRange, after: number): Promise<PositionSpan[]> {
    const blocks = this.placed.flatMap(({ event, retoldFrom, since = Infinity }) =>
      this.corrections.retconAt(event.position) &&
      since <= timeRange.toTime &&
      event.time >= timeRange.fromTime
        ? overlap({ after: retoldFrom - 1, upTo: event.position - 1 }, { after, upTo: this.head })
        : [],
    );
    return this.narrowed(blocks, timeRange);
  }

  /** Where the other events of a range of time's story lie, in order. In an advance that was undone, only the world's own can stand. */
  async firstTold(
    timeRange: TimeRange,
    after: number,
  ): Promise<(PositionSpan & { readonly isUndone: boolean })[]> {
    const whole = await this.spanOf(timeRange);
    let rest = { ...whole, after: Math.max(after, whole.after) };
    const spans = [];
    for (const { event, first, undoneFrom = first } of this.placed.toReversed()) {
      if (event.position <= rest.after) break;
      const isUndone = event.data.span !== undefined;
      if (!isUndone && event.type !== PastCorrected.type) continue;
      for (const gap of overlap({ after: undoneFrom - 1, upTo: event.position - 1 }, rest)) {
        spans.push(
          { after: gap.upTo, upTo: rest.upTo, isUndone: false },
          ...(isUndone ? [{ ...gap, isUndone }] : []),
        );
        rest = { ...rest, upTo: gap.after };
      }
    }
    return [...spans, { ...rest, isUndone: false }].filter((span) => span.after < span.upTo).reverse();
  }

  /** The last position before the correction that follows one. */
  private beforeNext(index: number): number {
    const next = this.placed[index + 1];
    return next ? next.first - 1 : this.head;
  }

  /** Along each of the spans, time never decreases. */
  private async narrowed(
    spans: readonly PositionSpan[],
    { fromTime, toTime }: TimeRange,
  ): Promise<PositionSpan[]> {
    const [starts, ends] = [
      await this.lastPositionsIn(spans, fromTime - 1),
      await this.lastPositionsIn(spans, toTime),
    ];
    return spans.flatMap((span, index) =>
      overlap(span, { after: starts[index] ?? 0, upTo: ends[index] ?? 0 }),
    );
  }

  private async lastPositionsIn(spans: readonly PositionSpan[], time: number): Promise<number[]> {
    const { sql, world } = this.log;
    const isPast = (position: string) =>
      `(SELECT time FROM events WHERE world = $1 AND position = ${position}) <= $4`;
    const rows = await inPages(spans, searchesAStatement(sql), (page) =>
      sql.rows<{ position: number }>(
        `SELECT ${lastWhere('after', 'up_to', isPast)} AS position FROM unnest(${unplanned('$2', 'bigint[]')}, $3::bigint[]) AS spans (after, up_to)`,
        [world, page.map(({ after }) => after), page.map(({ upTo }) => upTo), time],
        'prepared',
      ),
    );
    return rows.map(({ position }) => position);
  }
}
