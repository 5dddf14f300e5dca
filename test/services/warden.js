// Runs apart from the process that launches servers, and reads from it what there is to clear away.
// Its input ends however that process does, kill -9 included, which no exit handler can promise.
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 3000;

function send(pid, signal) {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

async function end({ pid, signal }) {
  send(pid, signal);
  send(pid, 'SIGCONT');
  const deadline = performance.now() + GRACE_MS;
  while (send(pid, 0)) {
    if (performance.now() > deadline) return void send(pid, 'SIGKILL');
    await sleep(20);
  }
}

const ledger = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const { id, leftover } = JSON.parse(line);
  if (leftover) ledger.set(id, leftover);
  else ledger.delete(id);
}

const leftovers = [...ledger.values()];
await Promise.all(leftovers.filter(({ pid }) => pid).map(end));
for (const { folder } of leftovers) {
  if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
