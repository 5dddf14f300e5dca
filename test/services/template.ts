import { chownSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Owner {
  uid: number;
  gid: number;
}

/** A folder that is slow to fill. The first is filled in earnest, and later ones from this process's memory. */
export class Template {
  /** By path, each after its folder. A folder has no bytes. */
  private entries: Promise<[path: string, bytes?: Buffer][]> | undefined;

  constructor(private readonly make: (folder: string, owner?: Owner) => Promise<unknown>) {}

  async fill(folder: string, owner?: Owner): Promise<void> {
    if (!this.entries) {
      this.entries = this.make(folder, owner).then(() => entriesOf(folder));
      await this.entries;
      return;
    }
    for (const [name, bytes] of await this.entries) {
      const path = join(folder, name);
      if (bytes) writeFileSync(path, bytes, { mode: 0o600 });
      else mkdirSync(path, { mode: 0o700 });
      if (owner) chownSync(path, owner.uid, owner.gid);
    }
  }
}

function entriesOf(folder: string): [path: string, bytes?: Buffer][] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => {
      const path = join(folder, name);
      return statSync(path).isDirectory() ? [name] : [name, readFileSync(path)];
    });
}
