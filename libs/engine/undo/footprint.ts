import {
  Activity,
  CommandUndone,
  idIn,
  isList,
  isRecord,
  isTick,
  kindIn,
  PastCorrected,
  retoldIn,
  RULES_STREAM,
  StateRestored,
  streamsNamedBy,
  TimeAdvanced,
  WORLD_STREAM,
  type Head,
  type Ruleset,
  type WorldEvent,
} from '@leyline/kernel';

export interface Dependent {
  readonly commandId: string;
  readonly position: number;
  readonly type: string;
}

function note(commands: Map<string, Dependent>, { commandId, position, type }: WorldEvent): void {
  if (!commands.has(commandId)) commands.set(commandId, { commandId, position, type });
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return (isList(value) ? value : isRecord(value) ? Object.values(value) : []).flatMap(textsIn);
}

function latestFirst(commands: Iterable<Dependent>): Dependent[] {
  return [...commands].sort((a, b) => b.position - a.position);
}

/** What a footprint must know beforehand. */
export interface UndoTarget {
  readonly commandId: string;
  /** Where the log ended just before it. */
  readonly before: Head;
  /** The commands from there on that are ticks: at least all those in which something happened. */
  readonly ticks: ReadonlySet<string>;
}

/** Where a command's changes to a stream begin. */
interface Change {
  readonly version: number;
  /** The position as of which the stream is as it should be again. */
  readonly from: { readonly position: number };
  readonly byTick: boolean;
}

/**
 * What one command touched, and which later ones touched the same, gathered from the log in order.
 * Events do not say what a rule read, so naming an aggregate counts as relying on it.
 *
 * A later tick is no obstacle by itself. What it fired goes with the command if that moved the clock, or if the firing
 * changed only what the command had. A tick with any other firing counts as an advance.
 */
export class Footprint {
  /** The streams that the undo restores. The world's own never is. */
  readonly changed = new Map<string, Change>();
  /** It set the clock's pace, the seed or the world itself, or was an undo or an erasure. */
  isFinal = false;
  isUndone = false;
  isRetcon = false;
  eventCount = 0;
  /** Its last event. */
  end: Head;
  private readonly changedIds = new Set<string>();
  private readonly named = new Set<string>();
  private readonly entangled = new Map<string, Dependent>();
  private readonly later = new Map<string, Dependent>();
  /** The last event of each of the `later`. */
  private readonly ends = new Map<string, Head>();
  /** Each looked at the whole world, as the commands before it had left that. */
  private readonly amendments = new Set<string>();
  private readonly advances = new Map<string, { readonly from: number; readonly to: number }>();
  /** The later ticks that stand, and are not among the `later`. */
  private readonly idleTicks = new Map<string, Head>();
  /** By stream, where the restorations end of the last undo that reached it. */
  private readonly restoredAt = new Map<string, { position: number }>();
  private lastUndo = { position: 0 };
  private firing: WorldEvent[] = [];

  constructor(
    readonly subject: UndoTarget,
    private readonly ruleset: Ruleset,
  ) {
    this.end = subject.before;
  }

  get movedClock(): boolean {
    return this.end.time !== this.subject.before.time;
  }

  get hasIdleTicks(): boolean {
    return this.idleTicks.size > 0;
  }

  /** The last event that is no part of an idle tick, among its own and those that stand after it. */
  get lastHappening(): Head {
    return [...this.ends.values()].reduce(
      (last, end) => (end.position > last.position ? end : last),
      this.end,
    );
  }

  see(event: WorldEvent): void {
    const { commandId, type, data } = event;
    if (commandId === this.subject.commandId) this.seeOwn(event);
    else if (type === CommandUndone.type) this.seeUndo(event);
    else if (type === StateRestored.type && data.cause !== 'retcon') this.seeRestoration(event);
    else if (isTick(event) && !this.later.has(commandId)) this.seeIdleTick(commandId, event);
    else if (!isTick(event) && this.subject.ticks.has(commandId)) this.seeFiring(event);
    else this.seeLater(event);
  }

  seeIdleTick(commandId: string, { position, time }: Head): void {
    this.idleTicks.set(commandId, { position, time });
  }

  /** The position of the first idle tick that reached a time, or Infinity. */
  idleTickReaching(time: number): number {
    return [...this.idleTicks.values()].find((tick) => tick.time >= time)?.position ?? Infinity;
  }

