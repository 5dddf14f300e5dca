import { idIn, type Entity } from '../kind.js';
import { upcast, type WorldEvent } from '../model/event.js';
import type { Entry } from '../model/model.js';
import { restoredVersion } from '../model/restoration.js';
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

/** An aggregate just before one of its events, and just after. */
export interface Transition {
  readonly before: Entity | undefined;
  readonly after: Entity | undefined;
}

/** A version of a stream whose state is wanted later, as by an event that restores it. */
export interface RestorePoint {
  readonly stream: string;
  readonly version: number;
}

/**
 * Folds events into the states of their streams, from snapshots or from nothing. To apply a
 * StateRestored, it must have been told of the restore point before it passed it.
 */
export class Replay {
  private readonly streams = new Map<string, Snapshot>();
  private readonly wanted: ReadonlySet<string>;
  private readonly kept = new Map<string, Entity | undefined>();

  constructor(
    private readonly ruleset: Ruleset,
    snapshots: Iterable<Snapshot> = [],
    restorePoints: readonly RestorePoint[] = [],
  ) {
    this.wanted = new Set(restorePoints.map(({ stream, version }) => `${stream} ${version}`));
    for (const snapshot of snapshots) this.reach(snapshot);
  }

  /** Passes over an event that its stream's state already holds. */
  apply(event: ReplayedEvent): void {
    const { stream } = event;
    const { version, state } = this.snapshot(stream);
    if (event.version <= version) return;
    if (event.version !== version + 1)
      throw new Error(`The stream ${stream} lacks its event ${version + 1}.`);
    const toVersion = restoredVersion(event);
    const model = this.ruleset.modelOf(stream);
    const next =
      toVersion === undefined
        ? model.evolve(state, idIn(stream), upcast(event, model.event(event.type)), event.time)
        : this.keptAt(stream, toVersion);
    this.reach({ stream, version: event.version, state: next });
  }

  /** Applies an event, of whose stream those not yet applied make no difference to what it leaves. */
  skipTo(event: ReplayedEvent): void {
    this.reach({ ...this.snapshot(event.stream), version: event.version - 1 });
    this.apply(event);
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

  /** The state at a restore point that it has passed. */
  keptAt(stream: string, version: number): Entity | undefined {
    const point = `${stream} ${version}`;
    if (version > 0 && !this.kept.has(point))
      throw new Error(`${stream} cannot be restored to version ${version}.`);
    return this.kept.get(point);
  }

  private reach(snapshot: Snapshot): void {
    const { stream, version, state } = snapshot;
    this.streams.set(stream, snapshot);
    if (this.wanted.size > 0 && this.wanted.has(`${stream} ${version}`))
      this.kept.set(`${stream} ${version}`, state);
  }
}
