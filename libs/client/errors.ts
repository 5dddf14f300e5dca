/** The codes of every ruleset. Status 422 brings the rules' own, such as `stigmatized`. */
export type RefusalCode =
  | 'invalid-request'
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  | 'already-exists'
  | 'idempotency-key-reused'
  | 'time-moved'
  | 'time-reversed'
  | 'advance-running'
  | 'depends-on-chance'
  | 'history-lost'
  | 'has-dependents'
  | 'already-undone'
  | 'no-journal'
  | 'busy'
  | 'job-abandoned'
  | 'too-large'
  | 'too-many-requests'
  | 'internal-error'
  | 'rule-failed'
  | 'unavailable'
  | 'read-model-behind'
  | 'ruleset-missing'
  | (string & Record<never, never>);

export interface Issue {
  /** Such as `abilities.wis`, or `assistants.0`. */
  readonly path: string;
  readonly message: string;
}

/** Another command, which would clear the way for one that was refused. */
export interface SuggestedAct {
  readonly command: string;
  readonly title: string;
  /** The fields that are known already. */
  readonly body?: Readonly<Record<string, unknown>>;
}

export interface Dependent {
  readonly commandId: string;
  readonly position: number;
  readonly type: string;
}

/** A later command that the corrected past would not allow. */
export interface RefusedCommand {
  readonly commandId: string;
  readonly command: string;
  readonly code: RefusalCode;
  readonly detail: string;
}

export interface Problem {
  readonly status: number;
  readonly code: RefusalCode;
  readonly detail: string;
  readonly errors?: readonly Issue[];
  readonly acts?: readonly SuggestedAct[];
  readonly dependents?: readonly Dependent[];
  readonly refused?: readonly RefusedCommand[];
  readonly part?: string;
  readonly index?: number;
}

/** Leyline said no. Below status 500, nothing was recorded. */
export class Refusal<Code extends RefusalCode = RefusalCode> extends Error {
  override readonly name = 'Refusal';
  readonly status: number;
  readonly detail: string;
  /** The fields at fault in an `invalid-request`. */
  readonly errors: readonly Issue[];
  /** The commands that `detail` points to, of those that the caller may send. */
  readonly acts: readonly SuggestedAct[];
  /** The later commands that stand in the way of an undo. */
  readonly dependents: readonly Dependent[];
  /** The later commands that stand in the way of a retcon. */
  readonly refused: readonly RefusedCommand[];
  /** The change of a retcon, or the command of a forecast, that the rules refuse, such as `changes.0`. */
  readonly part?: string;
  /** The command of an atomic batch that is refused, counted from 0. */
  readonly index?: number;

  constructor(
    readonly code: Code,
    {
      status,
      detail,
      errors = [],
      acts = [],
      dependents = [],
      refused = [],
      part,
      index,
    }: Omit<Problem, 'code'>,
    /** That of the call, if it writes. */
    readonly idempotencyKey?: string,
  ) {
    super(detail);
    this.status = status;
    this.detail = detail;
    this.errors = errors;
    this.acts = acts;
    this.dependents = dependents;
    this.refused = refused;
    this.part = part;
    this.index = index;
  }
}

export function isRefusal<Code extends RefusalCode>(
  error: unknown,
  ...codes: Code[]
): error is Refusal<Code> {
  return error instanceof Refusal && (codes.length === 0 || codes.some((code) => code === error.code));
}

/** No answer came from Leyline. A write may have been recorded: send it again with `idempotencyKey`. */
export class Unreachable extends Error {
  override readonly name = 'Unreachable';

  constructor(
    url: string,
    cause: unknown,
    readonly idempotencyKey?: string,
  ) {
    super(`Leyline does not answer at ${url} (${rootCause(cause)}). Check the address, and that it runs.`, {
      cause,
    });
  }
}

function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return (error.cause === undefined ? '' : rootCause(error.cause)) || error.message;
}

/** Whether the same request may well succeed in a moment. */
export function isPassing(error: unknown): boolean {
  return error instanceof Unreachable || (isRefusal(error) && [429, 503].includes(error.status));
}

/** Whether something that runs for as long as its program should give up. It outlasts a fault of the server. */
export function isFinal(error: unknown): boolean {
  return !isPassing(error) && !(isRefusal(error) && error.status >= 500);
}
