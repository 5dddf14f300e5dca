import { isPassing, isRefusal, Refusal, Unreachable, type Problem } from './errors.js';
import { outlasting } from './jobs.js';
import type { Job } from './messages.js';
import type * as Of from './shape.js';
import { parse, segment, writing, type Call, type Transport, type WriteOptions } from './transport.js';

/** One command of a batch. Its `command` decides what its `body` must be. */
export type BatchCommand<R extends Of.Shape = Of.AnyRuleset> = {
  [Name in Of.CommandName<R>]: {
    readonly command: Name;
    readonly body: Of.Body<R, Name>;
    /** By default, one made from the batch's key. */
    readonly idempotencyKey?: string;
  };
}[Of.CommandName<R>];

/** For each command in turn, its reply or its refusal. */
export type BatchResults<R extends Of.Shape, Commands extends readonly BatchCommand<R>[]> = {
  -readonly [Index in keyof Commands]: Of.Reply<R, Commands[Index]['command']> | Refusal;
};

export interface BatchOptions extends WriteOptions {
  /** One refusal records nothing, and is thrown with the `index` of its command. */
  readonly atomic?: boolean;
}

/** It lacks its events if the batch's reply had no room for them. */
type Accepted = { readonly status: 200 } & Omit<Of.Reply, 'events'> & Partial<Pick<Of.Reply, 'events'>>;

/** What the server answers for one command of a batch. */
export type Item = Accepted | { readonly status: 202; readonly job: object } | Problem;

/** An item has no `Retry-After`. This is the one that its own route would give. */
export const ITEM_RETRY_MS = 1000;

export function commandPath(name: string): string {
  return `/commands/${segment(name)}`;
}

/** Events that are lacking are asked for by sending the command again. It is recorded, whatever comes of that. */
export async function replyIn(
  { status, events, ...reply }: Accepted,
  transport: Transport,
  path: string,
  call: Call,
): Promise<Of.Reply> {
  if (events) return { ...reply, events };
  const again = await transport.json<Partial<Of.Reply>>(path, call).catch(() => undefined);
  return { ...reply, events: again?.events ?? [] };
}

function finalRefusal(error: unknown): Refusal {
  if (isRefusal(error) && !isPassing(error)) return error;
  throw error;
}

/** Sends commands in order, and again from the first that meets a passing failure or has to wait for a job. */
export async function sendBatch(
  transport: Transport,
  given: readonly BatchCommand[],
  { atomic, ...options }: BatchOptions,
  observe: (position: number) => void,
): Promise<(Of.Reply | Refusal)[]> {
  const { idempotencyKey: key = '', signal } = writing(options);
  const commands = given.map((each, index) => ({
    ...each,
    idempotencyKey: each.idempotencyKey ?? `${key}/${index}`,
  }));
  const results: (Of.Reply | Refusal)[] = [];
  const note = (result: Of.Reply | Refusal) => {
    if (!isRefusal(result)) observe(result.position);
    results.push(result);
  };

  const callOf = ({ body, idempotencyKey }: BatchCommand) =>
    ({ method: 'POST', json: body, idempotencyKey, signal }) as const;

  /** Gives the command that has become a job, if one has. */
  async function sendRest(askWait: (ms: number) => void): Promise<(typeof commands)[number] | undefined> {
    const rest = commands.slice(results.length);
    const call = { method: 'POST', json: { commands: rest, atomic, events: true }, signal } as const;
    const { items } = await transport.tryOnce('/batches', call, parse<{ items: Item[] }>, askWait);
    for (const [index, item] of items.entries()) {
      if ('job' in item) return rest[index];
      if ('code' in item) {
        const refusal = new Refusal(item.code, item, rest[index]?.idempotencyKey);
        // Tries are counted only while none of them gets anywhere.
        if (isPassing(refusal) && index > 0) break;
        if (isPassing(refusal)) {
          askWait(ITEM_RETRY_MS);
          throw refusal;
        }
        note(refusal);
      } else if (rest[index])
        note(await replyIn(item, transport, commandPath(rest[index].command), callOf(rest[index])));
    }
    return undefined;
  }

  try {
    while (results.length < commands.length) {
      const long = await transport.retrying({ signal }, sendRest);
      if (!long) continue;
      const call = callOf(long);
      const send = () => transport.json<Of.Reply | { job: Job }>(commandPath(long.command), call);
      note(await outlasting(transport, send, call).catch(finalRefusal));
    }
  } catch (error) {
    if (error instanceof Unreachable) throw new Unreachable(transport.url, error.cause, key);
    if (!isRefusal(error)) throw error;
    if (results.length === 0) throw new Refusal(error.code, error, key);
    // To throw it would say that nothing was recorded.
    for (const { idempotencyKey } of commands.slice(results.length))
      note(new Refusal(error.code, error, idempotencyKey));
  }
  return results;
}
