import type { WorldEvent } from '../model/event.js';
import { CommandUndone, PastCorrected } from '../world/world.js';
import { isPutIn, isTickEntry, type JournalEntry, type Note } from './journal.js';

export const COMMAND_STATUSES = ['stands', 'undone', 'replaced', 'dropped'] as const;
export type CommandStatus = (typeof COMMAND_STATUSES)[number];

export const CORRECTION_TYPES = [CommandUndone.type, PastCorrected.type];

/** A world's undos and retcons, and so which of its commands stand. */
export class Corrections {
  /** The PastCorrected of each retcon that has not been undone. */
  readonly standingRetcons: readonly WorldEvent[];
  private readonly undone: ReadonlySet<unknown>;
  /** Their commands' ids, by the position of their records. */
  private readonly retcons: ReadonlyMap<number, string>;

  /** `events` are those of the `CORRECTION_TYPES`, in order: all, or all that follow whatever is asked about. */
  constructor(readonly events: readonly WorldEvent[]) {
    const ofType = ({ type }: { type: string }) => events.filter((event) => event.type === type);
    this.undone = new Set(ofType(CommandUndone).map(({ data }) => data.commandId));
    this.retcons = new Map(ofType(PastCorrected).map(({ position, commandId }) => [position, commandId]));
    this.standingRetcons = ofType(PastCorrected).filter(({ commandId }) => !this.isUndone(commandId));
  }

  get hasRetcons(): boolean {
    return this.retcons.size > 0;
  }

  isUndone(commandId: string): boolean {
    return this.undone.has(commandId);
  }

  /** Whether a tick at a position went with an undo that set the clock back. */
  undoesTickAt(position: number): boolean {
    return this.events.some((undo) => Number(undo.data.ticksAfter) < position && position < undo.position);
  }

  isUndoneEntry(entry: JournalEntry): boolean {
    return this.isUndone(entry.commandId) || (isTickEntry(entry) && this.undoesTickAt(entry.position));
  }

  /** The id of the retcon whose record is at a position, unless it is undone. */
  retconAt(position: number): string | undefined {
    const id = this.retcons.get(position);
    return id === undefined || this.isUndone(id) ? undefined : id;
  }

  /** The id of the retcon that put a command in, undone or not. */
  putInBy(entry: JournalEntry): string | undefined {
    return isPutIn(entry) ? this.retcons.get(entry.position) : undefined;
  }

  /** The one that counts, of the notes of one rank. */
  latest(notes: readonly Note[] = []): Note | undefined {
    const standing = notes.filter(({ retcon }) => retcon === 0 || this.retconAt(retcon) !== undefined);
    return standing.sort((a, b) => a.retcon - b.retcon).at(-1);
  }

  /** `note` is the latest of its rank. */
  statusOf(entry: JournalEntry, note: Note | undefined): CommandStatus {
    const { commandId } = entry;
    const putInBy = this.putInBy(entry);
    if (this.isUndoneEntry(entry) || (putInBy !== undefined && this.isUndone(putInBy))) return 'undone';
    if (note && note.commandId !== commandId) return 'replaced';
    return note?.dropped ? 'dropped' : 'stands';
  }

  /** Whether a retcon has replaced a TimeAdvanced, whose stream is never restored. `note` is the latest of its advance. */
  replacesAdvance({ commandId, position, time }: WorldEvent, note: Note | undefined): boolean {
    if (note && this.retconAt(note.retcon) !== commandId) return true;
    return this.standingRetcons.some((retcon) => retcon.position > position && retcon.time < time);
  }
}
