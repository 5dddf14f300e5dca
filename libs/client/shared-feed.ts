import { isFinal, isRefusal } from './errors.js';
import { takeTurns } from './feed-turn.js';
import { bookmarkOf, connectToFeed, type FeedState } from './feed.js';
import { callEach } from './listeners.js';
import type { Page } from './listing.js';
import type { EventEnvelope } from './messages.js';
import type { Call, Transport, WithHeaders } from './transport.js';
import { backoff, pause } from './waiting.js';

/** How often a tab that does not have the feed asks for news. */
const POLL_MS = 1500;

type Heard = EventEnvelope & { readonly type: string };

/** Something that keeps a copy of a part of a world. */
export interface Watcher<Event = Heard> {
  /**
   * Read afresh: the events that follow come after this position. It is called first, and again after a restore
   * has lost what was heard, the world's id has come to mean another, or the caller's rights have changed.
   */
  onStart?(position: number): void;
  onEvent?(event: Event): void;
  /** The server answers again, and has all that was heard. A restore may have lost what was read ahead of that. */
  onResume?(position: number): void;
  onState?(state: FeedState): void;
  /** It was refused for good, as when its token is revoked or its world deleted. Nothing follows. */
  onError?(error: unknown): void;
}

/** The client, whose reads wait for all that it has heard. */
interface Owner {
  onHeard(position: number): void;
  onHistoryLost(): void;
}

/** From one start to the next. */
interface Run {
  readonly ending: AbortController;
  /** How far the log has been heard. Absent until the server has said where it ends. */
  bookmark?: string;
  rights?: string | null;
  state?: FeedState;
  wasInterrupted?: boolean;
}

const positionOf = (bookmark = '0') => parseInt(bookmark);

