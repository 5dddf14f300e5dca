import { ID_PATTERN, WorldSetup, type Ruleset } from '@leyline/kernel';
import { Database, findWorld, RulesHistory, WorldLog, type Sql, type WorldRow } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { RulesetMissing } from '../rulesets/missing.js';
import { Rulesets } from '../rulesets/rulesets.js';

export interface KnownWorld {
  readonly id: string;
  readonly key: number;
  /** The events up to this position were copied by a fork or an import. */
  readonly inherited: number;
  readonly setup: WorldSetup<Ruleset>;
  /** Its options and tables can be amended, so they are asked for by the moment. */
  readonly rules: RulesHistory;
  readonly log: WorldLog;
}

/** Finds worlds by id. What a world is created with never changes, so what is found is kept. */
@Injectable()
export class Worlds {
  private readonly known = new LRUCache<string, KnownWorld>({ max: 10_000 });

  constructor(
    private readonly database: Database,
    private readonly rulesets: Rulesets,
  ) {}

  async find(id: string): Promise<KnownWorld | undefined> {
    const known = this.known.get(id);
    if (known || !ID_PATTERN.test(id)) return known;
    const row = await findWorld(this.database, id);
    return row && this.remember(row);
  }

  async get(id: string): Promise<KnownWorld> {
    const world = await this.find(id);
    if (!world) throw new Error(`There is no world "${id}".`);
    return world;
  }

  private remember({ id, key, settings, inherited }: WorldRow): KnownWorld {
    const ruleset = this.rulesets.get(settings.ruleset);
    if (!ruleset) throw new RulesetMissing(id, settings.ruleset);
    const world = worldOn(this.database, { id, key, inherited, setup: new WorldSetup(ruleset, settings) });
    this.known.set(id, world);
    return world;
  }
}

/** A world whose statements go another way. */
export function worldOn(sql: Sql, world: Omit<KnownWorld, 'log' | 'rules'>): KnownWorld {
  const log = new WorldLog(sql, world.key, world.setup.ruleset);
  return { ...world, log, rules: new RulesHistory(world.setup, log) };
}
