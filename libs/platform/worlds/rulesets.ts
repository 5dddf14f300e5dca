import type { Ruleset } from '@leyline/kernel';

/** The rulesets that this process can play, by id. */
export class Rulesets extends Map<string, Ruleset> {}
