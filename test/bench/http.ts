import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRecord, type EventData } from '@leyline/kernel';
import { Pool } from 'undici';
import { OPERATOR_KEY, type Send } from './bench.js';

/** A lean client, since it shares the cores with what it measures. */
export class Http {
  private readonly pool: Pool;

  constructor(url: string) {
    this.pool = new Pool(url, { headersTimeout: 0, bodyTimeout: 0 });
  }

  async request(
    path: string,
    body?: object,
    headers: Record<string, string> = {},
  ): Promise<{ status: number; text: string }> {
    const answer = await this.pool.request({
      path,
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${OPERATOR_KEY}`, 'content-type': 'application/json', ...headers },
      body: body && JSON.stringify(body),
    });
    return { status: answer.statusCode, text: await answer.body.text() };
  }

  async json(path: string, body?: object): Promise<EventData> {
    const { status, text } = await this.request(path, body);
    const json: unknown = JSON.parse(text);
    if (status >= 300 || !isRecord(json)) throw new Error(`${path} answered ${status}: ${text}`);
    return json;
  }

  /** With a token of its own, and an idempotency key for each command. */
  async sender(world: string): Promise<Send> {
    const { token } = await this.json(`/v1/worlds/${world}/tokens`, { role: 'judge', name: 'A caller' });
    return async (name, body) => {
      const headers = { authorization: `Bearer ${String(token)}`, 'idempotency-key': randomUUID() };
      const { status, text } = await this.request(`/v1/worlds/${world}/commands/${name}`, body, headers);
      return status === 200 ? undefined : (/"code":"(.*?)"/.exec(text)?.[1] ?? text);
    };
  }

  /** Posts to a route of a world. It gives the reply, or the job that this became once that is done. */
  async outlast(world: string, route: string, body: object): Promise<EventData> {
    const reply = await this.json(`/v1/worlds/${world}/${route}`, body);
    let answer = isRecord(reply.job) ? reply.job : reply;
    while (answer.state === 'running') {
      await sleep(50);
      answer = await this.json(`/v1/worlds/${world}/jobs/${String(answer.id)}`);
    }
    if (answer.state === 'failed') throw new Error(`The job of ${route} failed.`);
    return answer;
  }

  /** Returns how many events it recorded. */
  async advance(world: string, by: unknown): Promise<number> {
    const { result, eventCount } = await this.outlast(world, 'commands/AdvanceTime', { by });
    return Number(isRecord(result) ? result.eventCount : eventCount);
  }

  async metric(name: string): Promise<number> {
    const { text } = await this.request('/metrics');
    return Number(new RegExp(`^${name}(?:{.*})? (\\S+)$`, 'm').exec(text)?.[1]);
  }

  async megabytes(): Promise<number> {
    return (await this.metric('process_resident_memory_bytes')) / 2 ** 20;
  }

  /** The most memory that the server held while `work` ran, sampled twice a second. */
  async peakDuring(work: () => Promise<unknown>): Promise<number> {
    const done = work().then(() => true);
    let peak = 0;
    do peak = Math.max(peak, await this.megabytes());
    while (!(await Promise.race([done, sleep(500, false)])));
    return Math.max(peak, await this.megabytes());
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
