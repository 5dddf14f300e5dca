import { randomUUID } from 'node:crypto';
import { OPERATOR, range, tickEntry, TimeAdvanced, WORLD_STREAM, type Tick } from '@leyline/kernel';
import type { WorldLog } from '@leyline/store';

const TICKS_A_COMMIT = 5000;

/** Appends what 0.1.0 did to an idle world with a running clock: a tick for each 5 real seconds. */
export async function appendFormerTicks(log: WorldLog, count: number): Promise<void> {
  const [loaded] = await log.load([WORLD_STREAM]);
  const { clock, ...start } = await log.storedClock();
  if (clock.mode !== 'running' || !loaded) throw new Error('The clock does not run.');
  const tickOf = (number: number): Tick => ({
    from: start.time + (number - 1) * 5 * clock.rate,
    to: start.time + number * 5 * clock.rate,
    keeps: { from: start.keptUntil + (number - 1) * 5000, to: start.keptUntil + number * 5000 },
  });
  for (let done = 0; done < count; done += TICKS_A_COMMIT) {
    const ticks = range(done + 1, Math.min(count, done + TICKS_A_COMMIT)).map((number) => {
      const tick = tickOf(number);
      const event = {
        position: start.position + number,
        time: tick.to,
        stream: WORLD_STREAM,
        version: loaded.entry.version + number,
        ...TimeAdvanced({ from: tick.from, to: tick.to, keptUntil: tick.keeps.to }),
        commandId: randomUUID(),
        actor: OPERATOR.id,
        recordedAt: new Date(tick.keeps.to).toISOString(),
        last: true,
      };
      return {
        event,
        entry: { ...tickEntry(event.commandId, tick, event.position - 1, event), traced: false },
      };
    });
    const head = await log.head();
    await log.append({
      expectedRevision: head.revision,
      head: ticks.at(-1)?.event ?? head,
      stateVersion: log.ruleset.stateVersion,
      events: ticks.map(({ event }) => event),
      journal: { entries: ticks.map(({ entry }) => entry) },
    });
  }
}
