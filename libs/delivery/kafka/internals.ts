import { createRequire } from 'node:module';
import type { KafkaMessage } from 'kafkajs';

export interface Decoder {
  readInt16(): number;
  readInt32(): number;
  readInt64(): { toString(): string };
  readString(): string;
  /** After their length. */
  readBytes(): Buffer | null;
  readArray<Item>(read: () => Item): Item[];
  readArrayAsync<Item>(read: () => Promise<Item>): Promise<Item[]>;
}

interface RequestQueue {
  readonly pending: readonly unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

interface Internals {
  'network/requestQueue/index.js': { prototype: RequestQueue };
  'protocol/decoder.js': new (bytes: Buffer) => Decoder;
  'protocol/recordBatch/crc32C/index.js': (bytes: Buffer) => number;
  'protocol/recordBatch/v0/decoder.js': (decoder: Decoder) => Promise<{ records: KafkaMessage[] }>;
  'protocol/requests/fetch/v11/response.js': { decode: (response: Buffer) => Promise<object> };
}

const load = createRequire(import.meta.url);

/** A module that kafkajs does not export. These are why package.json names its exact version. */
export const internal: <Path extends keyof Internals>(path: Path) => Internals[Path] = (path) =>
  // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- kafkajs declares no types for them
  load(`kafkajs/src/${path}`);
