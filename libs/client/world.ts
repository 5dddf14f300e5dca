import { sendBatch, type BatchCommand, type BatchOptions, type BatchResults } from './batch.js';
import type { Rules } from './description.js';
import { isRefusal, type Refusal } from './errors.js';
import { follow, type FeedOptions } from './feed.js';
import type { Forecast, ForecastRequest } from './forecast.js';
import { Gatherer } from './gatherer.js';
import { History } from './history.js';
import { outlasting, resuming, type Following, type Resuming } from './jobs.js';
import { Listing, type ByIds, type Paging } from './listing.js';
import type {
  BackgroundJob,
  ClockView,
  Job,
  Preview,
  ReadModelStatus,
  UndoPreview,
  WorldView,
} from './messages.js';
import { Mirror, type MirrorOptions } from './mirror.js';
import type { RetconChange, RetconReport } from './retcon.js';
import { Roster } from './roster.js';
import type * as Of from './shape.js';
import { SharedFeed, type Watcher } from './shared-feed.js';
import { Tokens } from './tokens.js';
import { segment, writing, type Abortable, type Transport, type WriteOptions } from './transport.js';
import { Webhooks } from './webhooks.js';
import { pause, POLL_MS } from './waiting.js';

export interface SendOptions<Progress = Job> extends WriteOptions, Following<Progress> {}

/** The job that a command becomes if it turns out long. */
export type JobOf<R extends Of.Shape, Name extends Of.CommandName<R>> = Name extends 'Retcon'
  ? BackgroundJob<Of.Reply<R, Name>>
  : Job;

export interface Fork {
  readonly id: string;
  readonly name?: string;
  readonly atPosition?: number;
  readonly atTime?: number;
  readonly seed?: string;
}

/** One world, as one caller. Reads reflect every command and event that its client has seen. */
export class World<R extends Of.Shape = Of.AnyRuleset> {
  readonly history: History<R>;
  readonly tokens: Tokens;
  readonly webhooks: Webhooks;
  readonly roster: Roster;

  constructor(
    readonly id: string,
    private readonly transport: Transport,
    private readonly positions: Map<string, number>,
    private readonly feeds: Map<string, SharedFeed>,
    private readonly gatherers: Map<string, Gatherer>,
  ) {
    this.history = new History(transport.under('/history'));
    this.tokens = new Tokens(transport.under('/tokens'));
    this.webhooks = new Webhooks(transport.under('/webhooks'));
    this.roster = new Roster(transport.under('/roster'), (position) => this.observe(position));
  }

  /** The position that reads wait for. */
  get position(): number {
    return this.positions.get(this.id) ?? 0;
  }

  /** Has reads wait for a position that was learnt elsewhere, such as from Kafka. */
  observe(position: number): void {
    this.positions.set(this.id, Math.max(this.position, position));
  }

  /** The same world with exactly the rights of another token, for a Judge. */
  actingAs<As extends Of.Shape = R>(tokenId: string): World<As> {
    return new World(this.id, this.transport.actingAs(tokenId), this.positions, this.feeds, this.gatherers);
  }

  /** Records the command once, however often the network makes it try. Throws a `Refusal`. */
  async send<Name extends Of.CommandName<R>>(
    name: Name,
    body: Of.Body<R, Name>,
    { onProgress, ...options }: SendOptions<JobOf<R, Name>> = {},
  ): Promise<Of.Reply<R, Name>> {
    const call = writing(options);
    const reply = await outlasting<Of.Reply<R, Name>, JobOf<R, Name>>(
      this.transport,
      () => this.gatherer().send(name, body, call),
      call,
      onProgress,
    );
    this.observe(reply.position);
    return reply;
  }

  /** As `send`, but a refusal that recorded nothing is returned. */
  async attempt<Name extends Of.CommandName<R>>(
    name: Name,
    body: Of.Body<R, Name>,
    options?: SendOptions<JobOf<R, Name>>,
  ): Promise<Of.Reply<R, Name> | Refusal> {
    try {
      return await this.send(name, body, options);
    } catch (error) {
      if (isRefusal(error) && error.status < 500) return error;
      throw error;
    }
  }

  /** Has up to 1,000 commands decided in order, and records each once. It returns their refusals, unless it is `atomic`. */
  batch<const Commands extends readonly BatchCommand<R>[]>(
    commands: Commands,
    options?: BatchOptions,
  ): Promise<BatchResults<R, Commands>>;
  batch(commands: readonly BatchCommand[], options: BatchOptions = {}): Promise<unknown> {
    return sendBatch(this.transport, commands, options, (position) => this.observe(position));
  }

  odds<Name extends Of.Chancy<R>>(
    name: Name,
    body: Of.Body<R, Name>,
    { signal }: Abortable = {},
  ): Promise<Of.Odds<R, Name>> {
    return this.transport.json(`/odds/${segment(name)}`, {
      method: 'POST',
      json: body,
      signal,
    });
  }

  /** What an advance of time would do. */
  preview(advance: Of.Body<R, 'AdvanceTime'>, { signal }: Abortable = {}): Promise<Preview> {
    const call = { method: 'POST', json: advance, slow: true, signal } as const;
    return this.transport.json('/previews/AdvanceTime', call);
  }

  /** What `UndoCommand` would take back. Throws the refusal that it would meet. */
  previewUndo(commandId: string, { signal }: Abortable = {}): Promise<UndoPreview> {
    const call = { method: 'POST', json: { commandId }, slow: true, signal } as const;
    return this.transport.json('/previews/UndoCommand', call);
  }

  /** Plays the future many times, and records nothing. To abort it is to stop it. */
  forecast(request: ForecastRequest<R>, options: Resuming<BackgroundJob<Forecast>> = {}): Promise<Forecast> {
    return resuming(this.transport, '/forecasts', request, options);
  }

