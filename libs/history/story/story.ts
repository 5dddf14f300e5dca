import {
  clamp,
  compareInStory,
  retoldIn,
  StateRestored,
  TimeAdvanced,
  WORLD_STREAM,
  type Corrections,
  type Head,
  type WorldEvent,
} from '@leyline/kernel';
import type { EventRange, WorldLog } from '@leyline/store';
import { withdrawalsAmong } from '../withdrawals.js';
import { merged } from './merged.js';

const EVENTS_A_PAGE = 2000;
/** Among all the retcons that are read side by side. */
const EVENTS_HELD = 10_000;
const FEWEST_A_PAGE = 10;

type Pages = AsyncGenerator<WorldEvent[]>;

/** What happened up to a moment: the events that stood at its position, in the order in which they took place. */
export class Story {
  private constructor(
    private readonly log: WorldLog,
    private readonly moment: Head,
    private readonly corrections: Corrections,
  ) {}

  static async upTo(log: WorldLog, moment: Head): Promise<Story> {
    return new Story(log, moment, await log.events.corrections(moment.position));
  }

  /** Of the events that were recorded after a position. */
  ofStream(stream: string, after = 0): Pages {
    return this.cut(this.standing({ stream, after, upTo: this.moment.position }));
  }

  /** Each retcon's events are in order among themselves, and so are all the others. */
  ofWorld(after: number): Pages {
    const retcons = this.corrections.standingRetcons.filter(
      ({ position, data }) => position > after && Number(data.since) <= this.moment.time,
    );
    const size = clamp(Math.floor(EVENTS_HELD / retcons.length), FEWEST_A_PAGE, EVENTS_A_PAGE);
    const retold = retcons.map(({ position, data }) =>
      this.standing(
        { after: Math.max(after, position - 1 - Number(data.eventCount)), upTo: position - 1 },
        size,
      ),
    );
    return this.cut(merged([this.firstTold(after), ...retold], compareInStory, EVENTS_A_PAGE));
  }

  private async *firstTold(after: number): Pages {
    let time = 0;
    for await (const page of this.standing({ after, upTo: this.moment.position })) {
      yield page
        .filter((event) => !retoldIn(event))
        .map((event) => {
          time = Math.max(time, this.timeOf(event));
          return time === event.time ? event : { ...event, time };
        });
    }
  }

  /** What is final, such as a change of seed, outlasts the time at which it was recorded if the clock is set back. */
  private timeOf({ stream, type, position, time }: WorldEvent): number {
    if (stream !== WORLD_STREAM || type === TimeAdvanced.type) return time;
    const { corrections } = this;
    return corrections.events.reduce(
      (least, later) =>
        later.position > position && later.time < least && !corrections.isUndone(later.commandId)
          ? later.time
          : least,
      time,
    );
  }

  private async *standing(range: Omit<EventRange, 'limit'>, size = EVENTS_A_PAGE): Pages {
    for await (const page of this.log.events.pages({ ...range, ticks: 'none' }, size)) {
      const withdrawalOf = await withdrawalsAmong(this.log, this.corrections, page);
      yield page.filter((event) => event.type !== StateRestored.type && !withdrawalOf(event));
    }
  }

  private async *cut(pages: Pages): Pages {
    for await (const page of pages) {
      const past = page.filter(({ time }) => time <= this.moment.time);
      yield past;
      if (past.length < page.length) return;
    }
  }
}
