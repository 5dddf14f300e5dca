import pg from 'pg';

/** How long work shares the database, and its thread, with other work. */
export interface Pace {
  /** About as many rows as one statement should read or write. */
  readonly mostRows: number;
  /** Runs a statement, or a whole transaction, when its turn has come. It rejects once the work is stopped. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
  /** The same between two steps that need no database. It is cheap enough to call often. */
  pause(): Promise<void>;
}

/** Runs statements: each on its own, or all in one transaction. */
export interface Sql {
  readonly pace?: Pace | undefined;
  /** A statement that is `prepared` is planned once for each connection, which then keeps it: its texts must be few. */
  rows<Row extends object>(text: string, values?: readonly unknown[], use?: 'prepared'): Promise<Row[]>;
}

/** How many things one statement should take on, if each is as much work as so many rows. */
export function pageSize({ pace }: Sql, usual: number, rowsEach = 1): number {
  return Math.min(usual, Math.ceil((pace?.mostRows ?? Infinity) / rowsEach));
}

/** How far along the log one statement should look for what may be rare. An entry that is passed over costs little. */
export function searchReach(sql: Sql): number {
  return pageSize(sql, Infinity, 1 / 20);
}

/** Reads what any number of keys lead to, some at a time. */
export async function inPages<Key, Row>(
  keys: readonly Key[],
  size: number,
  read: (page: readonly Key[]) => Promise<readonly Row[]>,
): Promise<Row[]> {
  const found: (readonly Row[])[] = [];
  for (let start = 0; start < keys.length; start += size)
    found.push(await read(keys.slice(start, start + size)));
  return found.flat();
}

/** The database did not answer. A write that ends so may or may not have been committed. */
export class DatabaseUnavailable extends Error {
  constructor(cause: unknown) {
    // A refused connection to a name with several addresses has a code, and no message.
    const why = cause instanceof Error ? cause.message || String(Reflect.get(cause, 'code')) : String(cause);
    super(`The database is unavailable: ${why}`, { cause });
  }
}

/** The database takes no writes until someone frees space. */
export class DiskFull extends DatabaseUnavailable {
  override readonly message = 'The database’s disk is full.';
}

/** The world that some work was for has been deleted. */
export class WorldGone extends Error {
  override readonly message = 'The world has been deleted.';
}

const DISK_FULL = '53100';
const FOREIGN_KEY_VIOLATION = '23503';
const UNIQUE_VIOLATION = '23505';

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === UNIQUE_VIOLATION;
}

// Connection failures, exhausted resources, a shutdown or a timeout, an ended session, a server that turned
// read-only, a deadlock and a lock not had in time. None says that the statement was wrong.
const OUTAGE_STATES = /^(08|53|57|58|25P03|25006|40|55P03)/;

/** Tells a statement that the server rejected from a server that is not there. */
export function classified(error: unknown): Error {
  if (error instanceof pg.DatabaseError && error.code === DISK_FULL) return new DiskFull(error);
  const isOrphan = error instanceof pg.DatabaseError && error.code === FOREIGN_KEY_VIOLATION;
  if (isOrphan && error.constraint?.endsWith('_world_fkey'))
    return new WorldGone(undefined, { cause: error });
  const rejected = error instanceof pg.DatabaseError && !OUTAGE_STATES.test(error.code ?? '');
  return rejected ? error : new DatabaseUnavailable(error);
}

const names = new Map<string, string>();

function nameOf(text: string): string {
  const name = names.get(text) ?? `leyline ${names.size}`;
  names.set(text, name);
  return name;
}

export function sqlOn(client: pg.ClientBase, mayPrepare = true): Sql {
  return {
    async rows<Row extends object>(text: string, values: readonly unknown[] = [], use?: 'prepared') {
      try {
        const name = use && mayPrepare ? nameOf(text) : undefined;
        return (await client.query<Row>({ name, text, values: [...values] })).rows;
      } catch (error) {
        throw classified(error);
      }
    },
  };
}

/**
 * A parameter whose value the planner does not see. It plans a prepared statement anew each time, which often costs more
 * than running it, for as long as it takes the values for cheaper than most: a short list, a low limit, a narrow range.
 */
export function unplanned(parameter: string, type: string): string {
  return `(SELECT ${parameter}::${type})::${type}`;
}

/** A statement that returns this has its commit not wait for the disk. */
export const UNFLUSHED = `set_config('synchronous_commit', 'off', true)`;

/** Collects a statement's parameters while its text is put together. */
export class Parameters {
  readonly values: unknown[] = [];

  add(value: unknown, type: string): string {
    return `$${this.values.push(value)}::${type}`;
  }

  addUnplanned(value: unknown, type: string): string {
    return unplanned(`$${this.values.push(value)}`, type);
  }

  /**
   * Any number of rows for a FROM clause, in one parameter a column. A `json` column takes values of
   * any shape, and a `serialised` one their JSON. Neither escapes them for an array.
   */
  table<Row>(alias: string, rows: readonly Row[], columns: Columns<Row>): string {
    const sources = Object.values(columns).map(([type, read], index) => {
      const values = rows.map(read);
      if (type === 'json') return `json_array_elements(${this.add(JSON.stringify(values), 'text::json')})`;
      if (type === 'serialised')
        return `unnest(string_to_array(${this.add(values.join('\n'), 'text')}, chr(10))::json[])`;
      const array = this.array(values, type);
      // The planner counts on the longest column.
      return `unnest(${index === 0 ? unplanned(array, `${type}[]`) : array})`;
    });
    return `ROWS FROM (${sources.join(', ')}) AS ${alias} (${Object.keys(columns).join(', ')})`;
  }

  /** Without a backslash, a JSON list is a PostgreSQL array but for its brackets, and is written far faster than by `pg`. */
  private array(values: readonly unknown[], type: string): string {
    const json = JSON.stringify(values);
    return json.includes('\\')
      ? this.add(values, `${type}[]`)
      : this.add(`{${json.slice(1, -1)}}`, `text::${type}[]`);
  }
}

export type Columns<Row> = Readonly<
  Record<string, readonly [type: string, read: (row: Row, index: number) => unknown]>
>;
