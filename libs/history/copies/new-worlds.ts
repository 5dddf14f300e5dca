import { worldExists } from '@leyline/engine';
import { Abort, type Refusal } from '@leyline/kernel';
import {
  accepted,
  KeyedReplies,
  Rulesets,
  worldView,
  type KeyedRequest,
  type KnownWorld,
  type WorldView,
} from '@leyline/platform';
import { Database, findWorld, Signals, StagedWorld } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { discardingOnFailure, type Unpublished } from './staging.js';

/** Makes worlds from histories that exist already: all of one, or nothing. */
@Injectable()
export class NewWorlds {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly rulesets: Rulesets,
    private readonly replies: KeyedReplies,
  ) {}

  create(
    id: string,
    keyed: KeyedRequest | undefined,
    copy: () => Promise<Unpublished | Refusal>,
    parent?: KnownWorld,
  ): Promise<WorldView> {
    return this.replies.once<WorldView>(keyed, async (keep) => {
      if (await findWorld(this.database, id)) throw new Abort(worldExists(id));
      const { key, settings, head, seeds, inherited } = accepted(await copy());
      const ruleset = this.rulesets.get(settings.ruleset);
      if (!ruleset) throw new Error(`Only a worker thread has the ruleset "${settings.ruleset}".`);
      const staged = new StagedWorld(this.database, key, ruleset);
      const view = await discardingOnFailure(staged, async () => {
        const published = await staged.publish(id, head, seeds, inherited, async (sql, incarnation) => {
          // If it has been deleted meanwhile, the copy may lack rows.
          await parent?.log.within(sql).retain();
          const view = worldView({ id, incarnation }, settings, head);
          await keep(sql, view);
          return view;
        });
        return accepted(published ?? worldExists(id));
      });
      this.signals.send('appended', id);
      return view;
    });
  }
}
