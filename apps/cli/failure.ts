import { isRefusal, Unreachable, type Problem, type SuggestedAct } from '@leyline/client';
import { refusedLines } from './refused.js';

/** Scripts branch on these, so none may change its meaning. */
export const EXITS = {
  done: [0, 'done'],
  failed: [1, 'a file could not be read or written, or something unexpected happened'],
  invalid: [2, 'the command line or its input is wrong'],
  refused: [3, 'the rules or the state of the world refuse it'],
  notFound: [4, 'no such world, character or other thing, or it is hidden'],
  denied: [5, 'no valid token, or not one that may do this'],
  unavailable: [6, 'the server does not answer, or is too busy: try again'],
  unsound: [7, 'verify, check-dice or rebuild found a problem'],
  unchecked: [8, 'check-dice found no die that it could check'],
  interrupted: [130, 'interrupted'],
} as const;
export type Exit = keyof typeof EXITS;

export function exitWith(exit: Exit): void {
  [process.exitCode] = EXITS[exit];
}

interface Particulars extends Partial<Omit<Problem, 'detail'>> {
  /** The command may have been recorded, and this key makes it safe to send again. */
  readonly idempotencyKey?: string;
}

/** An end that the user can do something about. */
export class Failure extends Error {
  constructor(
    readonly exit: Exit,
    detail: string,
    readonly particulars: Particulars = {},
  ) {
    super(detail);
  }

  toJSON(): object {
    return { code: CODES[this.exit] ?? this.exit, detail: this.message, ...this.particulars };
  }
}

const CODES: Partial<Record<Exit, string>> = { invalid: 'invalid-request', denied: 'unauthenticated' };

export function invalid(detail: string): Failure {
  return new Failure('invalid', detail);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function exitFor(status: number): Exit {
  if ([409, 422].includes(status)) return 'refused';
  if ([401, 403].includes(status)) return 'denied';
  if ([429, 503].includes(status)) return 'unavailable';
  if (status === 404) return 'notFound';
  return status < 500 ? 'invalid' : 'failed';
}

/** After any other problem of the server's, a write may have been recorded. */
const NOTHING_DONE = ['rule-failed', 'ruleset-missing'];

export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof Unreachable) {
    return new Failure('unavailable', error.message, { idempotencyKey: error.idempotencyKey });
  }
  if (!isRefusal(error)) return new Failure('failed', messageOf(error));
  const { status, code, detail, errors, acts, dependents, refused, idempotencyKey } = error;
  return new Failure(exitFor(status), detail, {
    status,
    code,
    ...(errors.length > 0 && { errors }),
    ...(acts.length > 0 && { acts }),
    ...(dependents.length > 0 && { dependents }),
    ...(refused.length > 0 && { refused }),
    ...(status >= 500 && !NOTHING_DONE.includes(code) && { idempotencyKey }),
  });
}

function hintAt({ command, body = {} }: SuggestedAct): string {
  const fields = Object.entries(body).map(
    ([name, value]) => `${name}=${typeof value === 'string' && /^[\w-]+$/.test(value) ? value : '…'}`,
  );
  return `  Try: ${['leyline send', command, ...fields].join(' ')}`;
}

export function failureLines({ message, particulars }: Failure): string[] {
  const { code, errors = [], acts = [], dependents = [], refused = [], idempotencyKey } = particulars;
  const tag = code === undefined ? '' : ` (${code})`;
  if (refused.length > 0)
    return [
      `leyline: These later commands would now be refused, so nothing was recorded.${tag}`,
      ...refusedLines(refused),
      'Change them too, or drop them with --drop-refused (in a body, dropRefused=true).',
    ];
  const faults = errors.map(({ path, message: fault }) => `  ${path || 'The input'} ${fault}.`);
  return [
    // The detail of an invalid request runs its first faults together.
    ...(faults.length > 1
      ? [`leyline: ${faults.length} faults${tag}`, ...faults]
      : [`leyline: ${message}${tag}`]),
    ...acts.map(hintAt),
    ...dependents.map(({ commandId, position, type }) => `  ${commandId}  ${type} at position ${position}`),
    ...(idempotencyKey === undefined
      ? []
      : [`It may have been recorded. To be safe, repeat it with --idempotency-key ${idempotencyKey}`]),
  ];
}
