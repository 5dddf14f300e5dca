import type { Die } from '../dice.js';
import type { Kind } from '../kind.js';
import type { Numbered } from '../model/rule-context.js';

/** What a retcon keeps when it decides something again. Each answer is given once. */
export interface Precedent {
  die(stream: string, purpose: string, sides: number, activityId: string | undefined): Die | undefined;
  id(kind: Kind, activityId: string | undefined): string | undefined;
  /** Whether something else will be created under this id later in the story. */
  isReserved(stream: string): boolean;
  number(stream: string, next: Numbered, activityId: string | undefined): number;
}
