import type { Chapter } from './chapter.js';
import { crafts } from './crafts/chapter.js';
import { spellEffects } from './effects/chapter.js';
import { places } from './places-chapter.js';
import { research } from './research/chapter.js';

/** The subjects that build on the core of characters, ceremonies and spells. */
export const CHAPTERS: readonly Chapter[] = [places, crafts, research, spellEffects];
