import { randomUUID } from 'node:crypto';
import type { Answer, World } from '../api/api.fixture.js';
import { until } from './patience.fixture.js';

export interface Entry {
  readonly world: string;
  readonly command: string;
  /** Text in the body that its events repeat, by which it is found in the log even if no reply came. */
  readonly mark?: string;
  outcome: 'acknowledged' | 'refused' | 'unknown';
  commandId?: string;
  reply?: any;
}

export const MARK = /mark-[0-9a-f-]{36}/;

export function newMark(): string {
  return `mark-${randomUUID()}`;
}

/** What the clients were told of each command that they sent. */
export class Ledger {
  entries: Entry[] = [];
  /** Tries that got no reply, or a 503. */
  unanswered = 0;
  /** Answers that no fault excuses, such as a 500. */
  readonly surprises: string[] = [];

  count(outcome: Entry['outcome'], world?: string): number {
    return this.entries.filter((entry) => entry.outcome === outcome && (world ?? entry.world) === entry.world)
      .length;
  }

  /** Sends a command one time. */
  async once(world: World, command: string, body: object, headers?: Record<string, string>): Promise<Entry> {
    const entry = this.open(world, command, body);
    this.note(entry, await world.attempt(command, body, headers).catch(() => undefined));
    return entry;
  }

  /** Sends a command under one idempotency key until it is answered, by each of `ways` in turn. */
  async insist(ways: readonly World[], command: string, body: object): Promise<Entry> {
    const entry = this.open(ways[0], command, body);
    const headers = { 'idempotency-key': randomUUID() };
    let tries = 0;
    await until(async () => {
      const world = ways[tries++ % ways.length];
      this.note(entry, await world.attempt(command, body, headers).catch(() => undefined));
      return entry.outcome !== 'unknown';
    });
    return entry;
  }

  private open({ id }: World, command: string, body: object): Entry {
    const entry: Entry = {
      world: id,
      command,
      mark: MARK.exec(JSON.stringify(body))?.[0],
      outcome: 'unknown',
    };
    this.entries.push(entry);
    return entry;
  }

  private note(entry: Entry, answer: Answer | undefined): void {
    if (answer && answer.status < 500) {
      entry.outcome = answer.status < 300 ? 'acknowledged' : 'refused';
      entry.commandId = answer.body.commandId ?? answer.body.job?.id;
      entry.reply = answer.body;
      if ([400, 401, 403].includes(answer.status)) this.surprises.push(`${entry.command}: ${answer.text}`);
      return;
    }
    this.unanswered++;
    if (answer && !isOutage(answer)) this.surprises.push(`${entry.command}: ${answer.text}`);
  }
}

export function isOutage({ status, headers }: Answer): boolean {
  return status === 503 && headers.has('retry-after');
}
