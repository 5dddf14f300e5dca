import type { RefusedCommand } from './errors.js';
import type { Json } from './messages.js';

/** That command had this body; it was never sent; or this one was sent just before it. */
export type RetconChange =
  | { readonly commandId: string; readonly body: Json }
  | { readonly commandId: string; readonly drop: true }
  | { readonly before: string; readonly command: string; readonly body: Json };

/** The fields of a present view that differ, or null on the side where it does not exist. */
export interface Difference {
  readonly stream: string;
  readonly before: Json | null;
  readonly after: Json | null;
}

/** What a retcon did, or would do. */
export interface RetconReport {
  /** The first 1,000. */
  readonly differences: readonly Difference[];
  readonly differenceCount: number;
  readonly refused: readonly RefusedCommand[];
  /** The ids of the commands that now stand, and did not. Those of a preview are never used. */
  readonly added: readonly string[];
  readonly replaced: readonly string[];
  readonly dropped: readonly string[];
  /** The time now. */
  readonly from: number;
  /** The time afterwards. */
  readonly to: number;
}
