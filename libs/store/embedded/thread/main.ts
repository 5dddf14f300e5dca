import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import type { Instruction } from '../messages.js';
import { isOutOfSpace, NoRoomToStart, Reserve } from '../reserve.js';
import { prepareDatabase } from './data-folder.js';
import { PostgresInstance } from './instance.js';
import { SharedSession } from './shared-session.js';
import { Supervisor } from './supervisor.js';

/** Undefined if it had to make the database. */
async function supervise(folder: string): Promise<Supervisor | undefined> {
  const reserve = new Reserve(folder);
  try {
    const { path, isNew } = await prepareDatabase(folder, reserve);
    const start = () => PostgresInstance.start(path, reserve);
    return isNew ? undefined : new Supervisor(await start(), start);
  } catch (error) {
    throw reserve.wasShort || isOutOfSpace(error) ? new NoRoomToStart(folder, error) : error;
  }
}

function serve(supervisor: Supervisor): void {
  const session = new SharedSession(supervisor);
  parentPort?.on('message', (instruction: Instruction) => {
    if (instruction.kind === 'close') void supervisor.close().then(() => parentPort?.postMessage('closed'));
    else
      instruction.listener.on('message', (port: MessagePort) =>
        session.accept(port, instruction.isBackground),
      );
  });
}

const supervisor = await supervise(String(workerData));
if (supervisor) serve(supervisor);
parentPort?.postMessage(supervisor ? 'ready' : 'created');
