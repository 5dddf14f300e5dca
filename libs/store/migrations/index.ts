import { AnsweredRecords1798200000030 } from './answered-records.js';
import { BackgroundJobs1798200000070 } from './background-jobs.js';
import { Clocks1798200000081 } from './clocks.js';
import { Editions1798200000060 } from './editions.js';
import { Epochs1798200000010 } from './epochs.js';
import { Erasures1798200000120 } from './erasures.js';
import { EventLog1798200000000 } from './event-log.js';
import { Housekeeping1798200000110 } from './housekeeping.js';
import { Journal1798200000050 } from './journal.js';
import { KeyedReplies1798200000020 } from './keyed-replies.js';
import { ReadModels1798200000001 } from './read-models.js';
import { Restorations1798200000040 } from './restorations.js';
import { RulesetOutages1798200000130 } from './ruleset-outages.js';
import { StreamSnapshots1798200000100 } from './stream-snapshots.js';
import { Ticks1798200000080 } from './ticks.js';
import { Webhooks1798200000140 } from './webhooks.js';

/** TypeORM's default, `migrations`, may belong to another app. */
export const MIGRATIONS_TABLE = 'leyline_migrations';

/** A migration that has been released never changes. TypeORM orders them by the timestamp in each name. */
export const MIGRATIONS = [
  EventLog1798200000000,
  ReadModels1798200000001,
  Epochs1798200000010,
  KeyedReplies1798200000020,
  AnsweredRecords1798200000030,
  Restorations1798200000040,
  Journal1798200000050,
  Editions1798200000060,
  BackgroundJobs1798200000070,
  Ticks1798200000080,
  Clocks1798200000081,
  StreamSnapshots1798200000100,
  Housekeeping1798200000110,
  Erasures1798200000120,
  RulesetOutages1798200000130,
  Webhooks1798200000140,
];
