import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

function parentOnLinux(pid: number): number | undefined {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    return Number(/^PPid:\s*(\d+)/m.exec(status)?.[1]);
  } catch {
    return undefined;
  }
}

function childrenOf(parent: number): number[] {
  // Slim Linux images have no ps, and macOS has no /proc.
  if (process.platform === 'linux') {
    return readdirSync('/proc')
      .map(Number)
      .filter((pid) => pid > 0 && parentOnLinux(pid) === parent);
  }
  const table = execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' });
  return [...table.matchAll(/(\d+) +(\d+)/g)]
    .filter(([, , ppid]) => Number(ppid) === parent)
    .map(([, pid]) => Number(pid));
}

/** Sends SIGKILL to a process and its children. A process group would miss PostgreSQL's, which leave it. */
export function killWithChildren(parent: number): void {
  // Stopped first, it can neither start another child nor react to the death of one.
  signalIfAlive(parent, 'SIGSTOP');
  for (const pid of [...childrenOf(parent), parent]) signalIfAlive(pid, 'SIGKILL');
}

function signalIfAlive(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself.
  }
}
