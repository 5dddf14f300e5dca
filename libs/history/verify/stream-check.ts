import type { Entry } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { readModelFaults } from '@leyline/read-models';
import { DatabaseUnavailable, storedIndexes, type WorldLog } from '@leyline/store';

export interface StreamFault {
  readonly code: 'cannot-replay' | 'snapshot-differs' | 'index-differs' | 'read-model-differs';
  readonly stream: string;
  readonly detail: string;
}

/** Finds which streams cannot be replayed by halving, so that one of them spoils no other's check. */
async function replayable(
  log: WorldLog,
  streams: readonly string[],
  upTo: number,
  faults: StreamFault[],
): Promise<Entry[]> {
  try {
    const { entries, misstated } = await log.asOf(upTo).audit(streams, await log.events.timeAt(upTo));
    for (const stream of misstated)
      faults.push({
        code: 'snapshot-differs',
        stream,
        detail: 'It has a snapshot of another state than its events give. Rebuild the read model.',
      });
    return entries;
  } catch (error) {
    if (error instanceof DatabaseUnavailable || !(error instanceof Error)) throw error;
    const [stream = '', second] = streams;
    if (second === undefined) {
      faults.push({ code: 'cannot-replay', stream, detail: error.message });
      return [];
    }
    const half = streams.length >> 1;
    return [
      ...(await replayable(log, streams.slice(0, half), upTo, faults)),
      ...(await replayable(log, streams.slice(half), upTo, faults)),
    ];
  }
}

/** Replays some streams from their first events, and holds every cache of them to that. The world may move meanwhile. */
export async function streamFaults(world: KnownWorld, streams: readonly string[]): Promise<StreamFault[]> {
  const { log } = world;
  const faults: StreamFault[] = [];
  const indexes = await storedIndexes(log, streams);
  const { position } = indexes;
  const entries = await replayable(log, streams, position, faults);
  const sound = entries.map(({ stream }) => stream);
  for (const { stream } of entries.filter((entry) => !indexes.hold(entry)))
    faults.push({ code: 'index-differs', stream, detail: 'Its timer or tags are not those of its state.' });
  const stale = await readModelFaults(world, sound, (at) =>
    at === position ? Promise.resolve(entries) : log.asOf(at).replay(sound),
  );
  return [
    ...faults,
    ...stale.map((stream): StreamFault => ({
      code: 'read-model-differs',
      stream,
      detail: 'The read model differs from its replay. Rebuild the read model.',
    })),
  ];
}
