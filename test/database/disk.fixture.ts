import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tempFolder } from '../services/index.js';
import { inRepository } from '../services/repository.js';

export const MIB = 2 ** 20;

interface DiskState {
  /** Bytes. */
  readonly free?: number;
  /** What is free from the next sync on. */
  readonly freeAfterSync?: number;
  /** Whether the limit is one that `statfs` does not show. */
  readonly isQuota?: boolean;
  readonly failingSyncs?: number;
  /** Kills the process as soon as it has moved a new database into its place. */
  readonly cutsOnceCreated?: boolean;
}

/** A disk that can fill up, fail and lose power, for a process that is started with its `env`. */
export class Disk {
  private readonly root = tempFolder('disk').path;
  readonly files = join(this.root, 'files');
  readonly dataFolder = join(this.files, 'leyline');
  readonly env = {
    TEST_DISK: this.root,
    NODE_OPTIONS: `--import=${pathToFileURL(inRepository('test/database/disk.preload.js'))}`,
    LEYLINE_DATA_DIR: this.dataFolder,
  };
  private readonly synced = join(this.root, 'synced');

  constructor() {
    for (const folder of [this.files, this.synced]) mkdirSync(folder);
  }

  /** The process takes it up before it next touches the disk. */
  set(state: DiskState): void {
    writeFileSync(join(this.root, 'draft'), JSON.stringify(state));
    renameSync(join(this.root, 'draft'), join(this.root, 'state.json'));
  }

  /** Discards whatever was not synced. The process must be dead. */
  losePower(): void {
    const kept = join(this.root, 'kept');
    this.restore(identityOf(this.files), kept);
    for (const folder of [this.files, this.synced]) rmSync(folder, { recursive: true });
    renameSync(kept, this.files);
    mkdirSync(this.synced);
    this.settle(this.files);
  }

  private restore(identity: string, path: string): void {
    const copy = join(this.synced, identity);
    const bytes = existsSync(copy) ? readFileSync(copy) : undefined;
    if (identity.startsWith('file')) return writeFileSync(path, bytes ?? '', { mode: 0o600 });
    mkdirSync(path, { mode: 0o700 });
    for (const [name, inner] of Object.entries<string>(JSON.parse(bytes?.toString() ?? '{}')))
      this.restore(inner, join(path, name));
  }

  /** What is there after a power cut is on disk. */
  private settle(path: string): string {
    const identity = identityOf(path);
    const namesOf = () => readdirSync(path).map((name) => [name, this.settle(join(path, name))]);
    const content = identity.startsWith('file')
      ? readFileSync(path)
      : JSON.stringify(Object.fromEntries(namesOf()));
    writeFileSync(join(this.synced, identity), content);
    return identity;
  }
}

function identityOf(path: string): string {
  const stats = statSync(path, { bigint: true });
  return `${stats.isDirectory() ? 'folder' : 'file'}-${stats.ino}-${stats.birthtimeNs}`;
}
