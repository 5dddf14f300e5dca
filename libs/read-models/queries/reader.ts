import { showTo, type Sight } from '@leyline/kernel';
import { awaitPosition, type Admission } from '@leyline/platform';
import { Database, Signals } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { ReadTables } from './read-tables.js';

/** Something read, and the position that it reflects. */
export interface Read<Answer> {
  readonly position: number;
  readonly answer: Answer;
}

/** What every query does: wait for the read model, and show the caller only what they may see. */
@Injectable()
export class Reader {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
  ) {}

  /** Reads, and if that proves too early, waits and reads again. A new world is waited for even if unasked. */
  async atLeast<Found extends { readonly position: number }>(
    { world }: Admission,
    minPosition: number | undefined,
    read: (tables: ReadTables) => Promise<Found>,
  ): Promise<Found> {
    const tables = new ReadTables(this.database, world);
    const wanted = Math.max(1, minPosition ?? 0);
    for (;;) {
      const found = await read(tables);
      if (found.position >= wanted) return found;
      await awaitPosition(this.signals, { signal: 'projected', world: world.id }, wanted, () =>
        tables.position(),
      );
    }
  }

  /** For an answer that is not from the read tables, and so waits for them only if asked to. */
  async reach(admission: Admission, minPosition: number | undefined): Promise<void> {
    if (minPosition)
      await this.atLeast(admission, minPosition, async (tables) => ({ position: await tables.position() }));
  }

  show<Shown>({ world, caller }: Admission, show: (sight: Sight) => Shown): Promise<Shown> {
    return showTo(
      world.setup.ruleset,
      caller,
      (streams) => new ReadTables(this.database, world).hiddenAmong(streams),
      show,
    );
  }
}
