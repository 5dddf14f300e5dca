import type { Database, Sql } from '@leyline/store';

const ROWS_A_SWEEP = 20_000;

/** A partition of the commands topic, as the broker has it. */
export interface PartitionState {
  readonly partition: number;
  readonly low: number;
  readonly high: number;
  /** Where the group will read on; negative if it has no offset. */
  readonly committed: number;
}

/** Offsets that will never be decided. `to` is the first that is not among them. */
export interface Unread {
  readonly partition: number;
  readonly from: number;
  readonly to: number;
  readonly why: 'expired' | 'in-doubt';
}

interface Mark {
  readonly partition: number;
  readonly first: number;
  readonly next: number;
}

async function lastAnsweredBefore(sql: Sql, partition: number, offset: number): Promise<number> {
  const [row] = await sql.rows<{ last: number | null }>(
    'SELECT max(record_offset) AS last FROM answered_records WHERE partition = $1 AND record_offset < $2',
    [partition, offset],
  );
  return row?.last ?? -1;
}

async function save(sql: Sql, { partition, first, next }: Mark): Promise<void> {
  await sql.rows(
    `INSERT INTO command_partitions AS known (partition, first_offset, next_offset, passed_at_ms)
     VALUES ($1, $2, $3, $4)
     ON CONFLICT (partition) DO UPDATE SET first_offset = $2, next_offset = $3,
       passed_at_ms = CASE WHEN known.next_offset = $3 THEN known.passed_at_ms ELSE $4 END`,
    [partition, first, next, Date.now()],
  );
}

/** How far the group has come in each partition of the commands topic, kept where it cannot expire. */
export class PartitionMarks {
  constructor(private readonly database: Database) {}

  /** `hasReplies` says that commands have been answered on this broker, by whichever version. */
  update(states: readonly PartitionState[], hasReplies: boolean): Promise<Unread[]> {
    return this.database.transaction(async (sql) => {
      await sql.rows('LOCK TABLE command_partitions IN EXCLUSIVE MODE');
      const marks = await sql.rows<Mark>(
        'SELECT partition, first_offset AS first, next_offset AS next FROM command_partitions',
      );
      // Leyline 0.1.0 kept no marks. If its offsets are gone too, any record may be one that it refused.
      const inDoubt = hasReplies && marks.length === 0 && states.every(({ committed }) => committed < 0);
      const unread: Unread[] = [];
      for (const { partition, low, high, committed } of states) {
        const mark = marks.find((each) => each.partition === partition);
        // An offset past the end is of a topic that has since been made anew.
        const passed = [mark?.next ?? -1, committed].filter((offset) => offset >= 0 && offset <= high);
        if (inDoubt) {
          unread.push({ partition, from: low, to: high, why: 'in-doubt' });
        } else if (passed.some((offset) => offset < low)) {
          const answered = await lastAnsweredBefore(sql, partition, low);
          const from = Math.max(answered + 1, ...passed.filter((offset) => offset <= low));
          unread.push({ partition, from, to: low, why: 'expired' });
        }
        const next = inDoubt ? high : Math.max(low, ...passed);
        if (mark?.first !== low || mark.next !== next) await save(sql, { partition, first: low, next });
      }
      return unread.filter(({ from, to }) => from < to);
    });
  }

  /** Forgets some of the answered records that have left the topic. Returns whether there may be more. */
  async sweep(): Promise<boolean> {
    const swept = await this.database.rows(
      `DELETE FROM answered_records WHERE ctid = ANY (ARRAY(
         SELECT gone.ctid FROM command_partitions AS mark, LATERAL (
           SELECT ctid FROM answered_records
           WHERE partition = mark.partition AND record_offset < mark.first_offset LIMIT $1) AS gone
         LIMIT $1))
       RETURNING true`,
      [ROWS_A_SWEEP],
    );
    return swept.length === ROWS_A_SWEEP;
  }
}
