import type { GameDate } from './calendar.js';
import type { Rules } from './description.js';
import { Listing, type ByIds, type Paging } from './listing.js';
import type { Die, Json } from './messages.js';
import type { CollectionName, EventType, Shape, View, WorldEvent } from './shape.js';
import { segment, type Abortable, type Transport } from './transport.js';

/** The present, unless one of these is given. */
export interface Moment extends Abortable {
  readonly atPosition?: number;
  readonly atTime?: number;
}

/** A range of game time, with both its ends. Either may be left out. */
export interface Period {
  readonly fromTime?: number;
  readonly toTime?: number;
}

export interface EventQuery<Type extends string = string> extends Paging<number>, Period {
  /** From `bookmarkOf`. If a restore has lost that event, the listing is refused as `history-lost`. */
  readonly bookmark?: string;
  readonly stream?: string;
  readonly type?: Type | readonly Type[];
  readonly sentences?: boolean;
  /** Each of a long run of the clock's own advances, and not only the last. */
  readonly ticks?: boolean;
}

export interface JournalQuery extends Paging<string | number> {
  readonly command?: string | readonly string[];
  /** Only the commands with an event in it, standing or not. */
  readonly stream?: string;
  /** The clock's own advances too. */
  readonly ticks?: boolean;
}

/** An accepted command, and what has become of it. */
export interface JournalledCommand {
  readonly commandId: string;
  readonly command: string;
  readonly body: unknown;
  readonly actor: string;
  readonly position: number;
  /** When it was sent, in the corrected story. */
  readonly time: number;
  readonly status: 'stands' | 'undone' | 'replaced' | 'dropped';
  /** The retcon that put it in. */
  readonly retcon?: string;
  readonly replaces?: string;
  readonly replacedBy?: string;
  /** The command that it was put in just before. */
  readonly before?: string;
}

/** One step of a gauge, such as a point of corruption. */
export interface Change {
  readonly position: number;
  readonly time: number;
  readonly date: GameDate;
  readonly change: number;
  readonly total: number;
  readonly cause: string;
  readonly sentence: string;
  readonly dice: readonly Die[];
  readonly commandId: string;
  readonly data: Json;
}

export interface Verification {
  readonly ok: boolean;
  readonly events: number;
  readonly dice: number;
  readonly problems: readonly {
    readonly code: string;
    readonly position?: number;
    readonly stream?: string;
    readonly detail: string;
  }[];
}

type Gauge<R extends Shape, Path extends CollectionName<R>> = R['collections'][Path]['gauge'];

/** A world's past. It is read from the log itself, so it is never behind a command. */
export class History<R extends Shape> {
  constructor(private readonly transport: Transport) {}

  events<Type extends EventType<R> = EventType<R>>(
    query: EventQuery<Type> = {},
  ): Listing<WorldEvent<R, Type>, number> {
    return new Listing(this.transport, '/events', query);
  }

  /** The journal, for a Judge. `after` is a position, or a command's id. */
  commands(query: JournalQuery = {}): Listing<JournalledCommand, string | number> {
    return new Listing(this.transport, '/commands', query);
  }

  command(commandId: string, { signal }: Abortable = {}): Promise<JournalledCommand> {
    return this.transport.json(`/commands/${segment(commandId)}`, { signal });
  }

  list<Path extends CollectionName<R>>(
    collection: Path,
    query: Moment & ByIds & Paging = {},
  ): Listing<View<R, Path>> {
    return new Listing(this.transport, `/${segment(collection)}`, query);
  }

  get<Path extends CollectionName<R>>(
    collection: Path,
    id: string,
    { signal, ...query }: Moment = {},
  ): Promise<View<R, Path>> {
    return this.transport.json(`/${segment(collection)}/${segment(id)}`, { query, signal });
  }

  rules({ signal, ...query }: Moment = {}): Promise<Rules<R['options']>> {
    return this.transport.json('/rules', { query, signal });
  }

  /** Every change of each gauge, the oldest first. */
  async explain<Path extends CollectionName<R>>(
    collection: Path,
    id: string,
    { signal, ...moment }: Moment = {},
  ): Promise<Record<Gauge<R, Path>, Change[]>> {
    const path = `/${segment(collection)}/${segment(id)}/explain`;
    const all: Record<string, Change[]> = {};
    for (let after: number | null = 0; after !== null;) {
      const call = { query: { ...moment, after }, signal };
      const page: Record<string, Change[] | number | null> = await this.transport.json(path, call);
      for (const [gauge, changes] of Object.entries(page)) {
        if (Array.isArray(changes)) all[gauge] = (all[gauge] ?? []).concat(changes);
      }
      after = typeof page.next === 'number' ? page.next : null;
    }
    return all;
  }

  /** The story as Markdown: the world's, or that of one character or place. */
  chronicle(
    options: Moment & Period & { after?: number; of?: [CollectionName<R>, string] } = {},
  ): Promise<string> {
    const { signal, of = [], ...query } = options;
    return this.transport.text(`${of.map((part) => `/${segment(part)}`).join('')}/chronicle`, {
      query,
      signal,
    });
  }

  /** NDJSON, as it arrives. A stream that is cut short fails. */
  export({ signal }: Abortable = {}): Promise<ReadableStream<Uint8Array>> {
    return this.transport.download('/export', { signal });
  }

  verify({ signal }: Abortable = {}): Promise<Verification> {
    return this.transport.json('/verify', { signal, slow: true });
  }
}
