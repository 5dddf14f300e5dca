import { availableParallelism, cpus, totalmem } from 'node:os';
import { Argument, Command } from 'commander';
import { clearLeftovers, startPostgres } from '../services/index.js';
import { batches } from './batches.js';
import type { Bench } from './bench.js';
import { commands } from './commands.js';
import { fair, fairEmbedded } from './fair.js';
import { forecasts } from './forecasts.js';
import { idleClock } from './idle-clock.js';
import { listeners } from './listeners.js';
import { longHistory } from './long-history.js';
import { oldWorld } from './old-world.js';
import { embedded, overHttp } from './over-http.js';
import { narrowRetcon, wideRetcon } from './retcons.js';
import { seasons } from './seasons.js';
import { storedBytes } from './stored-bytes.js';
import { throughKafka } from './through-kafka.js';

const PARTS = new Map<string, (bench: Bench) => Promise<void>>([
  ['commands', commands],
  ['http', overHttp],
  ['batches', batches],
  ['bytes', storedBytes],
  ['seasons', seasons],
  ['history', longHistory],
  ['old-world', oldWorld],
  ['clock', idleClock],
  ['forecasts', forecasts],
  ['retcon', narrowRetcon],
  ['wide-retcon', wideRetcon],
  ['fair', fair],
  ['fair-embedded', fairEmbedded],
  ['kafka', throughKafka],
  ['listeners', listeners],
  ['embedded', embedded],
]);

const program = new Command('npm run bench --')
  .description(
    'Measures Leyline beside Emmett and plain pg, on a throwaway PostgreSQL, and prints a Markdown table.',
  )
  .addArgument(new Argument('[parts...]', 'by default, all').choices([...PARTS.keys()]))
  .option('--quick', 'one short run, at a tenth of each size')
  .option('--shrink <divisor>', 'divide each size by this', Number)
  .option('--once', 'one run of each, not three')
  .parse();
const {
  quick,
  once,
  shrink = quick ? 10 : 1,
} = program.opts<{ quick?: true; once?: true; shrink?: number }>();
if (!(shrink >= 1)) program.error('--shrink takes a number, 1 or more.');
const size = quick ? { runs: 1, seconds: 2, shrink } : { runs: once ? 1 : 3, seconds: 5, shrink };

try {
  const postgres = await startPostgres({
    settings: { fsync: 'on', synchronous_commit: 'on', full_page_writes: 'on' },
  });
  const memory = Math.round(totalmem() / 2 ** 30);
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model ?? 'a processor'}, ${memory} GB, Node.js ${process.version}\n`,
  );
  console.log('| Work | Leyline | Beside | Target |\n| --- | --- | --- | --- |');
  for (const [name, part] of PARTS) {
    if (program.args.length === 0 || program.args.includes(name)) await part({ postgres, ...size });
  }
  await postgres.stop();
} finally {
  await clearLeftovers();
}
