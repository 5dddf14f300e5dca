import type { Chapter } from '../chapter.js';

export const crafts: Chapter = { commands: [], tables: [] };
