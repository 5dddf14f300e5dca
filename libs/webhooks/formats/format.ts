import type { Viewpoint } from '@leyline/history';
import type { WorldEvent } from '@leyline/kernel';
import type { Admission } from '@leyline/platform';

export interface Message {
  /** The same at each attempt. */
  readonly id: string;
  readonly body: string;
  /** Once it is delivered, so is all up to here. */
  readonly position: number;
}

/** Whom events are put into messages for. */
export interface Recipient extends Admission {
  readonly viewpoint: Viewpoint;
  readonly types: string[] | undefined;
  /** The position after which it began to listen. */
  readonly since: number;
}

export interface Format {
  readonly contentType: string;
  /** What is added to the URL's query. */
  readonly query: Readonly<Record<string, string>>;
  /** The statuses by which an endpoint says that it is no more. */
  readonly gone: readonly number[];
  messages(events: readonly WorldEvent[], audience: Recipient): Promise<Message[]>;
}
