import { earliestMomentOf, tickOwed, type ClockReading, type Tick } from '@leyline/kernel';

/**
 * The real moment at which a world's clock is next to be recorded: when a timer falls due, a schedule's run comes
 * or a heartbeat is wanted. `heartbeat` is in real seconds.
 */
export function nextTickAt(reading: ClockReading, heartbeat = Infinity): number {
  const { clock, time, due, keptUntil } = reading;
  const nextSecond = earliestMomentOf(time + 1, reading);
  if (clock.mode !== 'running') return nextSecond;
  const beat = keptUntil + Math.min(clock.tick ?? Infinity, heartbeat) * 1000;
  return Math.max(nextSecond, Math.min(beat, earliestMomentOf(due ?? Infinity, reading)));
}

/** The tick to record now, if any. While nothing is due, the time is only derived. */
export function tickToRecord(reading: ClockReading, heartbeat?: number): Tick | undefined {
  return nextTickAt(reading, heartbeat) <= reading.now ? tickOwed(reading) : undefined;
}