  /** What `Retcon` would change, and which later commands it would have refused. */
  previewRetcon(
    changes: readonly RetconChange[],
    options: Resuming<BackgroundJob<RetconReport>> = {},
  ): Promise<RetconReport> {
    return resuming(this.transport, '/previews/Retcon', { changes }, options);
  }

  /** If its log is shorter than the one that this client saw, as that of a later world of the id is, reads stop waiting for that. */
  async describe({ signal }: Abortable = {}): Promise<WorldView> {
    const seen = this.position;
    const view = await this.transport.json<WorldView>('', { signal });
    if (view.position < seen) this.positions.set(this.id, view.position);
    return view;
  }

  async rename(name: string, options?: WriteOptions): Promise<WorldView> {
    const view = await this.transport.json<WorldView>('', {
      ...writing(options),
      method: 'PATCH',
      json: { name },
    });
    this.observe(view.position);
    return view;
  }

  /** For good, with its history and its tokens. Its forks stay. */
  async delete(options?: WriteOptions): Promise<void> {
    await this.transport.text('', { ...writing(options), method: 'DELETE', query: { confirm: this.id } });
    this.positions.delete(this.id);
  }

  /** The options and tables in force. */
  rules({ signal }: Abortable = {}): Promise<Rules<R['options']>> {
    return this.transport.json('/rules', { signal });
  }

  clock({ signal }: Abortable = {}): Promise<ClockView> {
    return this.transport.json('/clock', { signal });
  }

  job(id: string, { signal }: Abortable = {}): Promise<Job> {
    return this.transport.json(`/jobs/${segment(id)}`, { signal });
  }

  /** Any job that is no advance. */
  backgroundJob(id: string, { signal }: Abortable = {}): Promise<BackgroundJob> {
    return this.transport.json(`/jobs/${segment(id)}`, { signal });
  }

  list<Path extends Of.CollectionName<R>>(
    collection: Path,
    query?: R['collections'][Path]['filters'] & ByIds & Paging,
  ): Listing<Of.View<R, Path>>;
  list(collection: string, query?: object): Listing<unknown> {
    return new Listing(this.transport, `/${segment(collection)}`, { ...this.fresh(), ...query });
  }

  get<Path extends Of.CollectionName<R>>(
    collection: Path,
    id: string,
    { signal }: Abortable = {},
  ): Promise<Of.View<R, Path>> {
    return this.transport.json(`/${segment(collection)}/${segment(id)}`, { query: this.fresh(), signal });
  }

  /** Events as they happen. It reconnects for ever, and throws only if refused, as when its token is revoked. */
  async *feed<Type extends Of.EventType<R> = Of.EventType<R>>(
    options: FeedOptions<Type> = {},
  ): AsyncGenerator<Of.WorldEvent<R, Type>, void> {
    try {
      yield* follow<Of.WorldEvent<R, Type>>(this.transport, options, ({ position }) =>
        this.observe(position),
      );
    } catch (error) {
      // Or else reads would wait for a position that is gone.
      if (isRefusal(error, 'history-lost')) this.positions.delete(this.id);
      throw error;
    }
  }

  /** A live local copy of a collection, or of what some filters leave of it. Close it when it is no longer needed. */
  mirror<Path extends Of.CollectionName<R>>(
    collection: Path,
    options?: Omit<R['collections'][Path]['filters'], 'sort'> & ByIds & MirrorOptions,
  ): Mirror<Of.View<R, Path>>;
  mirror(collection: string, options: ByIds & MirrorOptions = {}): Mirror<unknown> {
    return new Mirror(this.sharedFeed(), `/${segment(collection)}`, options);
  }

  /** Listens in on the one feed that this client's mirrors of the world share. Returns what ends that. */
  watch(watcher: Watcher<Of.WorldEvent<R>>): () => void {
    return this.sharedFeed().watch(watcher);
  }

  fork(fork: Fork, options?: WriteOptions): Promise<WorldView> {
    return this.transport.json('/forks', { ...writing(options), json: fork, slow: true });
  }

  readModel({ signal }: Abortable = {}): Promise<ReadModelStatus> {
    return this.transport.json('/read-model', { signal });
  }

  /** Resolves once the new read model serves, or has parked: see `rebuild.parked`. */
  async rebuildReadModel({
    signal,
    onProgress,
  }: Abortable & { onProgress?: (status: ReadModelStatus) => void } = {}): Promise<ReadModelStatus> {
    const call = { method: 'POST', signal } as const;
    let status = await this.transport.json<ReadModelStatus>('/read-model/rebuild', call);
    while (status.rebuild?.parked === null) {
      onProgress?.(status);
      await pause(POLL_MS, signal);
      status = await this.readModel({ signal });
    }
    return status;
  }

  /** Has a parked read model tried again. */
  retryReadModel({ signal }: Abortable = {}): Promise<ReadModelStatus> {
    return this.transport.json('/read-model/retry', { method: 'POST', signal });
  }

  private gatherer(): Gatherer {
    const { key } = this.transport;
    const gatherer = this.gatherers.get(key) ?? new Gatherer(this.transport);
    this.gatherers.set(key, gatherer);
    return gatherer;
  }

  private sharedFeed(): SharedFeed {
    const feed =
      this.feeds.get(this.transport.key) ??
      new SharedFeed(this.transport, {
        onHeard: (position) => this.observe(position),
        onHistoryLost: () => this.positions.delete(this.id),
      });
    this.feeds.set(this.transport.key, feed);
    return feed;
  }

  private fresh(): { minPosition?: number } {
    return { minPosition: this.position || undefined };
  }
}
