import type { DatedFact, Trace } from '../decision/simulation.js';
import { readingsOf, type JournalEntry, type Note, type Reading } from '../journal/journal.js';
import type { EventData } from '../model/event.js';
import type { Refusal } from '../refusal.js';
import type { RetconReport } from '../world/corrections.js';
import type { Decision } from './decision.js';
import { MOST_EVENTS_RECORDED, MOST_REFUSED, tooLarge } from './limits.js';

/** What the log and the journal must be given, so that they tell the new story. */
export class Retelling {
  readonly facts: DatedFact[] = [];
  readonly entries: JournalEntry[] = [];
  readonly readings: Reading[] = [];
  private readonly noted = new Map<string, Omit<Note, 'retcon'>>();
  private readonly refusals = new Map<string, RetconReport['refused'][number]>();
  private readonly changed = {
    added: new Set<string>(),
    replaced: new Set<string>(),
    dropped: new Set<string>(),
  };

  get notes(): Omit<Note, 'retcon'>[] {
    return [...this.noted.values()];
  }

  get report(): Pick<RetconReport, 'refused' | 'added' | 'replaced' | 'dropped'> {
    const { added, replaced, dropped } = this.changed;
    return {
      refused: [...this.refusals.values()],
      added: [...added],
      replaced: [...replaced],
      dropped: [...dropped],
    };
  }

  record(decision: Decision, { stream, time, type, schemaVersion, data }: DatedFact): void {
    const { rank, timer, commandId: old } = decision.note;
    const commandId = timer === undefined ? (decision.wanted?.commandId ?? old) : undefined;
    const retold = { ...(commandId !== undefined && { commandId }), rank };
    if (
      this.facts.push({ stream, time, type, schemaVersion, data: { ...data, retold } }) > MOST_EVENTS_RECORDED
    )
      throw tooLarge(`would record more than ${MOST_EVENTS_RECORDED} events`);
  }

  /** A decision has been made again. One that came to the same, at the same time, needs no note. */
  made(
    decision: Decision,
    { time, writes }: Pick<Trace, 'time' | 'writes'>,
    isNew: boolean,
    result: EventData = {},
  ): void {
    const { note, replacement, wanted, entry } = decision;
    const isSame = !isNew && !replacement && time === note.time && String(writes) === String(note.writes);
    if (!isSame)
      this.note(decision, { time, writes: [...writes], commandId: wanted?.commandId ?? note.commandId });
    if (!replacement || !wanted || note.step) return;
    if (replacement.path !== undefined) this.entries.push({ ...wanted, result, time });
    this.changed.added.add(wanted.commandId);
    if (entry && !note.dropped) this.changed.replaced.add(entry.commandId);
  }

  read({ note }: Decision, trace: Trace): void {
    for (const reading of readingsOf(trace, note.rank)) this.readings.push(reading);
  }

  /** Nothing is left in a command's place: by the Judge's choice, by a refusal, or as before. */
  dropped(decision: Decision, time: number, refusal?: Refusal): void {
    const { note, entry, wanted } = decision;
    const { commandId = note.commandId, name = '' } = wanted ?? entry ?? {};
    if (note.dropped && !refusal && time === note.time) return;
    this.note(decision, { time, writes: [], commandId, dropped: true });
    if (commandId === undefined) return;
    if (!refusal) {
      if (decision.replacement && !note.step) this.changed.dropped.add(commandId);
    } else if (!this.refusals.has(commandId)) {
      this.refusals.set(commandId, { commandId, command: name, code: refusal.code, detail: refusal.detail });
      if (this.refusals.size > MOST_REFUSED)
        throw tooLarge(`would have more than ${MOST_REFUSED} commands refused`);
    }
  }

  private note({ note: { rank, timer, step } }: Decision, now: Omit<Note, 'retcon' | 'rank'>): void {
    this.noted.set(rank, { rank, ...(timer !== undefined && { timer }), ...(step && { step }), ...now });
  }
}
