import type { Ruleset } from '@leyline/kernel/public';
import { battleMagic } from './battle-magic/index.js';
import { dynamicSorcery } from './dynamic-sorcery/index.js';
import { eldritch } from './eldritch/index.js';
import { empress } from './empress/index.js';
import { nestOfCandles } from './nest-of-candles/index.js';

export * as eldritchSheet from './eldritch/roster/vocabulary.js';

export const RULESETS: ReadonlyMap<string, Ruleset> = new Map([
  // One line for each ruleset.
  [eldritch.id, eldritch],
  [empress.id, empress],
  [nestOfCandles.id, nestOfCandles],
  [battleMagic.id, battleMagic],
  [dynamicSorcery.id, dynamicSorcery],
]);
