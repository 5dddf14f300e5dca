import type { Order, Refusal, WorldEvent } from '@leyline/kernel';
import type { Job, Receipt } from '@leyline/store';

/** A command on its way to a world's writer. */
export interface Submission {
  readonly commandId: string;
  readonly order: Order;
  /** The body as it was sent, which a repeat must match. */
  readonly json: unknown;
  readonly key: string | null;
}

export interface Accepted {
  readonly receipt: Receipt;
  /** Absent if the command was accepted earlier; its events are then in the log. */
  readonly events?: readonly WorldEvent[];
  /** The advance that the command began, if that was in this batch. */
  readonly job?: Job;
}

export type Outcome = Accepted | Refusal;
