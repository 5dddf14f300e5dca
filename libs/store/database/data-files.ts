import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { syncFolder } from '../files.js';
import { declareRestored } from './epoch.js';
import type { Sql } from './sql.js';

// A copy of a stopped database's files is the same byte for byte. Only the file system knows that they are new.

const STAMP = 'stamp-';

async function expectMark(sql: Sql, found: readonly string[]): Promise<void> {
  const [row] = await sql.rows<{ mark: string | null }>('SELECT mark FROM data_files');
  if (row?.mark && !found.includes(row.mark)) await declareRestored(sql);
}

async function keepMark(sql: Sql, mark: string): Promise<void> {
  await sql.rows('UPDATE data_files SET mark = $1 WHERE mark IS DISTINCT FROM $1', [mark]);
}

/** Notices that a server's data folder has been copied, if the role may look at its files. */
export async function checkServerFiles(sql: Sql): Promise<void> {
  const allowed = await sql.rows(
    `SELECT WHERE has_function_privilege('pg_stat_file(text)', 'execute') AND NOT pg_is_in_recovery()`,
  );
  if (allowed.length === 0) return;
  const [file] = await sql.rows<{ mark: string }>(
    `SELECT extract(epoch FROM change)::bigint::text AS mark FROM pg_stat_file('PG_VERSION')`,
  );
  if (!file) return;
  await expectMark(sql, [file.mark]);
  await keepMark(sql, file.mark);
}

function markOf(folder: string, stamp: string): string {
  const { ino, birthtimeNs, ctimeNs } = statSync(join(folder, stamp), { bigint: true });
  // Some file systems keep no time of birth.
  return `${stamp} ${ino} ${birthtimeNs || ctimeNs}`;
}

function newStamp(folder: string): string {
  const stamp = STAMP + randomUUID();
  writeFileSync(join(folder, stamp), '', { flag: 'wx', flush: true });
  syncFolder(folder);
  return stamp;
}

/**
 * Notices that the embedded database's folder has been copied. Each start replaces an empty file in it, so
 * that even a restore which leaves unchanged files alone brings back a record of one that is gone.
 */
export async function checkEmbeddedFiles(sql: Sql, folder: string): Promise<void> {
  const stamps = readdirSync(folder).filter((name) => name.startsWith(STAMP));
  await expectMark(
    sql,
    stamps.map((stamp) => markOf(folder, stamp)),
  );
  try {
    // The stamp has just told a killed process from a restore, which the canary cannot.
    await sql.rows('INSERT INTO crash_canary VALUES (true) ON CONFLICT DO NOTHING');
    await keepMark(sql, markOf(folder, newStamp(folder)));
  } catch (error) {
    // On a full disk the old stamp serves, and the database can still be read.
    process.emitWarning(`The data folder was not stamped: ${String(error)}`);
    return;
  }
  for (const stamp of stamps) rmSync(join(folder, stamp));
}
