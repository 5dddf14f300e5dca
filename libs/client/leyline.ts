import type { RulesetDescription, RulesetSummary } from './description.js';
import { withExpandedSchemas } from './expanded.js';
import type { Gatherer } from './gatherer.js';
import { Listing, type Paging } from './listing.js';
import type { Caller, NewWorld, ReadModelStatus, WorldView } from './messages.js';
import type { AnyRuleset, Shape, ShapeOf } from './shape.js';
import type { SharedFeed } from './shared-feed.js';
import {
  segment,
  Transport,
  writing,
  type Abortable,
  type Connection,
  type Upload,
  type WriteOptions,
} from './transport.js';
import { World } from './world.js';

/** A Leyline server, as one caller. */
export class Leyline {
  private readonly transport: Transport;
  private readonly positions = new Map<string, number>();
  private readonly feeds = new Map<string, SharedFeed>();
  private readonly gatherers = new Map<string, Gatherer>();

  constructor(connection: Connection) {
    if (!/^https?:\/\/[^/?#@]+[^?#]*$/i.test(connection.url)) {
      throw new TypeError('The url must be like http://127.0.0.1:3000, without a user, query or fragment.');
    }
    this.transport = new Transport(connection, '/v1');
  }

  /** Name the ruleset's type, as in `world<Eldritch>('auran')`, to have commands and views checked. */
  world<R extends Shape = AnyRuleset>(id: string): World<R> {
    return new World(
      id,
      this.transport.under(`/worlds/${segment(id)}`),
      this.positions,
      this.feeds,
      this.gatherers,
    );
  }

  async createWorld<const Id extends string>(
    choices: NewWorld<Id, ShapeOf<Id>['options']>,
    options?: WriteOptions,
  ): Promise<World<ShapeOf<Id>>> {
    return this.entered(await this.transport.json('/worlds', { ...writing(options), json: choices }));
  }

  /** Makes a new world from an export, which is sent as it is read. `keepSeed` is for moving a world. */
  async importWorld<R extends Shape = AnyRuleset>(
    id: string,
    ndjson: Upload,
    { keepSeed, ...options }: WriteOptions & { readonly keepSeed?: boolean } = {},
  ): Promise<World<R>> {
    const upload = { type: 'application/x-ndjson', content: ndjson };
    const call = { ...writing(options), query: { id, keepSeed }, upload, slow: true };
    return this.entered(await this.transport.json('/imports', call));
  }

  worlds(paging: Paging = {}): Listing<WorldView> {
    return new Listing(this.transport, '/worlds', paging);
  }

  caller({ signal }: Abortable = {}): Promise<Caller> {
    return this.transport.json('/caller', { signal });
  }

  rulesets({ signal }: Abortable = {}): Promise<RulesetSummary[]> {
    return new Listing<RulesetSummary>(this.transport, '/rulesets', { signal }).all();
  }

  async ruleset(id: string, { signal }: Abortable = {}): Promise<RulesetDescription> {
    return withExpandedSchemas(await this.transport.json(`/rulesets/${segment(id)}`, { signal }));
  }

  /** The text of a `.d.ts` file that makes a ruleset's types known to this client. */
  rulesetTypes(id: string, { signal }: Abortable = {}): Promise<string> {
    return this.transport.text(`/rulesets/${segment(id)}/types`, { signal });
  }

  readModels(query: Paging & { readonly parked?: boolean } = {}): Listing<ReadModelStatus> {
    return new Listing(this.transport, '/read-models', query);
  }

  /** The embedded database, as a file for `leyline restore`. */
  backUp({ signal }: Abortable = {}): Promise<ReadableStream<Uint8Array>> {
    return this.transport.download('/backup', { signal });
  }

  private entered<R extends Shape>({ id, position }: WorldView): World<R> {
    this.positions.set(id, position);
    return this.world(id);
  }
}
