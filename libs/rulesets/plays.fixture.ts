import { BATTLE_MAGIC_PLAY } from './battle-magic/play.fixture.js';
import { DYNAMIC_SORCERY_PLAY } from './dynamic-sorcery/play.fixture.js';
import { CRAFTS_PLAY } from './eldritch/crafts/play.fixture.js';
import { EFFECTS_PLAY } from './eldritch/effects/play.fixture.js';
import { PLACES_PLAY } from './eldritch/places/play.fixture.js';
import { ELDRITCH_PLAY } from './eldritch/play.fixture.js';
import { RESEARCH_PLAY } from './eldritch/research/play.fixture.js';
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

/** With those of Eldritch's further chapters, these reach every command. */
export const ALL_PLAYS: readonly Play[] = [...PLAYS, CRAFTS_PLAY, EFFECTS_PLAY, PLACES_PLAY, RESEARCH_PLAY];