/** One caller's feed of one world, for any number of watchers. It is open while it has one. */
export class SharedFeed {
  private readonly watchers = new Set<Watcher>();
  private run: Run | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly owner: Owner,
  ) {}

  /** 0 until it has started. */
  get position(): number {
    return positionOf(this.run?.bookmark);
  }

  watch(watcher: Watcher): () => void {
    this.watchers.add(watcher);
    const { state } = this.run ?? this.start(0);
    if (this.position > 0) watcher.onStart?.(this.position);
    if (state) watcher.onState?.(state);
    return () => {
      if (this.watchers.delete(watcher) && this.watchers.size === 0) this.stop();
    };
  }

  /** Has the watchers hear all that the log holds now. The feed itself does not say when it has told all. */
  async catchUp(signal: AbortSignal): Promise<void> {
    for (let run = this.run; run; run = this.run) {
      try {
        await this.poll(run, { signal: AbortSignal.any([signal, run.ending.signal]) });
        return;
      } catch (error) {
        if (signal.aborted || run === this.run) throw error;
      }
    }
  }

  /** A read that reflects all that has been heard. It fails if the feed starts again. */
  async read<Body>(path: string, query: object, signal: AbortSignal): Promise<WithHeaders<Body>> {
    const { run, position } = this;
    if (!run) throw new Error('Nothing watches this feed.');
    const either = AbortSignal.any([signal, run.ending.signal]);
    return this.request(run, path, { query: { ...query, minPosition: position }, signal: either });
  }

  private start(delayMs: number): Run {
    this.stop();
    const run = (this.run = { ending: new AbortController() });
    void pause(delayMs, run.ending.signal).then(() => this.follow(run));
    return run;
  }

  /** Not at once, lest two servers that disagree for a moment keep it spinning. */
  private startAgain(): void {
    this.start(backoff(0));
  }

  private startAgainIfLost(run: Run, error: unknown): boolean {
    if (run !== this.run || !isRefusal(error, 'history-lost')) return false;
    this.owner.onHistoryLost();
    this.startAgain();
    return true;
  }

  private stop(): void {
    this.run?.ending.abort();
    this.run = undefined;
  }

  private async follow(run: Run): Promise<void> {
    if (run !== this.run) return;
    const turn = takeTurns(run.ending.signal);
    let failures = 0;
    const onLive = () => {
      failures = 0;
      this.enter(run, 'live');
    };
    while (run === this.run) {
      const { hasFeed, ended } = turn();
      const signal = AbortSignal.any([run.ending.signal, ended]);
      try {
        if (!hasFeed || run.bookmark === undefined) await this.poll(run, { signal, retries: 0 });
        if (hasFeed) await this.listen(run, signal, onLive);
        else {
          onLive();
          await pause(POLL_MS, signal);
          continue;
        }
      } catch (error) {
        if (signal.aborted) continue;
        if (!this.startAgainIfLost(run, error) && isFinal(error)) this.fail(error);
      }
      if (signal.aborted) continue;
      run.wasInterrupted = true;
      this.enter(run, 'reconnecting');
      await pause(backoff(failures++), signal);
    }
  }

  private async listen(run: Run, signal: AbortSignal, onLive: () => void): Promise<void> {
    const from = { after: positionOf(run.bookmark), bookmark: run.bookmark, signal };
    const onOpen = (headers: Headers) => {
      this.checkRights(run, headers);
      this.resume(run);
      onLive();
    };
    for await (const event of connectToFeed<Heard>(this.transport, from, onOpen)) this.hear(run, event);
  }

  /** It may run beside the feed, or beside itself: each goes on from what has been heard, and repeats are dropped. */
  private async poll(run: Run, call: Call): Promise<void> {
    for (let head = Infinity; positionOf(run.bookmark) < head;) {
      const { bookmark } = run;
      // A page past the end of the log is empty, and says where that end is.
      const after = bookmark === undefined ? Number.MAX_SAFE_INTEGER : positionOf(bookmark);
      const query = { after, bookmark, limit: 1000 };
      const { body, headers } = await this.request<Page<Heard>>(run, '/history/events', { ...call, query });
      const end = headers.get('Leyline-Bookmark');
      if (end === null)
        throw new Error('The server is older than this client, or a proxy drops its headers.');
      head = Math.min(head, Number(headers.get('Leyline-Position')));
      if (run.bookmark === undefined) {
        run.bookmark = end;
        this.tell(run, (watcher) => watcher.onStart?.(positionOf(end)));
      } else if (bookmark !== undefined) {
        this.resume(run);
        for (const event of body.items) this.hear(run, event);
        if (positionOf(end) > positionOf(run.bookmark)) run.bookmark = end;
      }
    }
  }

  private async request<Body>(run: Run, path: string, call: Call): Promise<WithHeaders<Body>> {
    try {
      const answer = await this.transport.jsonWithHeaders<Body>(path, call);
      this.checkRights(run, answer.headers);
      return answer;
    } catch (error) {
      this.startAgainIfLost(run, error);
      throw error;
    }
  }

  /** Throws unless the answer belongs with all the others of its run. */
  private checkRights(run: Run, headers: Headers): void {
    const rights = headers.get('Leyline-Rights');
    if ((run.rights ??= rights) !== rights && run === this.run) this.startAgain();
    run.ending.signal.throwIfAborted();
  }

  private hear(run: Run, event: Heard): void {
    if (event.position <= positionOf(run.bookmark)) return;
    run.bookmark = bookmarkOf(event);
    this.tell(run, (watcher) => watcher.onEvent?.(event));
  }

  private resume(run: Run): void {
    if (run.wasInterrupted) this.tell(run, (watcher) => watcher.onResume?.(positionOf(run.bookmark)));
    run.wasInterrupted = false;
  }

  private enter(run: Run, state: FeedState): void {
    if (run.state === state) return;
    run.state = state;
    this.tell(run, (watcher) => watcher.onState?.(state));
  }

  private fail(error: unknown): void {
    const last = new Set(this.watchers);
    this.watchers.clear();
    this.stop();
    callEach(last, (watcher) => watcher.onError?.(error));
  }

  private tell(run: Run, call: (watcher: Watcher) => void): void {
    if (run !== this.run) return;
    this.owner.onHeard(this.position);
    callEach(this.watchers, call);
  }
}
