import { fstatSync, fsyncSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import type { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { syncFolder } from '../../files.js';
import { isOutOfSpace, type Reserve } from '../reserve.js';

export type EmscriptenOptions = Parameters<NodeFS['init']>[1];

interface Stream {
  readonly node: object;
  /** Node's descriptor. */
  readonly nfd: number;
}

/** Emscripten's bridge to Node's files, as it is in the pinned version of PGlite. */
interface Bridge {
  /** Runs each call to Node, and turns its error into one for C. */
  tryFSOperation: <T>(operation: () => T) => T;
  realPath(node: object): string;
  stream_ops: {
    fsync?: (stream: Stream) => number;
    write: (stream: Stream, bytes: Int8Array, offset: number, length: number, position: number) => number;
  };
}

/** Emscripten looks an error up by its name, and one that it does not find reaches C as a success. */
function withKnownErrors<T>(operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (!(error instanceof Error && 'errno' in error && 'code' in error)) throw error;
    if (isOutOfSpace(error)) error.code = 'ENOSPC';
    else if (!(String(error.code) in constants.errno)) error.code = 'EIO';
    throw error;
  }
}

/** PGlite's own file system takes every fsync for done. This one does them, and has a reserve for a full disk. */
export class DurableFileSystem extends NodeFS {
  syncs = 0;

  constructor(
    path: string,
    private readonly reserve: Reserve,
  ) {
    super(path);
  }

  override async init(pglite: PGlite, options: EmscriptenOptions): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(pglite, options);
    const extend = ({ NODEFS }: { NODEFS: Bridge }) => this.extend(NODEFS);
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), extend] } };
  }

  private extend(bridge: Bridge): void {
    const forC = bridge.tryFSOperation;
    const attempt = <T>(operation: () => T) => forC(() => withKnownErrors(operation));
    bridge.tryFSOperation = (operation) => attempt(() => this.reserve.drawOnFor(operation));

    // A disk that fills up cuts a write short before it fails one, and PostgreSQL would give up at that.
    bridge.stream_ops.write = ({ nfd }, bytes, offset, length, position) => {
      for (let done = 0; done < length;) {
        done += bridge.tryFSOperation(() =>
          writeSync(nfd, bytes, offset + done, length - done, position + done),
        );
      }
      return length;
    };

    // Never tried again: the kernel may drop what it could not write, and report the next sync as a success.
    bridge.stream_ops.fsync = ({ node, nfd }) => {
      attempt(() => (fstatSync(nfd).isDirectory() ? syncFolder(bridge.realPath(node)) : fsyncSync(nfd)));
      this.syncs++;
      return 0;
    };
  }
}
