import { readBody } from '../input/body.js';
import type { JournalEntry } from '../journal/journal.js';
import { Refusal } from '../refusal.js';
import type { Calendar } from '../time/calendar.js';
import { timeAt } from '../time/date.js';
import { AdvanceTime, advanceTarget } from '../world/advance-time.js';
import { comparePlaces, type Decision } from './decision.js';

const isRecordedAdvance = ({ isAdvance, note }: Decision) => isAdvance && !note.dropped;

/** When the old story's commands take place in the new, once an advance has been changed. */
export class ShiftedClock {
  /** Where the advance under way is going, or where the last one ended. */
  target: number;
  /** The same in the old story, in which nothing but an advance moves the clock. */
  private oldTarget: number;
  private shift = 0;
  /** The latest first. */
  private readonly advances: Decision[];

  constructor(
    ahead: readonly Decision[],
    private readonly oldEnd: number,
    /** Of each story, as far as it has been walked. */
    private readonly calendars: () => { readonly old: Calendar; readonly new: Calendar },
  ) {
    this.advances = ahead.filter(isRecordedAdvance).sort((a, b) => comparePlaces(b.note, a.note));
    this.target = this.oldTarget = this.nextStart();
  }

  /** Whether from this command on the two clocks agree again. */
  agreesAt(command: Decision): boolean {
    return this.target === this.oldTarget && this.timeOf(command) === command.note.time;
  }

  /** A command that was sent during an advance stays as far into it, unless it now ends sooner. */
  timeOf({ note: { time } }: Decision): number {
    return time < this.oldTarget ? Math.min(this.target, time + this.shift) : this.target;
  }

  /** Sets off on an advance, or on what is left of it. Gives the span that it now has, and whether that is new. */
  begin(advance: Decision, now: number): { to: number; isChanged: boolean } | Refusal {
    const { note, wanted, replacement } = advance;
    const [left, isRecorded] = [this.target - now, isRecordedAdvance(advance)];
    if (isRecorded) {
      this.advances.pop();
      this.oldTarget = this.nextStart();
    }
    const oldTo = isRecorded ? this.oldTarget : note.time;
    const to = wanted
      ? this.targetOf(wanted, now, replacement ? undefined : { from: note.time, to: oldTo })
      : now;
    const reached = to instanceof Refusal ? now : to;
    this.target = isRecorded ? reached : reached + left;
    this.shift = (isRecorded ? now : reached) - note.time;
    return to instanceof Refusal
      ? to
      : { to, isChanged: replacement !== undefined || now !== note.time || to !== oldTo };
  }

  private nextStart(): number {
    return this.advances.at(-1)?.note.time ?? this.oldEnd;
  }

  /** `from` guards against a race that is long over. A tick, or an advance that was cut short, keeps its length. */
  private targetOf(
    { body }: JournalEntry,
    now: number,
    old?: { from: number; to: number },
  ): number | Refusal {
    const command = readBody(AdvanceTime, body);
    if (command instanceof Refusal) return command;
    const { by, to, keeps } = command;
    const calendars = this.calendars();
    const meant = typeof to === 'object' ? timeAt(to, calendars.old) : to;
    const keepsLength = old && (keeps !== undefined || meant !== old.to);
    return advanceTarget(keepsLength ? { to: now + old.to - old.from } : { by, to }, now, calendars.new);
  }
}
