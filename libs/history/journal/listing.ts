import {
  COMMAND_STATUSES,
  commandIdIn,
  grouped,
  isRunOfEvents,
  oneOf,
  positionIn,
  rankAfter,
  rankOf,
  timeSent,
  type JournalEntry,
} from '@leyline/kernel';
import { Timeline, type WorldLog } from '@leyline/store';
import { Type, type Static } from '@sinclair/typebox';

const commandId = (description: string) => Type.Optional(Type.String({ description }));

export const JournalledCommand = Type.Object(
  {
    commandId: Type.String(),
    command: Type.String(),
    body: Type.Unknown({ description: 'As it was sent, without any seed. Of a roster, only a digest' }),
    actor: Type.String({ description: 'The id of the token that sent it, or `operator`' }),
    position: Type.Integer({ description: 'Where the log ended once it was accepted, or put in' }),
    time: Type.Integer({ description: 'The game time at which it was sent, in the corrected story' }),
    status: oneOf(COMMAND_STATUSES),
    retcon: commandId('The retcon that put it in'),
    replaces: commandId('The command whose place it took'),
    before: commandId('The command just before which its place was made'),
    replacedBy: commandId('The command that has its place now'),
  },
  { title: 'JournalledCommand' },
);
export type JournalledCommand = Static<typeof JournalledCommand>;

/** Some entries as a Judge reads them, with what has become of each by a position. Keys stay out. */
export async function listing(
  log: WorldLog,
  entries: readonly JournalEntry[],
  head: number,
): Promise<JournalledCommand[]> {
  const { corrections } = await Timeline.of(log, head);
  const made = entries.flatMap(({ rank }) => rank ?? []).flatMap((rank) => [rank, rankAfter(rank) ?? rank]);
  const ranks = [...new Set([...entries.map(rankOf), ...made])];
  const notes = grouped(
    corrections.hasRetcons ? await log.journal.notes(ranks, head) : [],
    ({ rank }) => rank,
  );
  const runs = await log.events.at(made.filter(isRunOfEvents).map(positionIn));

  /** The command that had a rank just before a position. */
  const holder = (rank: string, position: number) => {
    const noted = corrections.latest(notes.get(rank)?.filter(({ retcon }) => retcon < position));
    const first = isRunOfEvents(rank) ? runs.get(positionIn(rank))?.commandId : commandIdIn(rank);
    return noted?.commandId ?? first;
  };

  return entries.map((entry) => {
    const { commandId, name: command, body, caller: actor, position } = entry;
    const rank = rankOf(entry);
    const note = corrections.latest(notes.get(rank));
    const status = corrections.statusOf(entry, note);
    const retcon = corrections.putInBy(entry);
    const next = rankAfter(rank);
    return {
      commandId,
      command,
      body,
      actor,
      position,
      time: timeSent(entry, note),
      status,
      ...(retcon !== undefined && { retcon, replaces: holder(rank, position) }),
      ...(next !== undefined && { before: holder(next, position) }),
      ...(status === 'replaced' && { replacedBy: note?.commandId }),
    };
  });
}
