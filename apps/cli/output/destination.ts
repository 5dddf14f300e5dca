import { randomUUID } from 'node:crypto';
import { open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
// The store's index would load the database's drivers.
import { syncFolder } from '../../../libs/store/files.js';
import { Failure, invalid } from '../failure.js';
import { interruptible } from '../interruption.js';
import { safeLines } from './safe-text.js';
import type { Terminal } from './terminal.js';

export const STANDARD_STREAM = '-';

type Content = (signal?: AbortSignal) => AsyncIterable<Uint8Array>;

export interface Replacing {
  readonly force?: boolean;
}

/** Where the file will lie, behind any link. */
async function placeFor(file: string, { force }: Replacing): Promise<string> {
  const existing = await stat(file).catch(() => undefined);
  if (!existing) return file;
  if (!existing.isFile()) throw invalid(`${file} is not a file. Name one, or "-" for standard output.`);
  if (!force) throw invalid(`${file} exists. Add --force to replace it.`);
  return realpath(file);
}

/** The file appears whole or not at all, and only its owner may read it. */
async function saveWhole(file: string, content: AsyncIterable<Uint8Array>): Promise<void> {
  const draft = join(dirname(file), `.leyline-${randomUUID()}.part`);
  const handle = await open(draft, 'wx', 0o600);
  try {
    await writeFile(handle, content);
    await handle.sync();
    await handle.close();
    await rename(draft, file);
    syncFolder(dirname(file));
  } finally {
    await handle.close();
    await rm(draft, { force: true });
  }
}

/** Prints text as it arrives, with nothing in it that a terminal would obey. */
async function printSafely(content: AsyncIterable<Uint8Array>, terminal: Terminal): Promise<void> {
  const decoder = new TextDecoder();
  for await (const bytes of content) await terminal.write(safeLines(decoder.decode(bytes, { stream: true })));
}

/** Writes to a file, or for "-" to standard output. */
export async function save(
  file: string,
  content: Content,
  terminal: Terminal,
  how: Replacing,
): Promise<void> {
  if (file === STANDARD_STREAM) {
    if (process.stdout.isTTY) return printSafely(content(), terminal);
    for await (const bytes of content()) await terminal.write(bytes);
    return;
  }
  const place = await placeFor(file, how);
  try {
    await interruptible((signal) => saveWhole(place, content(signal)));
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    // The rest of the message names the draft, which is gone.
    throw new Failure('failed', `Cannot write ${file} (${error.message.replace(/,.*/s, '')}).`);
  }
}
