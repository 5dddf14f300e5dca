import { worldExists } from '@leyline/engine';
import { Abort, type Head, type Ruleset, type WorldSettings } from '@leyline/kernel';
import { worldView, Worlds, type WorldView } from '@leyline/platform';
import { Database, Signals, StagedWorld, type StoredSeed } from '@leyline/store';
import { Injectable, Logger } from '@nestjs/common';

/** What a copied history comes to. */
export interface Filled {
  readonly head: Head;
  readonly seeds: readonly StoredSeed[];
  readonly inherited: number;
}

const logger = new Logger('History');

/** Makes worlds from histories that exist already: all of one, or nothing. */
@Injectable()
export class NewWorlds {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly worlds: Worlds,
  ) {}

  async create(
    id: string,
    settings: WorldSettings,
    ruleset: Ruleset,
    fill: (staged: StagedWorld) => Promise<Filled>,
  ): Promise<WorldView> {
    if (await this.worlds.find(id)) throw new Abort(worldExists(id));
    const staged = await StagedWorld.begin(this.database, settings, ruleset);
    try {
      const { head, seeds, inherited } = await fill(staged);
      if (!(await staged.publish(id, head, seeds, inherited))) throw new Abort(worldExists(id));
      this.signals.send('appended', id);
      return worldView(id, settings, head);
    } catch (error) {
      await staged
        .discard()
        .catch((cause: unknown) => logger.warn(`A later copy will clear this one away: ${String(cause)}`));
      throw error;
    }
  }
}
