import { rowWhere, type RuleContext, type Span } from '@leyline/kernel/public';
import type { Loosed } from '../magic/magic.js';
import type { Marks, Stage } from '../sheet/affliction.js';
import { Character } from '../sheet/character.js';
import type { Spell } from '../spells/spell.js';

/** The magic that a corruption comes of. */
export interface Peril {
  readonly spell: Spell;
  readonly daylight: boolean;
  /** Null unless the character was casting the spell itself. */
  readonly cast: Omit<Loosed, 'dismissible'> | null;
}

/** What a result of a chart brings about. */
export interface Consequence extends Marks {
  /** It leaves nothing on the sheet. */
  readonly passing?: true;
  readonly course?: Stage[];
  readonly decaysAt?: number;
  readonly damage?: number;
  /** Whatever else must follow once the result is recorded. */
  readonly sequel?: () => void;
}

/** The moment at which a corruption strikes. All its dice are rolled now, so that a Judge can give them. */
export class Onset {
  constructor(
    readonly victim: Character,
    readonly peril: Peril,
    readonly world: RuleContext,
  ) {}

  /** One of a list, by a die with a face for each. */
  pick<T>(choices: readonly T[]): T {
    const face =
      choices.length > 1 ? this.world.roll(Character, this.victim.id, 'variant', choices.length) : 1;
    return rowWhere([...choices.entries()], ([index]) => index + 1 === face)[1];
  }

  amount(count: number, sides: number): number {
    return this.world.rollTotal(Character, this.victim.id, 'amount', count, sides);
  }

  after(span: Span, marks: Marks | null): Stage {
    return { startsAt: this.world.now + this.world.rules.seconds(span), marks };
  }
}

export type Result = (onset: Onset) => Consequence;
