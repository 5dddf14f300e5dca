import { setTimeout as sleep } from 'node:timers/promises';
import { DELETION_GRACE_MS, Loop } from '@leyline/platform';
import { clearRemains, Database, hasRemains, leaseRemains } from '@leyline/store';
import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';

const LOOK_EVERY_MS = 5000;
const PATIENCE_MS = 3000;
const POLL_MS = 50;

/** Frees the space of deleted worlds, a few thousand rows at a time, whichever instance deleted them. */
@Injectable()
export class DeletedWorldSweeper implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly loop = new Loop('Deleted worlds', LOOK_EVERY_MS, () => this.clearOne());
  private readonly stopping = new AbortController();

  constructor(private readonly database: Database) {}

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async onApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await this.loop.stop();
  }

  /** Begins at once, and waits as long as a small world takes. A large one is left to go on. */
  async hasten(key: number): Promise<void> {
    this.loop.wake();
    const deadline = Date.now() + PATIENCE_MS;
    while (Date.now() < deadline && (await hasRemains(this.database, key).catch(() => false)))
      await sleep(POLL_MS);
  }

  private async clearOne(): Promise<boolean> {
    const key = this.database.isDiskFull() ? undefined : await leaseRemains(this.database);
    if (key === undefined) return false;
    await sleep(DELETION_GRACE_MS);
    await clearRemains(this.database, key, this.stopping.signal);
    return true;
  }
}
