import { BATTLE_MAGIC_PLAY } from './battle-magic/play.fixture.js';
import { DYNAMIC_SORCERY_PLAY } from './dynamic-sorcery/play.fixture.js';
import { ELDRITCH_PLAY } from './eldritch/play.fixture.js';
import { EMPRESS_PLAY } from './empress/play.fixture.js';
import { NEST_OF_CANDLES_PLAY } from './nest-of-candles/play.fixture.js';
import type { Play } from './random-play.fixture.js';

/** The plays that are run through the real engine. A test fails for a ruleset that has none here. */
export const PLAYS: readonly Play[] = [
  // One line for each ruleset.
  ELDRITCH_PLAY,
  EMPRESS_PLAY,
  NEST_OF_CANDLES_PLAY,
  BATTLE_MAGIC_PLAY,
  DYNAMIC_SORCERY_PLAY,
];
