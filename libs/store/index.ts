export * from './background-jobs.js';
export { built } from './built.js';
export * from './clocks/alarms.js';
export { holdClock, noteUptime } from './clocks/real-time.js';
export { Database, type ThreadAccess } from './database/database.js';
export { currentEpoch, declareRestored, type Epoch } from './database/epoch.js';
export { NewerDatabase } from './database/migrate.js';
export { openPostgres } from './database/server.js';
export * from './database/signals.js';
export {
  DatabaseUnavailable,
  DiskFull,
  inPages,
  pageSize,
  Parameters,
  UNFLUSHED,
  unplanned,
  WorldGone,
  type Columns,
  type Pace,
  type Sql,
} from './database/sql.js';
export * from './deleted-worlds.js';
export { backUpStopped, holdsDatabase } from './embedded/back-up.js';
export { FolderInUse } from './embedded/folder-lock.js';
export { openEmbedded } from './embedded/open.js';
export { NotRestored, restoreEmbedded } from './embedded/restore.js';
export { makeFolder, syncFolder } from './files.js';
export { newId } from './ids.js';
export { checksumOf, eventRow, type EventRow } from './log/columns.js';
export type { EventRange } from './log/event-reader.js';
export { startOf, type JournalPlace } from './log/journal-reader.js';
export type { Loaded, StreamLoader } from './log/load-streams.js';
export * from './log/records.js';
export * from './log/pinned-log.js';
export { ensureIndexed, reindex } from './log/reindex.js';
export type { PositionSpan } from './log/restorations.js';
export * from './log/rules-history.js';
export { SharedCommits } from './log/shared-commits.js';
export * from './log/snapshot-sweep.js';
export { isSnapshotDue } from './log/snapshots.js';
export type { StandingsScope, Standing } from './log/standings.js';
export * from './log/stored-archive.js';
export * from './log/stored-clocks.js';
export * from './log/unparsed-events.js';
export * from './log/stored-indexes.js';
export * from './log/timeline.js';
export * from './log/world-log.js';
export { openInThread } from './open-in-thread.js';
export * from './running-jobs.js';
export * from './staged-world.js';
export * from './token-row.js';
export * from './world-rows.js';
