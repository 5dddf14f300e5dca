import { open, readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { Header, type HeaderData } from 'tar';

/** The last entry of a backup, so that one which was cut short has none. */
export const MANIFEST = 'leyline-backup.json';
export const BACKUP_FORMAT = 1;

const BLOCK = 512;
const CHUNK = 2 ** 20;

type Bytes = AsyncIterable<Buffer>;

function header(data: HeaderData): Buffer {
  const block = Buffer.alloc(BLOCK);
  new Header({ mtime: new Date(), mode: data.type === 'Directory' ? 0o700 : 0o600, ...data }).encode(block);
  return block;
}

const padding = (size: number) => Buffer.alloc(-size & (BLOCK - 1));

function unlessRemoved(error: unknown): undefined {
  if (error instanceof Error && 'code' in error && error.code === 'ENOENT') return undefined;
  throw error;
}

/** A file that shrinks, grows or goes while it is read is no fault: the write-ahead log says so too. */
async function* file(folder: string, path: string): Bytes {
  const handle = await open(join(folder, path)).catch(unlessRemoved);
  if (!handle) return;
  try {
    const { size } = await handle.stat();
    yield header({ path, type: 'File', size });
    for (let done = 0; done < size; done += CHUNK) {
      const chunk = Buffer.alloc(Math.min(CHUNK, size - done));
      for (let filled = 0, read = 1; read > 0 && filled < chunk.length; filled += read)
        ({ bytesRead: read } = await handle.read(chunk, filled, chunk.length - filled, done + filled));
      yield chunk;
    }
    yield padding(size);
  } finally {
    await handle.close();
  }
}

/** The tar entries of a folder within `folder`, and of all that it holds and that is `wanted`. */
export async function* tree(folder: string, path: string, wanted: (path: string) => boolean): Bytes {
  const entries = await readdir(join(folder, path), { withFileTypes: true }).catch(unlessRemoved);
  if (!entries) return;
  yield header({ path: `${path}/`, type: 'Directory', size: 0 });
  for (const entry of entries) {
    const inner = posix.join(path, entry.name);
    if (wanted(inner)) yield* entry.isDirectory() ? tree(folder, inner, wanted) : file(folder, inner);
  }
}

/** A gzipped tar file of the entries. It fails if they do. */
export function archive(entries: Bytes): Readable {
  async function* whole(): Bytes {
    yield* entries;
    const manifest = Buffer.from(JSON.stringify({ format: BACKUP_FORMAT, madeAt: new Date() }));
    yield header({ path: MANIFEST, type: 'File', size: manifest.length });
    yield Buffer.concat([manifest, padding(manifest.length), Buffer.alloc(2 * BLOCK)]);
  }
  return pipeline(Readable.from(whole(), { objectMode: false }), createGzip({ level: 1 }), () => undefined);
}
