import {
  CommandUndone,
  StateRestored,
  streamsNamedBy,
  TimeAdvanced,
  WORLD_STREAM,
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

/**
 * What one command touched, and which later ones touched the same, gathered from the log in order.
 * Events do not say what a rule read, so naming an aggregate counts as relying on it.
 */
export class Footprint {
  /** The streams that it changed, the world's own aside. */
  readonly changed = new Set<string>();
  /** It set the clock's pace, the seed or the world itself, or was an undo. */
  isFinal = false;
  isUndone = false;
  /** The game time at which it ended. */
  time = 0;
  private readonly named = new Set<string>();
  private readonly entangled = new Map<string, Dependent>();
  private readonly later = new Map<string, Dependent>();
  private readonly advances = new Map<string, Dependent>();

  constructor(
    private readonly commandId: string,
    private readonly ruleset: Ruleset,
  ) {}

  see(event: WorldEvent): void {
    if (event.commandId === this.commandId) this.seeOwn(event);
    else if (event.type === CommandUndone.type) this.forget(String(event.data.commandId));
    else if (event.type !== StateRestored.type) this.seeLater(event);
  }

  /**
   * The later commands that must be undone first, the latest first. Everything after an advance took place
   * at the time that it reached, and any advance would have fired a timer that is restored to the past.
   */
  dependents({ movedClock, missedTimer }: { movedClock: boolean; missedTimer: boolean }): Dependent[] {
    const all = movedClock ? this.later : new Map([...(missedTimer ? this.advances : []), ...this.entangled]);
    return [...all.values()].sort((a, b) => b.position - a.position);
  }

  private seeOwn(event: WorldEvent): void {
    this.time = event.time;
    if (event.stream !== WORLD_STREAM) this.changed.add(event.stream);
    else if (event.type !== TimeAdvanced.type) this.isFinal = true;
    for (const stream of streamsNamedBy(event, this.ruleset)) this.named.add(stream);
  }

  private seeLater(event: WorldEvent): void {
    const { stream, type } = event;
    if (type === TimeAdvanced.type) note(this.advances, event);
    else if (stream === WORLD_STREAM) return;
    note(this.later, event);
    const relies = () => streamsNamedBy(event, this.ruleset).some((named) => this.changed.has(named));
    if (this.changed.has(stream) || this.named.has(stream) || relies()) note(this.entangled, event);
  }

  private forget(commandId: string): void {
    if (commandId === this.commandId) this.isUndone = true;
    for (const commands of [this.entangled, this.later, this.advances]) commands.delete(commandId);
  }
}
