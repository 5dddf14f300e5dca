import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import type { Command } from 'commander';
import { dataFolderOf, variable } from '../connection.js';
import type { Context } from '../context.js';
import { Failure, invalid, messageOf } from '../failure.js';
import { examples } from '../input/arguments.js';
import { openSource } from '../input/source.js';
import { counted } from '../kernel.js';
import { save, STANDARD_STREAM, type Replacing } from '../output/destination.js';

/** Other commands do without the database's drivers. */
const loadStore = () => import('@leyline/store');

/** A proxy can cut a stream short without a sign, but gzip ends with a checksum. */
async function* checked(archive: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  const check = createGunzip().resume();
  const ending = finished(check);
  ending.catch(() => undefined);
  try {
    for await (const bytes of archive) {
      if (!check.write(bytes)) await Promise.race([once(check, 'drain'), ending]);
      yield bytes;
    }
    check.end();
    await ending;
  } catch (error) {
    throw new Failure('unavailable', `The backup broke off (${messageOf(error)}). Try again.`);
  }
}

/** The data folder's own files, if no other server is named and none is using them. */
async function ofStoppedServer(context: Context): Promise<AsyncIterable<Uint8Array> | undefined> {
  const options = context.options();
  if ((options.url ?? variable('LEYLINE_URL') ?? variable('DATABASE_URL')) !== undefined) return undefined;
  const { backUpStopped, FolderInUse, holdsDatabase } = await loadStore();
  const folder = dataFolderOf(options);
  try {
    return holdsDatabase(folder) ? backUpStopped(folder) : undefined;
  } catch (error) {
    if (error instanceof FolderInUse) return undefined;
    throw error;
  }
}

export function addBackups(program: Command, context: Context): void {
  const { terminal } = context;

  program
    .command('backup')
    .summary('save the whole embedded database, while it serves or not (operator)')
    .description('Saves the embedded database, with every world’s secrets. Play goes on meanwhile.')
    .argument('[file]', 'by default, leyline-<time>.tar.gz; - for standard output')
    .option('--force', 'replace the file if it exists')
    .addHelpText('after', examples('backup', 'backup /backups/nightly.tar.gz --force'))
    .action(async (named: string | undefined, options: Replacing) => {
      const file = named ?? `leyline-${new Date().toISOString().slice(0, 19).replaceAll(':', '')}.tar.gz`;
      if (file === STANDARD_STREAM && process.stdout.isTTY)
        throw invalid('A backup is not text. Name a file, or redirect the output.');
      async function* content(signal?: AbortSignal) {
        yield* checked((await ofStoppedServer(context)) ?? (await context.leyline.backUp({ signal })));
      }
      await save(file, content, terminal, options);
      if (file !== STANDARD_STREAM) await terminal.show({ file }, () => [`Backed up to ${file}.`]);
    });

  program
    .command('restore')
    .summary('put a backup into the data folder of a stopped server')
    .description(
      'Opens a backup, and then puts it into the data folder. If it does not open, nothing is changed.',
    )
    .argument('<file>', 'from "leyline backup"')
    .option('--force', 'take the place of the database that is there, which is kept beside it')
    .addHelpText(
      'after',
      examples('restore nightly.tar.gz --force', '--data-dir trial restore nightly.tar.gz'),
    )
    .action(async (file: string, { force }: Replacing) => {
      if (file === STANDARD_STREAM) throw invalid('Name the backup’s file.');
      if (variable('DATABASE_URL') !== undefined)
        throw invalid(
          'DATABASE_URL is set, and this restores the embedded database. Unset it, or use pg_restore.',
        );
      (await openSource(file)).chunks.destroy();
      const { FolderInUse, NewerDatabase, NotRestored, restoreEmbedded } = await loadStore();
      const folder = dataFolderOf(context.options());
      const restored = await restoreEmbedded(file, folder, { replace: force }).catch((error: unknown) => {
        if (error instanceof NotRestored) throw invalid(error.message);
        const isRefused = error instanceof FolderInUse || error instanceof NewerDatabase;
        throw isRefused ? new Failure('refused', error.message) : error;
      });
      const { worlds, madeAt, replaced } = restored;
      await terminal.show({ folder, ...restored }, () => [
        `Restored ${counted(worlds, 'world')} as of ${madeAt} into ${folder}.`,
        ...(replaced === undefined
          ? []
          : [`The database that was there is now ${replaced}. Delete it when you are sure.`]),
      ]);
    });
}
