import { expect } from '@jest/globals';
import { Hold } from './hold.fixture.js';
import type { Entry } from './ledger.fixture.js';
import { until } from './patience.fixture.js';
import { CEREMONIALIST, type Play } from './play.fixture.js';

const RESIDENTS = 45;
export const YEAR = 360 * 86_400;
/** A position this far into the advance is past its first chunk. */
const PAST_FIRST_CHUNK = 1100;
const WITHIN_SECOND_CHUNK = 800;

/** A year's advance in a world where it takes several chunks. Every such world has the same seed and people. */
export class Year {
  private sent: Promise<Entry> | undefined;

  private constructor(
    private readonly play: Play,
    readonly world: string,
    private readonly head: number,
  ) {}

  static async prepare(play: Play): Promise<Year> {
    const world = await play.found();
    const power = { source: 'chaos', rank: 'supreme' };
    await play.send(world, 'CreatePlace', { id: 'pit', name: 'The Pit', area: 2500, power });
    const positions = await Promise.all(
      Array.from({ length: RESIDENTS }, async (_, index) => {
        const character = `resident-${index}`;
        await play.send(world, 'CreateCharacter', { id: character, name: character, ...CEREMONIALIST });
        return (await play.send(world, 'ResideInSinkhole', { character, place: 'pit' })).reply.position;
      }),
    );
    return new Year(play, world, Math.max(...positions));
  }

  /** Sends the advance, and keeps sending it until it is answered. */
  begin(): this {
    this.sent = this.play.ledger.insist(this.play.ways(this.world), 'AdvanceTime', { by: { years: 1 } });
    this.sent.catch(() => undefined);
    return this;
  }

  /** Holds the second chunk, which is not the last. */
  hold(url: string): Promise<Hold> {
    return Hold.commit(
      url,
      this.world,
      this.head + PAST_FIRST_CHUNK + this.play.chance.below(WITHIN_SECOND_CHUNK),
    );
  }

  /** Begins the advance, and resolves when part of it is committed and the next chunk is held. */
  async holdHalfway(url: string): Promise<Hold> {
    const hold = await this.hold(url);
    this.begin();
    await hold.struck();
    const time = await this.time();
    expect(time).toBeGreaterThan(0);
    expect(time).toBeLessThan(YEAR);
    return hold;
  }

  /** Waits for the advance to end, and returns its events, less what differs from one world to the next. */
  async events(): Promise<string[]> {
    const { outcome, commandId } = await this.sent;
    expect(outcome).toBe('acknowledged');
    const [judge] = this.play.ways(this.world);
    const job = await until(async () => {
      const found = await judge.get(`/jobs/${commandId}`);
      return found.state !== 'running' && found;
    });
    const log = await until(() => this.play.ways(this.world, 'chronicle')[0].events());
    const events = log.filter((event) => event.commandId === commandId);
    expect(job).toMatchObject({ state: 'done', time: YEAR, eventCount: events.length });
    return events.map(({ time, stream, version, type, data }) =>
      JSON.stringify([time, stream, version, type, data]),
    );
  }

  async time(): Promise<number> {
    return (await this.play.ways(this.world, 'query')[0].get()).time;
  }
}
