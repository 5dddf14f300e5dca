import type { MessagePort } from 'node:worker_threads';

/** To the database's thread. Each port that is then posted to the `listener` is a new connection. */
export type Instruction =
  | { readonly kind: 'listen'; readonly listener: MessagePort; readonly isBackground: boolean }
  | { readonly kind: 'close' };

/** What a connection is sent: PostgreSQL's wire protocol or, just before it is closed, the reason. */
export type WireReply = Uint8Array | string;
