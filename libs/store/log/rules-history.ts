import {
  Amendments,
  RULES_STREAM,
  stateIn,
  type Ruleset,
  type WorldEvent,
  type WorldRules,
  type WorldSetup,
} from '@leyline/kernel';
import { LRUCache } from 'lru-cache';
import type { WorldLog } from './world-log.js';

/**
 * Names the rules that an event of their stream left in force, so that any process can keep them without ever being
 * stale: a restore uses positions again, but not at the same real moment. Null names those that a world began with.
 */
export type Edition = string | null;

export function editionOf({ position, recordedAt }: Pick<WorldEvent, 'position' | 'recordedAt'>): string {
  return `${position} ${recordedAt}`;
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
