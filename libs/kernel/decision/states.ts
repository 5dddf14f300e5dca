import { Amendments, RULES_STREAM } from '../model/amendments.js';
import { stateIn, type Entry } from '../model/model.js';
import type { RulesetOutline, WorldRules } from '../model/world-rules.js';
import type { WorldSetup } from '../model/world-setup.js';

/** Only a forecast follows fewer than all of a world's aggregates. */
export type Among = 'all' | 'followed';

/** The aggregates of a world at one position, as far as they are in memory. */
export interface States {
  /** Undefined if it is not in memory. A stream with no events has an entry without a state. */
  entry(stream: string): Entry | undefined;
  /** The streams that carry a tag, or undefined if that is not in memory. */
  tagged(tag: string, among?: Among): readonly string[] | undefined;
}

/**
 * Stops a decision that needs what is not in memory. Rules are pure, so whoever runs them loads it and
 * starts the decision again; that keeps rules synchronous, and spares them from declaring what they read.
 * It is no `Error`, because a stack trace costs more than most decisions.
 */
export class Unloaded {
  constructor(
    readonly streams: readonly string[],
    readonly tags: readonly string[] = [],
  ) {}
}

/** Stops a decision that reached aggregates whose timers must fire first. */
export class Overdue {
  constructor(readonly streams: readonly string[]) {}
}

export function entryIn(states: States, stream: string): Entry {
  const entry = states.entry(stream);
  if (!entry) throw new Unloaded([stream]);
  return entry;
}

/** The rules in force. */
export function rulesIn<Of extends RulesetOutline>(states: States, setup: WorldSetup<Of>): WorldRules<Of> {
  return setup.rulesWith(stateIn(Amendments, entryIn(states, RULES_STREAM)));
}

/** Some changed entries, laid over older states. */
export class Overlay implements States {
  readonly changed = new Map<string, Entry>();

  constructor(private readonly older: States) {}

  entry(stream: string): Entry | undefined {
    return this.changed.get(stream) ?? this.older.entry(stream);
  }

  tagged(tag: string, among?: Among): readonly string[] | undefined {
    const streams = this.older.tagged(tag, among)?.filter((stream) => !this.changed.has(stream));
    for (const { stream, tags } of this.changed.values()) {
      if (tags.includes(tag)) streams?.push(stream);
    }
    return streams;
  }
}
