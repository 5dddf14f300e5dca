import type { Ruleset } from '@leyline/kernel';
import { eldritch } from './eldritch/index.js';

export const RULESETS: ReadonlyMap<string, Ruleset> = new Map([
  // One line for each ruleset.
  [eldritch.id, eldritch],
]);
