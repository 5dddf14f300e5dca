import {
  Activity,
  CommandUndone,
  idIn,
  isList,
  isRecord,
  kindIn,
  PastCorrected,
  retoldIn,
  RULES_STREAM,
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

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return (isList(value) ? value : isRecord(value) ? Object.values(value) : []).flatMap(textsIn);
}

function latestFirst(commands: Iterable<Dependent>): Dependent[] {
  return [...commands].sort((a, b) => b.position - a.position);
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
  isRetcon = false;
  eventCount = 0;
  /** The game time at which it ended. */
  time = 0;
  private readonly changedIds = new Set<string>();
  private readonly named = new Set<string>();
  private readonly entangled = new Map<string, Dependent>();
  private readonly later = new Map<string, Dependent>();
  /** Each looked at the whole world, as the commands before it had left that. */
  private readonly amendments = new Set<string>();
  private readonly advances = new Map<string, { readonly from: number; readonly to: number }>();

  constructor(
    private readonly commandId: string,
    private readonly ruleset: Ruleset,
  ) {}

  see(event: WorldEvent): void {
    if (event.commandId === this.commandId) this.seeOwn(event);
    else if (event.type === CommandUndone.type) this.forget(String(event.data.commandId));
    else if (event.type !== StateRestored.type || event.data.cause === 'retcon') this.seeLater(event);
  }

  /**
   * The later commands that must be undone first, the latest first. Everything after an advance took place
   * at the time that it reached, and everything after an amendment under its rules. `due` is the earliest timer that the undo restores.
   */
  dependents({ movedClock, due }: { movedClock: boolean; due: number }): Dependent[] {
    if (movedClock || this.changed.has(RULES_STREAM)) return latestFirst(this.later.values());
    const turn = [...this.later.values()].find(({ commandId }) => {
      const span = this.advances.get(commandId);
      return this.amendments.has(commandId) || (span && (span.to >= due || this.entangled.has(commandId)));
    });
    const since = [...this.later].filter(([, { position }]) => turn && position >= turn.position);
    return latestFirst(new Map([...since, ...this.entangled]).values());
  }

  /** Whether a command is an advance that was under way when this one was decided. */
  isAround(commandId: string): boolean {
    return (this.advances.get(commandId)?.from ?? Infinity) < this.time;
  }

  private seeOwn(event: WorldEvent): void {
    this.eventCount++;
    this.time = event.time;
    if (event.stream !== WORLD_STREAM) {
      this.changed.add(event.stream);
      this.changedIds.add(idIn(event.stream));
    } else if (event.type === PastCorrected.type) this.isRetcon = true;
    else if (event.type !== TimeAdvanced.type) this.isFinal = true;
    for (const stream of streamsNamedBy(event, this.ruleset)) this.named.add(stream);
  }

  private seeLater(event: WorldEvent): void {
    const { stream, type, commandId, data } = event;
    const retold = retoldIn(event);
    if (type === TimeAdvanced.type && !retold)
      this.advances.set(commandId, { from: Number(data.from), to: event.time });
    else if (stream === WORLD_STREAM && type !== PastCorrected.type) return;
    if (stream === RULES_STREAM) this.amendments.add(commandId);
    note(this.later, event);
    // A retcon builds on those before it, and may have given this command events in other streams.
    const corrects = type === PastCorrected.type ? this.isRetcon : retold?.commandId === this.commandId;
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

  private forget(commandId: string): void {
    if (commandId === this.commandId) this.isUndone = true;
    for (const commands of [this.entangled, this.later, this.advances]) commands.delete(commandId);
  }
}
