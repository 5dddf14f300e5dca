import {
  readsAll,
  Teller,
  News,
  RULES_STREAM,
  showPastTo,
  streamsNamedBy,
  type Calendar,
  type Caller,
  type Model,
  type Notice,
  type SecretsSource,
  type Sight,
  type Withdrawal,
  type WorldEvent,
} from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { Timeline } from '@leyline/store';
import { matches, type EventFilter } from './event-filter.js';
import { nameLookupIn, type NameLookup } from './names.js';
import { remembering } from './remembering.js';
import { withdrawalsAmong } from './withdrawals.js';

export type Told = Notice & { readonly status?: Withdrawal; readonly sentence?: string };

/** A client that knows nothing of `status` must not tell a withdrawn event as fact either. */
const CAUTIONS: Record<Withdrawal, string> = { undone: 'Undone: ', replaced: 'Replaced: ' };

/**
 * Shows a world's past by what is hidden, and what things are called, today. It remembers what it has
 * looked up, so it serves one page, for however many readers.
 */
export class Viewpoint {
  private readonly secrets: SecretsSource;
  private knownCalendar: Promise<Calendar> | undefined;

  private readonly transitions = remembering(async (events: readonly WorldEvent[]) => {
    const last = events.reduce((most, { position }) => Math.max(most, position), 0);
    const first = events.reduce((least, { position }) => Math.min(least, position), last);
    const transitions = await this.world.log.asOf(last).transitions(events);
    const rulesAt = await this.world.rules.during(first, last);
    return new Map(
      [...transitions].map(([event, each]) => [event, { ...each, rules: rulesAt(event.position) }]),
    );
  });

  private readonly withdrawals = remembering(async (events: readonly WorldEvent[]) => {
    const { log } = this.world;
    const withdrawalOf = await withdrawalsAmong(log, await Timeline.of(log), events);
    return new Map(events.map((event) => [event, withdrawalOf(event)]));
  });

  constructor(
    private readonly world: KnownWorld,
    private readonly names: NameLookup = nameLookupIn(world.log),
  ) {
    const { log } = world;
    const hidden = remembering<string, string>(
      async (streams) => new Map((await log.hiddenAmong(streams)).entries()),
    );
    this.secrets = {
      hiddenAmong: async (streams) => new Set((await hidden(streams)).keys()),
      lineages: remembering((streams) => log.lineages(streams)),
      shutLineages: remembering((streams) => log.shutLineages(streams)),
    };
  }

  calendar(): Promise<Calendar> {
    return (this.knownCalendar ??= this.world.rules.now().then(({ calendar }) => calendar));
  }

  show<Shown>(caller: Caller, show: (sight: Sight) => Shown): Promise<Shown> {
    return showPastTo(this.world.setup.ruleset, caller, this.secrets, show);
  }

  /** What the caller may read of the events, each with its sentence. */
  async story(caller: Caller, events: readonly WorldEvent[]): Promise<Told[]> {
    return this.told(caller, await this.show(caller, (sight) => sight.events(events)));
  }

  /** What the caller may read of the events, and word of each that changed their view though they may not. Each says if it is withdrawn. */
  async news(caller: Caller, events: readonly WorldEvent[], filter: EventFilter): Promise<Told[]> {
    const isPlain = readsAll(caller) && events.every(({ stream }) => stream !== RULES_STREAM);
    const notices = isPlain ? events : await this.notices(caller, events);
    const withdrawals = await this.withdrawals(events);
    const statuses = new Map([...withdrawals].map(([{ position }, status]) => [position, status]));
    const wanted = notices
      .filter((notice) => matches(filter, notice))
      .map((notice) => {
        const status = statuses.get(notice.position);
        return status ? { ...notice, status } : notice;
      });
    return filter.sentences ? this.told(caller, wanted) : wanted;
  }

  /** The kinds whose events may come to the caller with a stream in their `affects`, the rules aside. */
  kindsAffecting(caller: Caller, stream: string): Promise<Model[]> {
    const { ruleset } = this.world.setup;
    return this.show(caller, (sight) =>
      readsAll(caller) ? [] : new News(ruleset, sight).kindsAffecting(stream),
    );
  }

  private async notices(caller: Caller, events: readonly WorldEvent[]): Promise<Notice[]> {
    const { ruleset } = this.world.setup;
    const transitions = await this.transitions(
      await this.show(caller, (sight) => {
        const news = new News(ruleset, sight);
        return readsAll(caller) ? [] : events.filter((event) => news.turnsOnTransition(event));
      }),
    );
    return this.show(caller, (sight) => {
      const news = new News(ruleset, sight);
      return events.flatMap((event) => news.of(event, transitions.get(event)) ?? []);
    });
  }

  private async told(caller: Caller, shown: readonly Told[]): Promise<Told[]> {
    const { setup } = this.world;
    const named = new Set(shown.flatMap((event) => [event.stream, ...streamsNamedBy(event, setup.ruleset)]));
    const bearers = await this.names([...named]);
    const teller = new Teller(setup, await this.calendar(), (stream, position) => {
      const bearer = bearers.get(stream);
      return bearer?.lineage?.isFormerAt(position) ? undefined : bearer?.named;
    });
    // Worded outside `show`, whose first run may take a glimpse of an event for the whole of it.
    const worded = await this.show(caller, (sight) =>
      shown.map((event) => ({ event, wording: sight.wording(event) })),
    );
    return worded.map(({ event, wording }) => ({
      ...event,
      sentence: (event.status ? CAUTIONS[event.status] : '') + teller[wording](event),
    }));
  }
}
