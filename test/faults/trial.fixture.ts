import { expect } from '@jest/globals';
import type { Hold } from './hold.fixture.js';
import type { Play } from './play.fixture.js';
import type { Stack } from './stack.fixture.js';
import { Year } from './year.fixture.js';

export interface Fault {
  readonly name: string;
  /** Brings the fault about, proves that it struck, and lifts it. Clients are at play when it is called. */
  strike(trial: Trial): Promise<void>;
  /** Whether it puts the worlds of earlier trials at risk too. */
  readonly reachesBack?: boolean;
  /** Whether the dice go another way after it. */
  readonly changesSeed?: boolean;
  /** Whether it is left to the long run. */
  readonly slow?: boolean;
}

/** One fault, struck in worlds of its own. */
export class Trial {
  /** The worlds that clients are busy in. */
  readonly busy: string[] = [];
  private readonly holds: Hold[] = [];
  private readonly years: Year[] = [];

  constructor(
    readonly stack: Stack,
    readonly play: Play,
  ) {}

  async begin(): Promise<void> {
    this.busy.push(await this.play.found(), await this.play.found());
    await this.play.start(this.busy);
  }

  /** An advance that must end with the same events as an undisturbed one. */
  async year(): Promise<Year> {
    const year = await Year.prepare(this.play);
    this.years.push(year);
    return year;
  }

  async midAdvance(): Promise<Hold> {
    return this.keep(await (await this.year()).holdHalfway(this.stack.postgres.url));
  }

  /** Has a hold released at the end, should the trial fail before it does so itself. */
  keep(hold: Hold): Hold {
    this.holds.push(hold);
    return hold;
  }

  async expectYearsToGive(
    undisturbed: readonly string[],
    { changesSeed }: Partial<Fault> = {},
  ): Promise<void> {
    const comparable = (events: readonly string[]) =>
      changesSeed
        ? events.map((event) => JSON.parse(event)).map(([time, stream, , type]) => [time, stream, type])
        : events;
    for (const year of this.years) expect(comparable(await year.events())).toEqual(comparable(undisturbed));
  }

  async clearUp(): Promise<void> {
    await Promise.all(this.holds.map((hold) => hold.release()));
    await this.stack.mend();
    await this.play.stop();
  }
}
