import { isRecord } from '@leyline/kernel';
import { Loop } from '@leyline/platform';
import { Logger } from '@nestjs/common';
import { errors, Pool, type Dispatcher } from 'undici';

const PROBE_EVERY_MS = 1000;
const CONNECT_WITHIN_MS = 3000;
/** An app gives its own checks 3 s, so a probe that takes longer than this has found it stuck. */
const ANSWER_WITHIN_MS = 5000;

const SILENT = 'It does not answer.';

const logger = new Logger('Gateway');

/** One process of an app, and what the gateway knows of its health. */
export class Instance {
  /** As it last said. Release 0.1.0 does not say. */
  generation = 0;
  private connections: Pool;
  private fault: string | undefined;
  private probing: Promise<string | undefined> | undefined;
  private readonly closing = new AbortController();
  private readonly watcher = new Loop('Gateway', PROBE_EVERY_MS, () => this.probe().then(() => false));

  constructor(
    readonly app: string,
    readonly url: string,
    private readonly stallMs: number,
  ) {
    this.connections = this.newPool();
  }

  get ready(): boolean {
    const waited = Date.now() - (this.watcher.waitingSince ?? Date.now());
    return this.fault === undefined && waited < ANSWER_WITHIN_MS;
  }

  request(options: Omit<Dispatcher.RequestOptions, 'origin'>): Promise<Dispatcher.ResponseData> {
    return this.connections.request(options);
  }

  /** Asks now, and says what is wrong, or nothing. */
  async check(): Promise<string | undefined> {
    const overdue = new Promise<string>((resolve) => setTimeout(resolve, ANSWER_WITHIN_MS, SILENT).unref());
    return Promise.race([this.probe(), overdue]);
  }

  watch(): void {
    this.watcher.start();
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.connections.destroy(), this.watcher.stop()]);
  }

  /** A feed, an import or a verification may take any time, so the probe stands in for timeouts. */
  private newPool(): Pool {
    return new Pool(this.url, { connectTimeout: CONNECT_WITHIN_MS, headersTimeout: 0, bodyTimeout: 0 });
  }

  private probe(): Promise<string | undefined> {
    return (this.probing ??= this.readiness().then((fault) => {
      if (!this.closing.signal.aborted && !fault !== !this.fault)
        logger[fault ? 'warn' : 'log']({
          instance: this.url,
          msg: `${this.app}: ${fault ?? 'Ready again.'}`,
        });
      this.probing = undefined;
      return (this.fault = fault);
    }));
  }

  private async readiness(): Promise<string | undefined> {
    try {
      const { statusCode, body } = await this.request({
        method: 'GET',
        path: '/health/ready',
        headersTimeout: Math.max(this.stallMs, ANSWER_WITHIN_MS),
        bodyTimeout: ANSWER_WITHIN_MS,
      });
      const answer = await body.json();
      if (statusCode === 200) {
        this.generation = isRecord(answer) ? Number(answer.generation ?? 0) : 0;
        return undefined;
      }
      return isRecord(answer) && typeof answer.detail === 'string' ? answer.detail : SILENT;
    } catch (error) {
      // A frozen process takes connections and answers none. Its callers would wait for ever.
      if (error instanceof errors.HeadersTimeoutError) {
        void this.connections.destroy();
        this.connections = this.newPool();
      }
      return SILENT;
    }
  }
}
