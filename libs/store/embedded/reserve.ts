import { randomBytes } from 'node:crypto';
import { appendFileSync, statfsSync, statSync, truncateSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';

export const MIB = 2 ** 20;
const WAL_SEGMENT = 16 * MIB;
const SIZE = 2 * WAL_SEGMENT;
/** Zeros would take no space on a file system that compresses. */
const FILLING = randomBytes(MIB / 4);

export class NoRoomToStart extends Error {
  constructor(folder: string, cause?: unknown) {
    super(`The disk that holds ${folder} is full. Free 100 MB, and start again.`, { cause });
  }
}

/** Node has no name for an exhausted quota, so this goes by number. */
export function isOutOfSpace(error: unknown): boolean {
  if (!(error instanceof Error && 'errno' in error)) return false;
  return Reflect.get(error, 'code') === 'ENOSPC' || error.errno === -constants.errno.EDQUOT;
}

/**
 * Disk space that is held back in a file. PostgreSQL crashes if it cannot extend its write-ahead log, and
 * it writes even to read, start and stop. So on a full disk those writes are given this space.
 */
export class Reserve {
  /** Whether space has been short at any time. */
  wasShort = false;
  private readonly file: string;
  private held: number;

  constructor(private readonly folder: string) {
    this.file = join(folder, 'reserve');
    this.held = statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** There is room when the reserve is whole, and a segment of the log fits beside it. */
  get isShort(): boolean {
    return this.held < SIZE || !this.wouldHaveRoomAfter(0);
  }

  /** Takes back what it can first. Only the database's thread may. */
  hasRoom(): boolean {
    if (this.held < SIZE) this.refill();
    const { isShort } = this;
    this.wasShort ||= isShort;
    return !isShort;
  }

  /** Whether it holds more than the one segment of the log that reading may need. */
  get canSpare(): boolean {
    return this.held > WAL_SEGMENT;
  }

  wouldHaveRoomAfter(bytes: number): boolean {
    const { blocks, bavail, bsize } = statfsSync(this.folder);
    // A file system that does not know its size gives zeros.
    return blocks === 0 || bavail * bsize - bytes - Math.max(0, SIZE - this.held) >= WAL_SEGMENT;
  }

  /** Frees only as much as the write needs, so that whatever filled the disk does not get the rest. */
  drawOnFor<T>(write: () => T): T {
    for (;;) {
      try {
        return write();
      } catch (error) {
        if (!isOutOfSpace(error)) throw error;
        this.wasShort = true;
        if (this.held === 0) throw error;
        this.held = Math.max(0, this.held - MIB);
        truncateSync(this.file, this.held);
      }
    }
  }

  private refill(): void {
    try {
      for (; this.held < SIZE; this.held += FILLING.length) appendFileSync(this.file, FILLING);
    } catch (error) {
      if (!isOutOfSpace(error)) throw error;
      this.held = statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
    }
  }
}
