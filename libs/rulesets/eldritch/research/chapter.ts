import type { Chapter } from '../chapter.js';
import { RESEARCH_TARGETS } from './research-throw.js';

export const research: Chapter = { commands: [], tables: [RESEARCH_TARGETS] };
