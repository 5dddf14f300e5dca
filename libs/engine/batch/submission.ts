import type { JournalEntry, CommandCall, Refusal, WorldEvent } from '@leyline/kernel';
import type { Job } from '@leyline/store';

/** A command on its way to a world's writer. */
export interface Submission {
  readonly commandId: string;
  readonly call: CommandCall;
  readonly key: string | null;
  /** An earlier commit of it may have succeeded unheard. */
  readonly inDoubt?: boolean;
  /** It has waited once for what had fallen due to be committed. */
  readonly hasWaited?: boolean;
}

export interface Accepted {
  readonly entry: JournalEntry;
  /** Absent if the command was accepted earlier; its events are then in the log. */
  readonly events?: readonly WorldEvent[];
  /** The advance that the command began, if that was in this batch. */
  readonly job?: Job;
}

export type Outcome = Accepted | Refusal;
