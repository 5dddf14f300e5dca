import { strict as assert } from 'node:assert';
import { faultsOf } from '../../checks/faults.js';
import { guarded } from '../../checks/guarded.js';
import type { Ruleset } from '../../ruleset/ruleset.js';
import { checkRandomPlay as checkUnguarded, type RandomPlay } from '../check-random-play.js';
import { Tabletop as UnguardedTabletop } from '../tabletop.js';

const served = new WeakMap<Ruleset, Ruleset>();

/** A studio's tests must meet all that a server would hold against its ruleset. Here a sentence that fails throws too. */
function asServed(ruleset: Ruleset): Ruleset {
  const known = served.get(ruleset);
  if (known) return known;
  const faults = faultsOf(ruleset);
  assert(faults.length === 0, [`The ${ruleset.id} ruleset is inconsistent:`, ...faults].join('\n  '));
  const behindGuard = guarded(ruleset, (fault) => {
    throw fault;
  });
  served.set(ruleset, behindGuard).set(behindGuard, behindGuard);
  return behindGuard;
}

/** A world in memory, for testing a ruleset through the code and the checks that a server runs. */
export class Tabletop extends UnguardedTabletop {
  /** `choices` is a body for `POST /v1/worlds`, less the ruleset. */
  constructor(ruleset: Ruleset, choices?: object) {
    super(asServed(ruleset), choices);
  }
}

/**
 * Plays seeded games of commands that it makes up from their schemas, and throws at the first fault, with the game that
 * shows it. It gives the commands that no game had accepted, and so that it has not tested.
 */
export async function checkRandomPlay(
  ruleset: Ruleset,
  play: RandomPlay,
): Promise<{ neverAccepted: string[] }> {
  return checkUnguarded(asServed(ruleset), play);
}
