import type { Caller } from '../caller.js';
import type { EventData } from '../model/event.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { Tabletop } from './tabletop.js';

/** A command to send. It may be refused, as in play. */
export interface PlayStep {
  readonly command: string;
  readonly body: EventData;
  /** By default, the Judge. */
  readonly caller?: Caller;
}

/** A whole game, which goes the same way each time that it is played. */
export interface Script {
  readonly ruleset: Ruleset;
  /** As for `Tabletop`. */
  readonly choices: object;
  readonly steps: readonly PlayStep[];
}

export function played({ ruleset, choices, steps }: Script, game = new Tabletop(ruleset, choices)): Tabletop {
  for (const { command, body, caller } of steps) game.attempt(command, body, caller);
  return game;
}
