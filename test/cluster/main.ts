import { readConfig } from '@leyline/platform';
import { clearLeftovers } from '../services/index.js';
import { startCluster } from './cluster.js';
import { Supervisor } from './supervisor.js';

const supervisor = new Supervisor();

const signalled = new Promise<void>((resolve) => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  // npm hands a SIGTERM to the shell in between, and Debian's dies of it without passing it on.
  const { ppid } = process;
  if (process.env.npm_lifecycle_event === 'cluster')
    setInterval(() => process.ppid === ppid || resolve(), 250);
});
// With nobody left to read the output, the processes must still be looked after, and stopped.
process.stdout.on('error', () => undefined);

async function run(): Promise<void> {
  console.log(await startCluster(readConfig(process.env), supervisor));
  await signalled;
}

let exitCode = 0;
try {
  await Promise.race([signalled, run()]);
} catch (error) {
  console.error(`The cluster cannot start. ${error instanceof Error ? error.message : String(error)}`);
  exitCode = 1;
}
await supervisor.stop();
// A server that was still starting has not reached the supervisor.
await clearLeftovers();
process.exit(exitCode);
