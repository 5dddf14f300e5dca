export interface LargeIndex {
  readonly table: 'events' | 'receipts' | 'jobs';
  readonly on: string;
  readonly where?: string;
  readonly isUnique?: true;
}

const IS_TICK = `type = 'TimeAdvanced' AND data ->> 'keptUntil' IS NOT NULL`;

/**
 * The indexes that were added to tables which grow with play, by name. They are built beside the running release, outside
 * any migration's transaction. One that has been released never changes: give another a new name, and retire it.
 * As in `event-log.ts`, each index of a table starts in a way of its own, or has a condition that no other query implies.
 */
export const LARGE_INDEXES: Readonly<Record<string, LargeIndex>> = {
  events_correcting: {
    table: 'events',
    on: '(world::numeric), position',
    where: `type IN ('CommandUndone', 'PastCorrected')`,
  },
  events_restoring: {
    table: 'events',
    on: '(world::numeric), stream, position',
    where: `type = 'StateRestored'`,
  },
  events_shutting: {
    table: 'events',
    on: '(world + 0), stream',
    where: `type = 'StateRestored' AND (data ->> 'toVersion' = '0' OR data ->> 'secretFrom' IS NOT NULL)`,
  },
  events_setting_clock: {
    table: 'events',
    on: '(world::float8), position',
    where: `type IN ('ClockSet', 'WorldForked')`,
  },
  events_past_ticks: { table: 'events', on: '(world::float8), position', where: `NOT (${IS_TICK})` },
  events_of_world: { table: 'events', on: `(-world), (${IS_TICK}), position`, where: `stream = 'world'` },

  receipts_by_key_first: {
    table: 'receipts',
    on: 'world, key, caller',
    where: 'key IS NOT NULL',
    isUnique: true,
  },
  receipts_by_position: { table: 'receipts', on: '(world::bigint), position' },
  receipts_past_ticks: {
    table: 'receipts',
    on: '(world::float8), position',
    where: `NOT (name = 'AdvanceTime' AND body ->> 'keeps' IS NOT NULL)`,
  },
  receipts_untraced: { table: 'receipts', on: '(world::numeric), position', where: 'NOT traced' },
  // How an erasure finds the commands that no reading leads to.
  receipts_untraced_by_character: {
    table: 'receipts',
    on: `(body ->> 'character'), (-world)`,
    where: `NOT traced AND body ->> 'character' IS NOT NULL`,
  },
  receipts_of_rosters: { table: 'receipts', on: '(-world), position', where: `name = 'ImportRoster'` },

  jobs_by_world: { table: 'jobs', on: '(world::bigint), id' },
};

/** Dropped once the others are there. */
export const RETIRED_INDEXES: Readonly<Record<string, LargeIndex['table']>> = { receipts_by_key: 'receipts' };
