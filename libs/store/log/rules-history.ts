import {
  amendedSettings,
  Amendments,
  RULES_STREAM,
  Ruleset,
  stateIn,
  type WorldEvent,
  type WorldRules,
  type WorldSettings,
  type WorldSetup,
} from '@leyline/kernel';
import { LRUCache } from 'lru-cache';
import type { Sql } from '../database/sql.js';
import type { WorldRow } from '../world-rows.js';
import { WorldLog } from './world-log.js';

/**
 * Names the rules that an event of their stream left in force, so that any process can keep them without ever being
 * stale: a restore uses positions again, but not at the same real moment. Null names those that a world began with.
 */
export type Edition = string | null;

export function editionOf({ position, recordedAt }: Pick<WorldEvent, 'position' | 'recordedAt'>): string {
  return `${position} ${recordedAt}`;
}

/** Amendments are the kernel's own, so this can replay those of any world. No snapshot is of its version. */
const KERNEL_ALONE = new Ruleset({
  id: 'kernel',
  name: 'Kernel',
  stateVersion: 0,
  aggregates: [],
  commands: [],
  tables: [],
});

/** A world's settings at a position, which it takes no ruleset to read. */
export async function settingsAt(
  sql: Sql,
  { key, settings }: WorldRow,
  position: number,
): Promise<WorldSettings> {
  const [loaded] = await new WorldLog(sql, key, KERNEL_ALONE).load([RULES_STREAM], position);
  const amendments = stateIn(Amendments, loaded?.entry);
  return amendments ? amendedSettings(settings, amendments) : settings;
}

const EDITIONS_KEPT = 4;
const kept = new WeakMap<WorldSetup, LRUCache<string, WorldRules<Ruleset>>>();

/** A world's rules at each moment of its log. */
export class RulesHistory {
  constructor(
    private readonly setup: WorldSetup<Ruleset>,
    private readonly log: WorldLog,
  ) {}

  async at(position: number): Promise<WorldRules<Ruleset>> {
    return this.of(await this.editionAt(position));
  }

  now(): Promise<WorldRules<Ruleset>> {
    return this.at(Number.MAX_SAFE_INTEGER);
  }

  /** For many positions, none outside a span. */
  async during(first: number, last: number): Promise<(position: number) => WorldRules<Ruleset>> {
    const later: { from: number; rules: WorldRules<Ruleset> }[] = [];
    for (let upTo = last; ;) {
      const edition = await this.editionAt(upTo);
      const [from, rules] = [parseInt(edition ?? '0'), await this.of(edition)];
      if (from <= first) return (position) => later.find((each) => each.from <= position)?.rules ?? rules;
      later.push({ from, rules });
      upTo = from - 1;
    }
  }

  async of(edition: Edition): Promise<WorldRules<Ruleset>> {
    const { setup, log } = this;
    if (edition === null) return setup.rulesWith(undefined);
    const editions = kept.get(setup) ?? new LRUCache({ max: EDITIONS_KEPT });
    kept.set(setup, editions);
    const known = editions.get(edition);
    if (known) return known;
    const [loaded] = await log.load([RULES_STREAM], parseInt(edition));
    const rules = setup.rulesWith(stateIn(Amendments, loaded?.entry));
    editions.set(edition, rules);
    return rules;
  }

  async editionAt(position: number): Promise<Edition> {
    const latest = await this.log.events.latestOf(RULES_STREAM, position);
    return latest ? editionOf(latest) : null;
  }
}
