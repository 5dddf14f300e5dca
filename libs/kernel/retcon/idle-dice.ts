import type { Die } from '../dice.js';
import { grouped } from '../grouped.js';
import { rankOf } from '../journal/journal.js';
import { retoldIn, type WorldEvent } from '../model/event.js';
import { advanceTime } from '../world/advance-time.js';
import type { Archive, Outline } from './archive.js';
import type { Decisions } from './decisions.js';
import { keptDice } from './tracked-stream.js';

const EVENTS_A_READ = 2000;

/** The face of a throw that an earlier retcon did away with. It waits, in case that throw happens after all. */
export interface IdleDie {
  readonly die: Die;
  readonly event: WorldEvent;
  /** That of the command that threw it. A timer's has none. */
  readonly rank: string | undefined;
}

type Thrown = Omit<IdleDie, 'rank'> & { readonly index: number };

const nameOf = ({ die: { keptFrom, purpose, sides, face } }: Thrown) =>
  `${keptFrom} ${purpose} ${sides} ${face}`;

async function idleIn({ stream, lineage, headVersion }: Outline, archive: Archive): Promise<Thrown[]> {
  // Of alike dice, as many are idle as one event had, less those in use.
  const [replaced, inUse] = [new Map<string, Thrown[]>(), new Map<string, number>()];
  for (let version = lineage.intactUpTo; version < headVersion; version += EVENTS_A_READ) {
    for (const event of await archive.eventsAfter([{ stream, version }], EVENTS_A_READ)) {
      const thrown = keptDice(event).map((die, index) => ({ die, event, index }));
      for (const [name, alike] of grouped(thrown, nameOf)) {
        if (lineage.stands(event.version)) inUse.set(name, (inUse.get(name) ?? 0) + alike.length);
        else if (!replaced.has(name) && lineage.withdrawalOf(event.version) === 'replaced')
          replaced.set(name, alike);
      }
    }
    await archive.pause();
  }
  const idle = [...replaced].flatMap(([name, alike]) => alike.slice(inUse.get(name) ?? 0));
  return idle.sort((a, b) => a.event.position - b.event.position || a.index - b.index);
}

/** Those of some streams, each stream's in the order that they were thrown. */
export async function idleDice(
  streams: readonly string[],
  archive: Archive,
  decisions: Decisions,
): Promise<IdleDie[]> {
  if (!decisions.corrections.hasRetcons) return [];
  const idle: Thrown[][] = [];
  for (const outline of await archive.outlines(streams)) idle.push(await idleIn(outline, archive));
  const entries = await decisions.entriesOf(idle.flat().map(({ event }) => event.commandId));
  return idle.flat().map(({ die, event }) => {
    const [retold, entry] = [retoldIn(event), entries.get(event.commandId)];
    if (retold) return { die, event, rank: retold.commandId === undefined ? undefined : retold.rank };
    return { die, event, rank: entry && entry.name !== advanceTime.name ? rankOf(entry) : undefined };
  });
}
