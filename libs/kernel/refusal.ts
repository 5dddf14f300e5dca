export interface Issue {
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

export interface RefusalExtras {
  readonly acts?: readonly SuggestedAct[];
  readonly errors?: readonly Issue[];
  /** Of a request that holds several commands, the path of the one that the rules refuse. */
  readonly part?: string;
  /** Of an atomic batch, the command that is refused, counted from 0. */
  readonly index?: number;
  /** The later commands that a retcon would have refused. */
  readonly refused?: readonly {
    readonly commandId: string;
    readonly command: string;
    readonly code: string;
    readonly detail: string;
  }[];
  /** The later commands that stand in the way of an undo. */
  readonly dependents?: readonly {
    readonly commandId: string;
    readonly position: number;
    readonly type: string;
  }[];
}

/** A "no" with a stable code. Refusals are values: only the unexpected is thrown. */
export class Refusal {
  constructor(
    readonly code: string,
    readonly detail: string,
    readonly extras: RefusalExtras = {},
  ) {}

  /**
   * Adds the command that `detail` points to in the game's words. Without a `body`, it is for the same character, spell
   * and place as the refused one. The caller is told of it only if they may send it.
   */
  pointingTo(command: string, body?: SuggestedAct['body']): Refusal {
    const acts = [...(this.extras.acts ?? []), { command, title: command, ...(body && { body }) }];
    return new Refusal(this.code, this.detail, { ...this.extras, acts });
  }
}

export function refuse(code: string, detail: string, extras?: RefusalExtras): Refusal {
  return new Refusal(code, detail, extras);
}

const MOST_ISSUES = 20;

export function invalid(issues: readonly Issue[]): Refusal {
  const errors = issues.slice(0, MOST_ISSUES);
  const detail = errors.map(({ path, message }) => `${path || 'The body'} ${message}.`).join(' ');
  return refuse('invalid-request', detail, { errors });
}

export function invalidField(path: string, message: string): Refusal {
  return invalid([{ path, message }]);
}

export function notFound(what: string, id: string): Refusal {
  return refuse('not-found', `There is no ${what} ${quote(id)}. Check the id.`);
}

/** Shows a caller's text inside a message, escaped and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

/** Ends a decision from deep inside a rule, where no value can carry the refusal out. */
export class Abort extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.detail);
  }
}

/** The faults of a command's body, as those of a request that holds the command at `path`. */
export function invalidBodyAt(path: string, errors: readonly Issue[]): Refusal {
  return invalid(
    errors.map((issue) => ({ ...issue, path: `${path}.body${issue.path && `.${issue.path}`}` })),
  );
}
