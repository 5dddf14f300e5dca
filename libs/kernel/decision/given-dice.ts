import type { GivenRolls } from '../dice.js';
import { Abort, invalidField } from '../refusal.js';
import { ownValue } from '../records.js';

/** Deals out the Judge's physical dice, each once and in order. */
export class GivenDice {
  private used: Map<string, number> | undefined;

  constructor(
    private readonly rolls: GivenRolls,
    /** Dice given when a timed act began. It is too late to refuse one that does not fit, so it is passed over. */
    private readonly earlier: GivenRolls = {},
  ) {}

  withEarlier(earlier: GivenRolls): GivenDice {
    return new GivenDice(this.rolls, earlier);
  }

  next(purpose: string, sides: number): number | undefined {
    if (!ownValue(this.rolls, purpose) && !ownValue(this.earlier, purpose)) return undefined;
    this.used ??= new Map();
    const index = this.used.get(purpose) ?? 0;
    this.used.set(purpose, index + 1);
    const face = ownValue(this.rolls, purpose)?.[index];
    if (face !== undefined && face > sides) {
      throw new Abort(invalidField(`rolls.${purpose}.${index}`, `must be a face of a d${sides}`));
    }
    const kept = face ?? ownValue(this.earlier, purpose)?.[index];
    return kept !== undefined && kept <= sides ? kept : undefined;
  }
}
