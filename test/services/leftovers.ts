import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { inRepository } from './repository.js';

type Leftover = { pid: number; signal: NodeJS.Signals } | { folder: string };

let warden: ChildProcess | undefined;
let lastId = 0;

function startWarden(): ChildProcess {
  const child = spawn(process.execPath, [inRepository('test/services/warden.js')], {
    detached: true,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  child.unref();
  return child;
}

/** Has a process ended, or a folder removed, should this process end first. Returns how to call that off. */
export function entrustToWarden(leftover: Leftover): () => void {
  const { stdin } = (warden ??= startWarden());
  const id = ++lastId;
  const tell = (entry: object): void => {
    if (stdin?.writable) stdin.write(`${JSON.stringify(entry)}\n`);
  };
  tell({ id, leftover });
  return () => tell({ id });
}

/** Ends every server and removes every folder that the launchers still hold. */
export async function clearLeftovers(): Promise<void> {
  const dismissed = warden;
  warden = undefined;
  if (!dismissed || dismissed.exitCode !== null || dismissed.signalCode !== null) return;
  dismissed.ref();
  dismissed.stdin?.end();
  await once(dismissed, 'exit');
}
