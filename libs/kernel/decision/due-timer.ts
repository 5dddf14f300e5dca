/** When a stream's next timer is due. */
export interface DueTimer {
  readonly due: number;
  readonly stream: string;
}

/** Streams are ASCII, so this is the bytewise order that the timer index has too. */
export function firesBefore(a: DueTimer, b: DueTimer): boolean {
  return a.due === b.due ? a.stream < b.stream : a.due < b.due;
}
