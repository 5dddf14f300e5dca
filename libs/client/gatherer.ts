import { commandPath, ITEM_RETRY_MS, replyIn, type Item } from './batch.js';
import { isPassing, isRefusal, Refusal, Unreachable } from './errors.js';
import { checkHeader, parse, type Call, type Transport } from './transport.js';

const MOST_COMMANDS = 1000;
/** A body may have 1 MiB, and a character takes up to three bytes. */
const MOST_CHARACTERS = 340_000;
const LONGEST_TEXT = 200;

/** With so many requests under way, new commands wait for the first answer, but no longer than `LONGEST_WAIT_MS`. */
const BUSY = 2;
const LONGEST_WAIT_MS = 10;

/** They may take long, and would hold up the others of their batch. */
const SENT_ALONE = ['AdvanceTime', 'UndoCommand', 'Retcon', 'EraseCharacter'];

/** One try at a command. */
interface Waiting {
  readonly path: string;
  readonly call: Call;
  /** As a command of a batch, in JSON. */
  readonly text: string;
  readonly askWait: (ms: number) => void;
  readonly resolve: (answer: object) => void;
  readonly reject: (error: unknown) => void;
  /** Tells its batch that it is no longer waited for. */
  leave?: () => void;
}

function jsonText(content: string): Call['upload'] {
  return { type: 'application/json', content };
}

/** Sends the commands that one caller gives a world at the same time as one batch. Each is retried by itself. */
export class Gatherer {
  private readonly waiting: Waiting[] = [];
  private underWay = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly transport: Transport) {}

  /** Gives what the command's own route would answer. */
  send<Answer>(name: string, body: object | undefined, keyed: Call): Promise<Answer>;
  send(name: string, body: object | undefined, keyed: Call): Promise<unknown> {
    const { idempotencyKey = '' } = keyed;
    checkHeader('Idempotency-Key', idempotencyKey);
    // The caller may change the body as soon as this returns.
    const json = JSON.stringify(body ?? {});
    const [path, call] = [commandPath(name), { ...keyed, upload: jsonText(json) }];
    // A batch would word these faults in its own way.
    const isOdd = !json.startsWith('{') || Math.max(name.length, idempotencyKey.length) > LONGEST_TEXT;
    if (isOdd || SENT_ALONE.includes(name) || !this.transport.gathers) return this.transport.json(path, call);
    const text = `{"command":${JSON.stringify(name)},"body":${json},"idempotencyKey":${JSON.stringify(idempotencyKey)}}`;
    return this.transport.retrying(call, (askWait) => this.enqueue({ path, call, text, askWait }));
  }

  private enqueue(given: Omit<Waiting, 'resolve' | 'reject'>): Promise<object> {
    // Node warns of a leak if many listen to one signal, so each command follows it with one of its own.
    const signal = given.call.signal && AbortSignal.any([given.call.signal]);
    let abort: () => void;
    return new Promise<object>((resolve, reject) => {
      const command: Waiting = { ...given, resolve, reject };
      abort = () => {
        command.reject(signal?.reason);
        command.leave?.();
      };
      signal?.addEventListener('abort', abort);
      if (this.waiting.push(command) > 1) return;
      if (this.underWay < BUSY) queueMicrotask(() => this.flush());
      else this.timer = setTimeout(() => this.flush(), LONGEST_WAIT_MS);
    }).finally(() => signal?.removeEventListener('abort', abort));
  }

  private flush(): void {
    clearTimeout(this.timer);
    const batches: Waiting[][] = [];
    let [batch, characters]: [Waiting[], number] = [[], Infinity];
    for (const command of this.waiting.splice(0)) {
      characters += command.text.length + 1;
      if (batch.length === MOST_COMMANDS || characters > MOST_CHARACTERS) {
        batches.push((batch = []));
        characters = command.text.length;
      }
      batch.push(command);
    }
    if (batches.length > 0) void this.dispatch(batches);
  }

  /** One after another: together they could overfill the caller's queue in the world, and overtake each other. */
  private async dispatch(batches: readonly (readonly Waiting[])[]): Promise<void> {
    this.underWay++;
    for (const all of batches) {
      const batch = all.filter(({ call }) => !call.signal?.aborted);
      if (batch.length < 2 || !(await this.sendTogether(batch)))
        await Promise.all(batch.map((command) => this.sendAlone(command)));
    }
    this.underWay--;
    if (this.waiting.length > 0) this.flush();
  }

  private sendAlone({ path, call, askWait, resolve, reject }: Waiting): Promise<void> {
    return this.transport.tryOnce(path, call, parse<object>, askWait).then(resolve, reject);
  }

  /** Gives false if the batch as such is refused, as by a server that takes none. Each command then asks for itself. */
  private async sendTogether(batch: readonly Waiting[]): Promise<boolean> {
    const upload = jsonText(`{"events":true,"commands":[${batch.map(({ text }) => text).join()}]}`);
    const call = { method: 'POST', upload, signal: whenAllAborted(batch) } as const;
    const askWait = (ms: number) => batch.forEach((command) => command.askWait(ms));
    try {
      const { items } = await this.transport.tryOnce('/batches', call, parse<{ items: Item[] }>, askWait);
      batch.forEach((command, index) => settle(command, items[index], this.transport));
    } catch (error) {
      if (isRefusal(error) && !isPassing(error)) return false;
      for (const { call: own, reject } of batch) reject(this.withKey(error, own.idempotencyKey));
    }
    return true;
  }

  private withKey(error: unknown, key: string | undefined): unknown {
    if (isRefusal(error)) return new Refusal(error.code, error, key);
    return error instanceof Unreachable ? new Unreachable(this.transport.url, error.cause, key) : error;
  }
}

function settle(
  { path, call, askWait, resolve, reject }: Waiting,
  item: Item | undefined,
  transport: Transport,
): void {
  if (!item) throw new Error('The answer to a batch lacks some of its commands.');
  if ('code' in item) {
    askWait(ITEM_RETRY_MS);
    reject(new Refusal(item.code, item, call.idempotencyKey));
  } else resolve('job' in item ? { job: item.job } : replyIn(item, transport, path, call));
}

/** A request goes on while anyone waits for it. */
function whenAllAborted(batch: readonly Waiting[]): AbortSignal {
  const all = new AbortController();
  let left = batch.length;
  const leave = () => {
    if (--left === 0) all.abort();
  };
  for (const command of batch) command.leave = leave;
  return all.signal;
}
