import DataLoader from 'dataloader';
import { DatabaseUnavailable, type Sql } from '../database/sql.js';
import { append, appendTogether } from './append.js';
import type { Append } from './commit-rows.js';
import type { Commit } from './records.js';

/** Together they fit in a statement. */
const [MOST_WORLDS, MOST_ROWS_A_WORLD] = [64, 64];

/** One that is large, or that may wait for a lock, would hold up the others. */
function canShare(commit: Commit): boolean {
  const { events, journal, timers, tagsAdded, tagsRemoved, snapshots, jobs, seeds } = commit;
  const rows = [events, timers, tagsAdded, snapshots, jobs, seeds, ...Object.values(journal ?? {})];
  return (
    (commit.deadline ?? commit.name ?? commit.erasure) === undefined &&
    !tagsRemoved?.length &&
    rows.every((each) => (each?.length ?? 0) <= MOST_ROWS_A_WORLD)
  );
}

/** Gives the small commits that different worlds make in one turn of the event loop one statement, and so one flush. */
export class SharedCommits {
  private lastWorld: number | undefined;
  private readonly gathered = new DataLoader((appends: readonly Append[]) => this.write(appends), {
    cache: false,
    maxBatchSize: MOST_WORLDS,
    batchScheduleFn: (dispatch) => setImmediate(dispatch),
  });

  constructor(private readonly sql: Sql) {}

  /** As `append`. A world that the shared statement left out, being locked or at fault, then has its own. */
  async append(world: number, commit: Commit): Promise<boolean> {
    const hasCompany = world !== this.lastWorld;
    this.lastWorld = world;
    const isWritten = hasCompany && canShare(commit) && (await this.gathered.load({ world, commit }));
    return isWritten || append(this.sql, world, commit);
  }

  private async write(all: readonly Append[]): Promise<boolean[]> {
    // Two writers of one world may expect the same head.
    const byWorld = new Map(all.map((each) => [each.world, each]));
    if (byWorld.size === 1) return all.map(() => false);
    const moved = await appendTogether(this.sql, [...byWorld.values()]).catch((error: unknown) => {
      // Any other error means that nothing was written.
      if (error instanceof DatabaseUnavailable) throw error;
      return new Set<number>();
    });
    return all.map((each) => moved.has(each.world) && byWorld.get(each.world) === each);
  }
}
