import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { Failure, invalid, messageOf } from '../failure.js';
import { STANDARD_STREAM } from '../output/destination.js';

/** The server takes no more in one body, imports aside. */
const LARGEST_BODY = 2 ** 20;

export interface Source {
  readonly chunks: AsyncIterable<Buffer>;
  /** In bytes, or 0 if that is not known. */
  readonly size: number;
}

/** A file, or for "-" standard input. One that cannot be read fails here, before anything is sent. */
export async function openSource(file: string): Promise<Source & { chunks: Readable }> {
  if (file === STANDARD_STREAM) return { chunks: process.stdin, size: 0 };
  const unreadable = (why: string) => new Failure('failed', `Cannot read ${file} (${why}).`);
  const handle = await open(file).catch((error: unknown) => {
    throw unreadable(messageOf(error).replace(/,.*/s, ''));
  });
  const stats = await handle.stat();
  if (!stats.isDirectory()) return { chunks: handle.createReadStream(), size: stats.size };
  await handle.close();
  throw unreadable('it is a folder');
}

export async function readSmall(file: string): Promise<Buffer<ArrayBuffer>> {
  const { chunks }: Source = await openSource(file);
  const read: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    read.push(chunk);
    if ((bytes += chunk.length) > LARGEST_BODY)
      throw invalid(`${file} is larger than 1 MiB. Send it in parts.`);
  }
  return Buffer.concat(read);
}
