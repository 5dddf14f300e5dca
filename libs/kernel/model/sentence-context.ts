import type { Kind } from '../kind.js';

/** The words that an event's sentence is made with. */
export interface SentenceContext {
  /** The name of the aggregate whose event it is. */
  readonly subject: string;
  name(kind: Kind, id: string): string;
  /** What one who is busy with a command is doing, such as "performing a ceremony". `spell` is an id. */
  doing(command: string, spell?: string): string;
  /** The title of a command, in quotes. */
  title(command: string): string;
  /** Such as "2 days and 3 hours". */
  span(seconds: number): string;
  /** Such as "day 4 of month 2, year 1". */
  date(time: number): string;
}
