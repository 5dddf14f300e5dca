import { AnsweredRecords1798200000030 } from './answered-records.js';
import { BackgroundJobs1798200000070 } from './background-jobs.js';
import { Clocks1798200000081 } from './clocks.js';
import { Editions1798200000060 } from './editions.js';
import { Epochs1798200000010 } from './epochs.js';
import { EventLog1798200000000 } from './event-log.js';
import { Housekeeping1798200000110 } from './housekeeping.js';
import { Journal1798200000050 } from './journal.js';
import { JournalOfFirstRelease1798200000150 } from './journal-of-first-release.js';
import { KeyedReplies1798200000020 } from './keyed-replies.js';
import { ReadModels1798200000001 } from './read-models.js';
import { RulesetOutages1798200000130 } from './ruleset-outages.js';
import { StreamSnapshots1798200000100 } from './stream-snapshots.js';
import { Webhooks1798200000140 } from './webhooks.js';

/** TypeORM's default, `migrations`, may belong to another app. */
export const MIGRATIONS_TABLE = 'leyline_migrations';

/**
 * They lock tables that the last release is using, so they must be quick however much is stored: an index of a table
 * that grows with play belongs in `large-indexes.ts`.
 */
export const SCHEMA_CHANGES = [
  EventLog1798200000000,
  ReadModels1798200000001,
  Epochs1798200000010,
  KeyedReplies1798200000020,
  AnsweredRecords1798200000030,
  Journal1798200000050,
  Editions1798200000060,
  BackgroundJobs1798200000070,
  Clocks1798200000081,
  StreamSnapshots1798200000100,
  Housekeeping1798200000110,
  RulesetOutages1798200000130,
  Webhooks1798200000140,
];

/** They change rows and lock no table, so they may take long. They run once the indexes are there. */
export const BACKFILLS = [JournalOfFirstRelease1798200000150];

/** A migration that has been released never changes. TypeORM orders them by the timestamp in each name. */
export const MIGRATIONS = [...SCHEMA_CHANGES, ...BACKFILLS];
