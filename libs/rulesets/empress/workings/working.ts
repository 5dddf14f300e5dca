import type { Refusal, Scene } from '@leyline/kernel';
import type { Casting, Choices } from '../casting/aim.js';
import type { Findings } from '../casting/events.js';
import type { Character } from '../characters/character.js';
import type { Effect } from '../effects/effect.js';
import { beginEffect } from '../effects/events.js';
import { wound } from '../health/harm.js';
import type { LossCause } from '../health/losses.js';
import { inSeconds } from '../spells/measure.js';

export const FATES = ['affected', 'resisted', 'unaffected'] as const;
export type Fate = (typeof FATES)[number];

/** A casting whose dice have fallen. */
export interface Wrought extends Casting, Findings {
  readonly casting: number;
}

/** How one spell goes beyond its entry in the list. Each part is optional, and they run in this order. */
export interface Working {
  readonly takes?: readonly (keyof Choices)[];
  check?(casting: Casting, world: Scene): Refusal | undefined;
  /** The chance that the caster's own throw passes, if `find` will call for one. */
  chance?(casting: Casting, world: Scene): number | undefined;
  find?(casting: Casting, world: Scene): Omit<Findings, 'rolled'>;
  /** Dice that only some castings need. */
  roll?(casting: Casting, world: Scene): Findings['rolled'];
  /** The caster bears it as well as its targets. */
  readonly sharedByCaster?: boolean;
  effect?(wrought: Wrought, bearer: string, world: Scene): Partial<Effect>;
  /** What befalls a target that has not saved, in place of taking any damage and bearing the effect. */
  touch?(target: Character, wrought: Wrought, world: Scene): Fate;
  secret?(casting: Casting, world: Scene): { falseAnswer: number };
}

export function causeOf({ spell }: Casting): LossCause {
  return { cause: 'spell', spell: spell.id };
}

export function strike(id: string, wrought: Wrought, world: Scene): void {
  wound(id, { wounds: wrought.rolled.damage ?? 0 }, causeOf(wrought), world);
}

/** Puts a spell on the sheet for as long as it lasts. One that is over at once leaves nothing, unless given an `until`. */
export function laySpell(
  bearer: string,
  wrought: Wrought,
  details: Partial<Effect> | undefined,
  world: Scene,
): void {
  const { spell, caster, casting, level, power, saveDc, parameters } = wrought;
  const seconds = inSeconds(parameters.duration);
  const lasting = spell.duration.unit === 'indefinite';
  if (seconds === null && !lasting && spell.duration.unit !== 'until ended' && details?.until === undefined)
    return;
  const until = seconds === null ? null : world.now + seconds;
  const effect = { spell: spell.id, caster, casting, casterLevel: level, saveDc, until, lasting };
  beginEffect(bearer, { ...effect, ...(bearer === caster && { power }), ...details }, world);
}
