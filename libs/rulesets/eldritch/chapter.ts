import type { Aggregate, Reaction, Reducer, RuleCommand, Table, Timer } from '@leyline/kernel/public';
import type { Character } from './characters/character.js';

/** What one subject of the rules adds to the ruleset. `reducers`, `reactions` and `timers` are the character's. */
export interface Chapter {
  readonly commands: readonly RuleCommand[];
  readonly tables: readonly Table[];
  readonly aggregates?: readonly Aggregate[];
  readonly reducers?: readonly Reducer<Character>[];
  readonly reactions?: readonly Reaction<Character>[];
  readonly timers?: readonly Timer<Character>[];
}
