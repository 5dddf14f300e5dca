import { sendCompound, tryCompound } from '@leyline/engine';
import { accepted, asStream, tasksIn, type TaskContext } from '@leyline/platform';
import { readCsv } from './csv/read-csv.js';
import { rosterLines } from './csv/write-csv.js';
import { readFoundry } from './foundry/read-foundry.js';
import { ImportRoster } from './import/import-roster.js';

export type RosterFile = { readonly csv: Uint8Array } | { readonly foundry: unknown };

interface ImportRequest {
  readonly file: RosterFile;
  readonly commandId: string;
  readonly key: string | null;
}

async function importOf(
  { world: { setup, rules, log } }: TaskContext,
  file: RosterFile,
): Promise<ImportRoster> {
  const roster =
    'csv' in file
      ? readCsv(Buffer.from(file.csv), setup.ruleset)
      : readFoundry(file.foundry, await rules.at((await log.head()).position));
  return new ImportRoster(accepted(roster));
}

const task = tasksIn('libs/roster/tasks.js');

export const readRoster = task(
  'roster',
  asStream<object>(async ({ world }) => {
    const { position } = await world.log.head();
    return { position, body: rosterLines(world, position) };
  }),
);

export const tryRoster = task(
  'roster-dry-run',
  async (context, file: RosterFile) => tryCompound(context, await importOf(context, file)),
  { holds: 'everything' },
);

export const importRoster = task(
  'roster-import',
  async (context, { file, ...ids }: ImportRequest) =>
    sendCompound(context, await importOf(context, file), ids),
  { holds: 'everything' },
);
