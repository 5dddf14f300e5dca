import { Refusal } from '@leyline/kernel';
import { Parameters, type Sql } from '@leyline/store';
import type { Rejection } from './reply.js';

export interface IdentifiedRecord {
  readonly id: string;
  readonly offset: number;
  readonly timestamp: number;
}

export interface Answered {
  /** A refusal that its sender may not have been told yet. */
  readonly untold?: Rejection;
}

interface Row {
  readonly id: string;
  readonly offset: number;
  readonly untold: Rejection | null;
}

interface Passed {
  readonly from: number;
  readonly to: number;
  readonly at: number;
}

function revived({ untold }: Row): Answered {
  if (!untold) return {};
  const { code, detail, extras } = untold.refusal;
  return { untold: { ...untold, refusal: new Refusal(code, detail, extras) } };
}

/**
 * The records of one partition of the commands topic that have had their answer. The group's offsets cannot
 * say: they expire, and can be reset. A refused command leaves no other trace, and might pass a second time.
 */
export class AnsweredRecords {
  constructor(
    private readonly sql: Sql,
    private readonly partition: number,
  ) {}

  /** For each record, undefined unless it has been answered. They must be in order. */
  async find(records: readonly IdentifiedRecord[]): Promise<(Answered | undefined)[]> {
    const [rows, [passed]] = await Promise.all([
      this.sql.rows<Row>(
        `SELECT id, record_offset AS "offset", untold FROM answered_records
         WHERE partition = $1 AND record_offset BETWEEN $2 AND $3`,
        [this.partition, records[0]?.offset, records.at(-1)?.offset],
      ),
      this.sql.rows<Passed>(
        'SELECT first_offset AS "from", next_offset AS "to", passed_at_ms AS at FROM command_partitions WHERE partition = $1',
        [this.partition],
      ),
    ]);
    const byOffset = new Map(rows.map((row) => [row.offset, row]));
    return records.map(({ id, offset, timestamp }) => {
      const row = byOffset.get(offset);
      if (row) return row.id === id ? revived(row) : undefined;
      // Leyline 0.1.0 wrote no rows, and a backup lacks the latest. For those, the group's word is taken.
      const wasPassed = passed && offset >= passed.from && offset < passed.to && timestamp <= passed.at;
      return wasPassed ? {} : undefined;
    });
  }

  /** A process that has lost the partition unawares cannot put its refusal over an answer that has been told. */
  async add(records: readonly (IdentifiedRecord & Answered)[]): Promise<void> {
    const parameters = new Parameters();
    const answered = parameters.table('answered', records, {
      id: ['uuid', ({ id }) => id],
      record_offset: ['bigint', ({ offset }) => offset],
      untold: ['text', ({ untold }) => (untold ? JSON.stringify(untold) : null)],
    });
    await this.sql.rows(
      `INSERT INTO answered_records AS known (partition, record_offset, id, untold)
       SELECT ${parameters.add(this.partition, 'integer')}, record_offset, id, untold::json FROM ${answered}
       ON CONFLICT (partition, record_offset) DO UPDATE SET id = excluded.id, untold = excluded.untold
         WHERE known.id <> excluded.id OR known.untold IS NOT NULL`,
      parameters.values,
    );
  }
}
