import type { WorldEvent } from './event.js';
import { idIn, type Entity } from './kind.js';
import type { Entry } from './model.js';
import type { Ruleset } from './ruleset.js';

export interface Snapshot {
  readonly stream: string;
  readonly version: number;
  readonly state: Entity | undefined;
}

/** What replay reads of an event. */
export type ReplayedEvent = Pick<
  WorldEvent,
  'stream' | 'version' | 'time' | 'type' | 'schemaVersion' | 'data'
>;

/** Folds events into the states of their streams, from snapshots or from nothing. */
export class Replay {
  private readonly streams = new Map<string, Snapshot>();

  constructor(
    private readonly ruleset: Ruleset,
    snapshots: Iterable<Snapshot> = [],
  ) {
    for (const snapshot of snapshots) this.streams.set(snapshot.stream, snapshot);
  }

  /** Passes over an event that its stream's state already holds. */
  apply(event: ReplayedEvent): void {
    const { stream } = event;
    const { version, state } = this.snapshot(stream);
    if (event.version <= version) return;
    if (event.version !== version + 1)
      throw new Error(`The stream ${stream} lacks its event ${version + 1}.`);
    const next = this.ruleset
      .modelOf(stream)
      .evolve(state, idIn(stream), this.ruleset.upcast(event), event.time);
    this.streams.set(stream, { stream, version: event.version, state: next });
  }

  snapshot(stream: string): Snapshot {
    return this.streams.get(stream) ?? { stream, version: 0, state: undefined };
  }

  entry(stream: string): Entry {
    const { version, state } = this.snapshot(stream);
    return this.ruleset.modelOf(stream).entry(stream, version, state);
  }

  entries(): Entry[] {
    return [...this.streams.keys()].map((stream) => this.entry(stream));
  }
}
