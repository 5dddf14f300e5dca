import type { Database } from '../database/database.js';
import type { LiveBackups } from './back-up.js';
import { MIB } from './reserve.js';

/** Those whose rows are replaced. */
const VACUUMED = [
  'heads',
  'timers',
  'tags',
  'snapshots',
  'jobs',
  'background_jobs',
  'read_models',
  'views',
  'facets',
];
const STEP_EVERY_MS = 60_000 / VACUUMED.length;

/** After this long, as on a server, or this much of the write-ahead log, which a start after a crash must replay. */
const CHECKPOINT_AFTER = { ms: 300_000, bytes: 64 * MIB };

async function isLogLong(database: Database): Promise<boolean> {
  const long = await database.rows(
    'SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > $1',
    [CHECKPOINT_AFTER.bytes],
  );
  return long.length > 0;
}

/**
 * PGlite has no autovacuum and no checkpointer. Every command waits for each of their statements, so tables take
 * turns, and checkpoints are few. Gives the function that stops it.
 */
export function keepTidy(database: Database, backups: LiveBackups): () => void {
  let [turn, checkpointAt] = [0, Date.now() + CHECKPOINT_AFTER.ms];
  async function step(): Promise<void> {
    turn = (turn + 1) % VACUUMED.length;
    const isFull = database.isDiskFull();
    if (!isFull) await database.rows(`VACUUM ${VACUUMED[turn] ?? ''}`);
    // On a full disk, a checkpoint may free some of the log.
    const isDue = (isFull && turn === 0) || Date.now() >= checkpointAt || (await isLogLong(database));
    if (!isDue || backups.areRunning) return;
    checkpointAt = Date.now() + CHECKPOINT_AFTER.ms;
    await database.rows('CHECKPOINT');
  }
  const timer = setInterval(() => {
    step().catch((error: unknown) =>
      process.emitWarning(`The embedded database was not tidied: ${String(error)}`),
    );
  }, STEP_EVERY_MS).unref();
  return () => clearInterval(timer);
}
