import {
  advanceTime,
  grouped,
  isOfTheStory,
  PastCorrected,
  range,
  rankOf,
  StateRestored,
  timeSent,
  WORLD_STREAM,
  type Corrections,
  type Head,
  type JournalEntry,
  type Note,
} from '@leyline/kernel';
import { eventRow, originNow, type StagedWorld, type WorldLog } from '@leyline/store';

/** The notes that drop those of some commands, and of their steps, that a fork at a time does not have. */
async function dropping(
  { journal, ruleset }: WorldLog,
  corrections: Corrections,
  entries: readonly JournalEntry[],
  { position, time }: Head,
): Promise<Omit<Note, 'retcon'>[]> {
  const notes = grouped(await journal.notes(entries.map(rankOf), position), ({ rank }) => rank);
  const dropped: Omit<Note, 'retcon'>[][] = [];
  for (const entry of entries.filter(({ name }) => isOfTheStory(ruleset, name))) {
    const { commandId, name } = entry;
    const note = corrections.latest(notes.get(rankOf(entry)));
    const sent = timeSent(entry, note);
    const isLater = sent > time || (sent === time && name === advanceTime.name);
    if (!isLater || corrections.statusOf(entry, note) !== 'stands') continue;
    const isCompound = !ruleset.commands.has(name);
    const steps = isCompound ? await journal.notesCovering(range(entry.firstPosition, entry.position)) : [];
    const places = [{ rank: rankOf(entry) }, ...steps.map(({ rank, step }) => ({ rank, step }))];
    dropped.push(places.map((place) => ({ ...place, time: sent, writes: [], commandId, dropped: true })));
  }
  return dropped.flat();
}

/**
 * Takes a copied history back to a moment's time, as a retcon that drops all that came later would. The copy goes
 * past that time because a later correction reaches back to it, and events cannot be left out: dice are checked by
 * their versions. What the log tells after `passedAt`, and does not stand, is kept from the fork's players.
 */
export async function rewind(staged: StagedWorld, moment: Head, passedAt: number): Promise<Head> {
  const { log } = staged;
  const origin = originNow();
  const { commandId } = origin;
  const found = await log.events.timeAt(moment.position);
  let { position } = moment;
  for await (const streams of log.streams()) {
    const changed = await log.events.changedAfter(
      streams.filter((stream) => stream !== WORLD_STREAM),
      passedAt,
    );
    const standings = await log.asOf(moment.position).standingBy(changed, moment.time);
    await staged.add(
      standings.map(({ stream, version: toVersion, headVersion }) =>
        eventRow({
          ...{ position: ++position, time: found, stream, version: headVersion + 1, ...origin, last: false },
          ...StateRestored({ toVersion, commandId, cause: 'retcon', secretFrom: passedAt + 1 }),
        }),
      ),
    );
  }

  const { time } = moment;
  const ending = PastCorrected({
    reason: 'The fork begins here',
    since: time,
    eventCount: position - moment.position,
  });
  const head = await staged.announce(ending, { position, time }, origin);
  const corrections = await log.events.corrections(moment.position);
  for await (const entries of log.journal.pages(0, moment.position)) {
    const notes = await dropping(log, corrections, entries, moment);
    await staged.addJournal({ notes: notes.map((note) => ({ ...note, retcon: head.position })) });
  }
  return head;
}
