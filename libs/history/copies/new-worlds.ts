import { worldExists } from '@leyline/engine';
import { Abort, WorldSetup, type Head, type Ruleset, type WorldSettings } from '@leyline/kernel';
import {
  KeyedReplies,
  worldView,
  type KeepReply,
  type KeyedRequest,
  type WorldView,
} from '@leyline/platform';
import { Database, findWorld, RulesHistory, Signals, StagedWorld, type StoredSeed } from '@leyline/store';
import { Injectable, Logger } from '@nestjs/common';

/** What a copied history comes to. */
export interface Filled {
  readonly head: Head;
  readonly seeds: readonly StoredSeed[];
  readonly inherited: number;
}

interface Copy {
  readonly id: string;
  readonly settings: WorldSettings;
  readonly ruleset: Ruleset;
  readonly keyed: KeyedRequest | undefined;
}

type Fill = (staged: StagedWorld) => Promise<Filled>;

const logger = new Logger('History');

/** Makes worlds from histories that exist already: all of one, or nothing. */
@Injectable()
export class NewWorlds {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly replies: KeyedReplies,
  ) {}

  create(copy: Copy, fill: Fill): Promise<WorldView> {
    return this.replies.once<WorldView>(copy.keyed, (keep) => this.make(copy, fill, keep));
  }

  private async make(
    { id, settings, ruleset }: Copy,
    fill: Fill,
    keep: KeepReply<WorldView>,
  ): Promise<WorldView> {
    if (await findWorld(this.database, id)) throw new Abort(worldExists(id));
    const staged = await StagedWorld.begin(this.database, settings, ruleset);
    try {
      const { head, seeds, inherited } = await fill(staged);
      const rules = await new RulesHistory(new WorldSetup(ruleset, settings), staged.log).at(head.position);
      const view = worldView(id, rules.settings, head);
      if (!(await staged.publish(id, head, seeds, inherited, (sql) => keep(sql, view))))
        throw new Abort(worldExists(id));
      this.signals.send('appended', id);
      return view;
    } catch (error) {
      await staged
        .discard()
        .catch((cause: unknown) => logger.warn(`A later copy will clear this one away: ${String(cause)}`));
      throw error;
    }
  }
}
