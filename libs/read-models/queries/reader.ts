import { showTo, type Sight } from '@leyline/kernel';
import { awaitPosition, Tasks, type Admission } from '@leyline/platform';
import { Database, Signals } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { ReadTables } from './read-tables.js';
import { ReplayedViews } from './replayed-views.js';
import type { Views } from './views.js';

/** Something read, and the position that it reflects. */
export interface Read<Answer> {
  readonly position: number;
  readonly answer: Answer;
}

export interface ReadRequest {
  readonly minPosition: number | undefined;
  /** Says that the caller has left. */
  readonly signal?: AbortSignal;
}

type Show = <Shown>(show: (sight: Sight) => Shown) => Promise<Shown>;

/** What every query does: wait for the read model, and show the caller only what they may see. */
@Injectable()
export class Reader {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly tasks: Tasks,
  ) {}

  /** Reads, and if that proves too early, waits and reads again. A new world is waited for even if unasked. */
  async atLeast<Found extends { readonly position: number }>(
    admission: Admission,
    { minPosition, signal }: ReadRequest,
    read: (views: Views) => Promise<Found>,
  ): Promise<Found & { readonly show: Show }> {
    const { world, caller } = admission;
    const tables = new ReadTables(this.database, world);
    const wanted = Math.max(1, minPosition ?? 0);
    let views: Views = tables;
    // The read model can be replaced between two statements of one read, and what it then lacks would pass for hidden.
    const hiddenAmong = async (streams: readonly string[]) => {
      const hidden = await views.hiddenAmong(streams);
      const isReplaced = hidden.size > 0 && views === tables && (await tables.position()) === 0;
      return isReplaced ? (await current()).hiddenAmong(streams) : hidden;
    };
    const current = async () =>
      (await tables.areOfAnotherVersion())
        ? new ReplayedViews(admission, (await world.log.head()).position, this.tasks, signal)
        : tables;

    for (;;) {
      const found = await read(views);
      if (found.position >= wanted)
        return { ...found, show: (show) => showTo(world.setup.ruleset, caller, hiddenAmong, show) };
      await awaitPosition(this.signals, { signal: 'projected', world: world.id }, wanted, async () => {
        const position = await (views = tables).position();
        return position > 0 ? position : (views = await current()).position();
      });
    }
  }

  /** For an answer that is not from the read tables, and so waits for them only if asked to. */
  async reach(admission: Admission, minPosition: number | undefined): Promise<void> {
    if (minPosition)
      await this.atLeast(admission, { minPosition }, async (views) => ({ position: await views.position() }));
  }
}
