import type {
  BodyClass,
  CommandCall,
  Decided,
  JournalEntry,
  Origin,
  Refusal,
  WorldEvent,
} from '@leyline/kernel';
import type { Job } from '@leyline/store';
import type { PendingCommit } from './pending-commit.js';

export interface DecidedCommand extends Decided {
  /** The advance that the command began. */
  readonly job?: Job;
  /** The clock is still to be brought back to this time. */
  readonly resumesAt?: number;
  /** Its place in the story, where that does not follow from its events. */
  readonly rank?: string;
}

/** How one kind of command is decided. The writer and the transports know no more of any command than this. */
export interface Decider {
  decide(
    pending: PendingCommit,
    call: CommandCall,
    origin: Origin,
  ): Promise<DecidedCommand | Refusal> | DecidedCommand | Refusal;
  /** It reads the log, or changes what the next decision starts from, so it has a commit to itself. */
  readonly standsAlone?: true;
  /** It goes on in chunks after its own commit, and what is queued behind it is decided between those. */
  readonly goesOn?: true;
  /** It reads much of the past, so it is decided off the main thread and outside the queue. */
  readonly apart?: {
    /** The `kind` of the job that it becomes if it is slow. Without one, its caller waits. */
    readonly job?: string;
  };
  /** It needs the real time, even while the clock is paused. */
  readonly setsClock?: true;
  /** Whether it brings the clock to the present by itself. */
  keepsTime?(call: CommandCall): boolean;
}

/** For a decider, which is given only its own command. */
export function bodyOf<Body extends object>(type: BodyClass<Body>, { command, body }: CommandCall): Body {
  if (body instanceof type) return body;
  throw new Error(`${command.name} was given to the decider of ${type.name}.`);
}

/** A command on its way to a world's writer. */
export interface Submission {
  readonly commandId: string;
  readonly call: CommandCall;
  readonly key: string | null;
  readonly decider: Decider;
}

export interface Accepted {
  readonly entry: JournalEntry;
  /** Absent if the command was accepted earlier; its events are then in the log. */
  readonly events?: readonly WorldEvent[];
  /** The advance that the command began, if that was in this commit. */
  readonly job?: Job;
}

export type Outcome = Accepted | Refusal;

/** One caller's commands that are recorded together or not at all. Most groups are of one. */
export type Group = readonly Submission[];

/** A group as a whole is refused for the command at `index`. */
interface GroupRefusal {
  readonly refusal: Refusal;
  readonly index: number;
}

/** What became of a group: an outcome for each command, or none of them was recorded. */
export type GroupOutcome = readonly Outcome[] | GroupRefusal;
