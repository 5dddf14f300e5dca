import { ELDRITCH_PLAY } from './eldritch/play.fixture.js';
import type { Play } from './random-play.fixture.js';

/** The plays that are run through the real engine. A test fails for a ruleset that has none here. */
export const PLAYS: readonly Play[] = [
  // One line for each ruleset.
  ELDRITCH_PLAY,
];
