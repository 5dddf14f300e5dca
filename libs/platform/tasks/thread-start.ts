// The entry of a worker thread. Loading the rest takes a second of a core, which commands should not have to share.
import { getPriority, setPriority } from 'node:os';

/** On a core that both want, the thread gets a tenth of the time. */
const NICENESS = 10;
const NICEST = 19;

// Anywhere else, this would set the priority of the whole process.
if (process.platform === 'linux') setPriority(Math.min(NICEST, getPriority() + NICENESS));
await import('./thread-main.js');
