import { Abort, refuse } from '../refusal.js';

/** What a blind decision comes to if its course turns on a die or a secret. No caller is ever told this. */
export const UNFORESEEABLE = refuse('unforeseeable', 'What comes of that depends on a die or a secret.');

export function stopBlindDecision(): never {
  throw new Abort(UNFORESEEABLE);
}

/** Takes a step of a blind decision as far as it can be foreseen. */
export function asFarAsForeseen(step: () => void): void {
  try {
    step();
  } catch (thrown) {
    if (!(thrown instanceof Abort && thrown.refusal === UNFORESEEABLE)) throw thrown;
  }
}
