import {
  CommandUndone,
  PastCorrected,
  retoldIn,
  StateRestored,
  TimeAdvanced,
  WORLD_STREAM,
  type WorldEvent,
} from '@leyline/kernel';

/** What has been read of a retcon whose PastCorrected is still to come. */
interface OpenRetcon {
  readonly commandId: string;
  eventCount: number;
  /** The times of its first and its latest corrected event. */
  retold?: { readonly from: number; readonly to: number };
}

/** Holds a log's well-formed events to the clock, which only an undo or a retcon can set. */
export class ClockCheck {
  /** The time that the world had after the last whole command. */
  time = 0;
  private retcon: OpenRetcon | undefined;
  /** By its id, the time that each retcon found, if it left another. */
  private readonly found = new Map<unknown, number>();

  /** The fault of the next event, if it has one. */
  next(event: WorldEvent): string | undefined {
    const { type, data, time, commandId, last } = event;
    const isOfRetcon =
      type === PastCorrected.type ||
      (type === StateRestored.type && data.cause !== undefined) ||
      retoldIn(event) !== undefined;
    if (time < 0) return `the time ${time} is before the world began`;
    if (!isOfRetcon) {
      const fault = this.retcon ? 'it interrupts a retcon' : this.timeFault(event);
      [this.time, this.retcon] = [time, undefined];
      return fault;
    }
    const retcon = (this.retcon ??= { commandId, eventCount: 0 });
    const ends = type === PastCorrected.type;
    const fault = ends ? this.end(retcon, event) : this.add(retcon, event);
    if (commandId !== retcon.commandId) return 'it interrupts a retcon';
    return fault ?? (last === ends ? undefined : 'a retcon must end with its PastCorrected');
  }

  private timeFault({ type, data, time }: WorldEvent): string | undefined {
    if (time === this.time) return undefined;
    if (type !== CommandUndone.type)
      return time < this.time ? `time goes back from ${this.time} to ${time}` : undefined;
    const setsBack = data.span !== undefined || data.ticksAfter !== undefined;
    const isDue = time === this.found.get(data.commandId) || (setsBack && time < this.time);
    return isDue ? undefined : `an undo moves the clock from ${this.time} to ${time} without cause`;
  }

  private add(retcon: OpenRetcon, { type, stream, time }: WorldEvent): string | undefined {
    const { retold } = retcon;
    retcon.eventCount++;
    if (stream === WORLD_STREAM && type !== TimeAdvanced.type) return `a retcon cannot correct a ${type}`;
    if (type === StateRestored.type)
      return retold || time !== this.time
        ? 'a retcon must restore first, and at the time that it finds'
        : undefined;
    retcon.retold = { from: retold?.from ?? time, to: time };
    return retold && time < retold.to ? `a retcon’s time goes back from ${retold.to} to ${time}` : undefined;
  }

  private end({ commandId, eventCount, retold }: OpenRetcon, { time, data }: WorldEvent): string | undefined {
    if (time !== this.time) this.found.set(commandId, this.time);
    [this.time, this.retcon] = [time, undefined];
    if (data.eventCount !== eventCount) return `the retcon has ${eventCount} events, and counts otherwise`;
    return retold && (retold.from < Number(data.since) || retold.to > time)
      ? 'the retcon has events from before its first change, or after the time that it leaves'
      : undefined;
  }
}
