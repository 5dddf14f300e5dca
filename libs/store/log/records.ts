import type { Digest, Erasure, EventData, Head, Journal, Snapshot, WorldEvent } from '@leyline/kernel';
import type { Epoch } from '../database/epoch.js';

export interface StoredHead extends Head {
  /** Changes with each commit, of which some hold an entry of the journal or a job's progress and no event. */
  readonly revision: number;
  /** The ruleset's `stateVersion` when the timers and tags were derived. */
  readonly indexVersion: number | null;
}

export interface Seed {
  readonly firstPosition: number;
  readonly seed: string;
  readonly salt: string;
}

export interface StoredSeed extends Seed {
  /** The database's, when the seed was stored. It is also that of the events which follow. */
  readonly epoch: number;
  /** Someone gave it, in order to have the same dice again. */
  readonly chosen: boolean;
  /** It came with a copied history, and is still the secret of the world that was copied. */
  readonly borrowed: boolean;
}

/** An advance of time. Its id is that of its command. */
export interface Job {
  readonly id: string;
  readonly actor: string;
  readonly state: 'running' | 'done' | 'failed';
  readonly from: number;
  readonly to: number;
  /** How far it has come. */
  readonly time: number;
  readonly firstPosition: number;
  readonly position: number;
  readonly eventCount: number;
  readonly cancelled: boolean;
  readonly digest: Digest;
  /** For a tick: the real moment that it brings the clock up to. */
  readonly keptUntil?: number;
}

export interface CallersKey {
  readonly caller: string;
  readonly key: string;
}

export interface StreamTag {
  readonly stream: string;
  readonly tag: string;
}

/** What is written in one transaction, if the head is still at `expectedRevision`. */
export interface Commit {
  readonly expectedRevision: number;
  /** By default, the one after that. */
  readonly revision?: number;
  /** If it is given, this must not have ended. */
  readonly epoch?: Epoch;
  /** If it is given, this real moment must not have come. */
  readonly deadline?: number;
  readonly head: Head;
  readonly stateVersion: number;
  readonly events?: readonly WorldEvent[];
  /** By their data, the JSON of those events for which it has been made already. */
  readonly serialised?: ReadonlyMap<EventData, string>;
  /** Idempotency keys that were not looked up. No caller may have used their own, nor anyone up to `inherited`. */
  readonly newKeys?: { readonly keys: readonly CallersKey[]; readonly inherited: number };
  readonly journal?: Partial<Journal>;
  readonly jobs?: readonly Job[];
  readonly timers?: readonly { readonly stream: string; readonly due: number | null }[];
  readonly tagsAdded?: readonly StreamTag[];
  readonly tagsRemoved?: readonly StreamTag[];
  readonly snapshots?: readonly Snapshot[];
  readonly seeds?: readonly StoredSeed[];
  /** The world's new name. */
  readonly name?: string;
  /** The one thing that changes what is already stored. */
  readonly erasure?: Erasure;
}
