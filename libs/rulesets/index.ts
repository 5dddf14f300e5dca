import type { Ruleset } from '@leyline/kernel';
import { battleMagic } from './battle-magic/index.js';
import { eldritch } from './eldritch/index.js';
import { nestOfCandles } from './nest-of-candles/index.js';

export const RULESETS: ReadonlyMap<string, Ruleset> = new Map([
  // One line for each ruleset.
  [eldritch.id, eldritch],
  [nestOfCandles.id, nestOfCandles],
  [battleMagic.id, battleMagic],
]);