  /**
   * The later commands that must be undone first, the latest first. Everything after an advance took place
   * at the time that it reached, and everything after an amendment under its rules. `due` is the earliest timer that
   * the undo restores, and `overdueFrom` where an idle tick passed that.
   */
  dependents(due: number, overdueFrom: number): Dependent[] {
    if (this.movedClock || this.changed.has(RULES_STREAM)) return latestFirst(this.later.values());
    const turn = [...this.later.values()].find(({ commandId, position }) => {
      const span = this.advances.get(commandId);
      const matters = span && (span.to >= due || this.entangled.has(commandId));
      return position > overdueFrom || this.amendments.has(commandId) || matters;
    });
    const since = [...this.later].filter(([, { position }]) => turn && position >= turn.position);
    return latestFirst(new Map([...since, ...this.entangled]).values());
  }

  /** Whether a command is an advance that was under way when this one was decided. */
  isAround(commandId: string): boolean {
    return (this.advances.get(commandId)?.from ?? Infinity) < this.end.time;
  }

  private seeOwn(event: WorldEvent): void {
    this.eventCount++;
    this.end = { position: event.position, time: event.time };
    if (event.stream !== WORLD_STREAM) this.noteChange(event);
    else if (event.type === PastCorrected.type) this.isRetcon = true;
    else if (event.type !== TimeAdvanced.type) this.isFinal = true;
    for (const stream of streamsNamedBy(event, this.ruleset)) this.named.add(stream);
  }

  private noteChange({ stream, version, commandId }: WorldEvent): void {
    if (this.changed.has(stream)) return;
    const from = this.restoredAt.get(stream) ?? this.subject.before;
    this.changed.set(stream, { version, from, byTick: this.subject.ticks.has(commandId) });
    this.changedIds.add(idIn(stream));
  }

  private seeFiring(event: WorldEvent): void {
    if (this.movedClock) {
      this.noteChange(event);
      return;
    }
    this.firing.push(event);
    if (!event.last) return;
    const firing = this.firing.splice(0);
    if (!firing.every(({ stream }) => this.changed.has(stream)))
      for (const each of firing) this.seeLater(each);
  }

  private seeLater(event: WorldEvent): void {
    const { stream, type, commandId, data, position, time } = event;
    const retold = retoldIn(event);
    if (type === TimeAdvanced.type && !retold)
      this.advances.set(commandId, { from: Number(data.from), to: time });
    else if (stream === WORLD_STREAM && type !== PastCorrected.type) return;
    if (stream === RULES_STREAM) this.amendments.add(commandId);
    note(this.later, event);
    this.ends.set(commandId, { position, time });
    // A retcon builds on those before it, and may have given this command events in other streams.
    const corrects =
      type === PastCorrected.type ? this.isRetcon : retold?.commandId === this.subject.commandId;
    if (corrects || this.changed.has(stream) || this.named.has(stream) || this.namesChanged(event))
      note(this.entangled, event);
  }

  /** The plan of a timed act does not mark which of its words are ids, so any of them may be. */
  private namesChanged(event: WorldEvent): boolean {
    const planned = kindIn(event.stream) === Activity.name ? textsIn(event.data.plan) : [];
    return (
      planned.some((text) => this.changedIds.has(text)) ||
      streamsNamedBy(event, this.ruleset).some((named) => this.changed.has(named))
    );
  }

  private seeUndo({ position, data }: WorldEvent): void {
    this.lastUndo = { position };
    this.forget(String(data.commandId));
    if (typeof data.ticksAfter !== 'number') return;
    const { commandId: own, ticks } = this.subject;
    if (ticks.has(own) && this.end.position > data.ticksAfter) this.isUndone = true;
    for (const [commandId, end] of [...this.idleTicks, ...this.ends])
      if (end.position > data.ticksAfter && (this.idleTicks.has(commandId) || ticks.has(commandId)))
        this.forget(commandId);
  }

  /** What a tick fired may have gone with another command's undo. To restore it to before the tick would bring that command back. */
  private seeRestoration({ stream, position, data }: WorldEvent): void {
    const change = this.changed.get(stream);
    if (change?.byTick && Number(data.toVersion) < change.version) this.changed.delete(stream);
    this.lastUndo.position = position;
    this.restoredAt.set(stream, this.lastUndo);
  }

  private forget(commandId: string): void {
    if (commandId === this.subject.commandId) this.isUndone = true;
    for (const commands of [this.entangled, this.later, this.ends, this.advances, this.idleTicks])
      commands.delete(commandId);
  }
}
