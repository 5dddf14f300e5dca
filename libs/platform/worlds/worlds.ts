import { ID_PATTERN, WorldSetup, type Ruleset } from '@leyline/kernel';
import {
  Database,
  findHandles,
  findWorld,
  RulesHistory,
  WorldGone,
  WorldLog,
  type Sql,
  type WorldHandle,
  type WorldRow,
} from '@leyline/store';
import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import { RulesetMissing } from '../rulesets/missing.js';
import { Rulesets } from '../rulesets/rulesets.js';

export interface KnownWorld {
  readonly id: string;
  readonly key: number;
  /** The events up to this position were copied by a fork or an import. */
  readonly inherited: number;
  /** 0, unless it has the id of a deleted world: then the epoch in which it began. */
  readonly incarnation: number;
  readonly setup: WorldSetup<Ruleset>;
  /** Its options and tables can be amended, so they are asked for by the moment. */
  readonly rules: RulesHistory;
  readonly log: WorldLog;
}

/**
 * Finds worlds by id. A world can be renamed or deleted by any instance, and its id pass to another, so the database is
 * asked each time which world that is. What the world was created with never changes, and is kept.
 */
@Injectable()
export class Worlds {
  private readonly known = new LRUCache<string, { world: KnownWorld; name: string | null }>({ max: 10_000 });
  /** Requests that arrive together share a query. */
  private readonly handles = new DataLoader((ids: readonly string[]) => this.lookUp(ids), {
    cache: false,
    batchScheduleFn: (dispatch) => setImmediate(dispatch),
  });

  constructor(
    private readonly database: Database,
    private readonly rulesets: Rulesets,
  ) {}

  async find(id: string): Promise<KnownWorld | undefined> {
    const handle = ID_PATTERN.test(id) ? await this.handles.load(id) : undefined;
    return handle && this.open(handle);
  }

  /** Throws `WorldGone` if there is none, or if it is a later world than the one with the `key`. */
  async get(id: string, key?: number): Promise<KnownWorld> {
    const world = await this.find(id);
    if (!world || world.key !== (key ?? world.key)) throw new WorldGone();
    return world;
  }

  /** For a handle that has just been read. */
  async open({ id, key, name }: WorldHandle): Promise<KnownWorld | undefined> {
    const known = this.known.get(id);
    if (known?.world.key === key && known.name === name) return known.world;
    const row = await findWorld(this.database, id);
    return row?.key === key ? this.remember(row) : undefined;
  }

  private async lookUp(ids: readonly string[]): Promise<(WorldHandle | undefined)[]> {
    const found = new Map(
      (await findHandles(this.database, [...new Set(ids)])).map((each) => [each.id, each]),
    );
    return ids.map((id) => found.get(id));
  }

  private remember({ id, key, name, settings, inherited, incarnation }: WorldRow): KnownWorld {
    const ruleset = this.rulesets.get(settings.ruleset);
    if (!ruleset) throw new RulesetMissing(id, settings.ruleset);
    const world = worldOn(this.database, {
      id,
      key,
      inherited,
      incarnation,
      setup: new WorldSetup(ruleset, settings),
    });
    this.known.set(id, { world, name });
    return world;
  }
}

/** A world whose statements go another way. */
export function worldOn(sql: Sql, world: Omit<KnownWorld, 'log' | 'rules'>): KnownWorld {
  const log = new WorldLog(sql, world.key, world.setup.ruleset);
  return { ...world, log, rules: new RulesHistory(world.setup, log) };
}
