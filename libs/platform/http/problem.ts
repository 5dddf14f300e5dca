import { STATUS_CODES } from 'node:http';
import { Abort, ownValue, Refusal, refuse, RetconReport, RuleFault } from '@leyline/kernel';
import { DatabaseUnavailable, DiskFull, WorldGone } from '@leyline/store';
import { Logger } from '@nestjs/common';
import { Type, type Static } from '@sinclair/typebox';

export const Problem = Type.Object(
  {
    type: Type.String(),
    title: Type.String(),
    status: Type.Integer(),
    code: Type.String({ description: 'Stable: branch on this' }),
    detail: Type.String({ description: 'The cause and the way out, for people' }),
    errors: Type.Optional(Type.Array(Type.Object({ path: Type.String(), message: Type.String() }))),
    acts: Type.Optional(
      Type.Array(
        Type.Object({
          command: Type.String(),
          title: Type.String(),
          body: Type.Optional(
            Type.Record(Type.String(), Type.Unknown(), { description: 'The fields that are known already' }),
          ),
        }),
        { description: 'The commands that `detail` points to, of those that the caller may send' },
      ),
    ),
    dependents: Type.Optional(
      Type.Array(Type.Object({ commandId: Type.String(), position: Type.Integer(), type: Type.String() }), {
        description: 'The later commands that prevent an undo, each with its first event that does',
      }),
    ),
    refused: Type.Optional(RetconReport.properties.refused),
    part: Type.Optional(
      Type.String({
        description: 'The change of a retcon, or the command of a forecast, that is refused: `changes.0`',
      }),
    ),
    index: Type.Optional(
      Type.Integer({ description: 'The command of an atomic batch that is refused, from 0' }),
    ),
  },
  { title: 'Problem', description: 'RFC 9457' },
);
export type Problem = Static<typeof Problem>;

/** Every other code is the rules' own refusal. */
const STATUSES: Record<string, number> = {
  'invalid-request': 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  'already-exists': 409,
  'idempotency-key-reused': 409,
  'time-moved': 409,
  'advance-running': 409,
  'log-damaged': 409,
  'history-lost': 409,
  overtaken: 409,
  'not-reached': 409,
  'job-abandoned': 410,
  'too-large': 413,
  'too-many-requests': 429,
  'internal-error': 500,
  'rule-failed': 500,
  unavailable: 503,
  'read-model-behind': 503,
  'ruleset-missing': 503,
};

export function problemOf({ code, detail, extras }: Refusal): Problem {
  const { errors, acts, dependents, refused, part, index } = extras;
  const status = ownValue(STATUSES, code) ?? 422;
  const title = STATUS_CODES[status] ?? 'Error';
  return {
    type: 'about:blank',
    title,
    status,
    code,
    detail,
    ...(errors && { errors: [...errors] }),
    ...(acts && { acts: [...acts] }),
    ...(dependents && { dependents: [...dependents] }),
    ...(refused && { refused: [...refused] }),
    ...(part !== undefined && { part }),
    ...(index !== undefined && { index }),
  };
}

/** Whether the same request may well succeed in a moment. */
export function isPassing(answer: object): boolean {
  return answer instanceof Refusal && [429, 503].includes(problemOf(answer).status);
}

/** For the edge of the system, where a refusal ends the request. */
export function accepted<T>(answer: T | Refusal): T {
  if (answer instanceof Refusal) throw new Abort(answer);
  return answer;
}

export function unavailable(what: string): Refusal {
  return refuse(
    'unavailable',
    `${what} Try again; send a write with the same Idempotency-Key, as it may have been recorded.`,
  );
}

const logger = new Logger('Problem');

/** What to tell the caller about something thrown. A fault's own message stays in the log. */
export function refusalFor(thrown: unknown): Refusal {
  if (thrown instanceof Abort) return thrown.refusal;
  if (thrown instanceof WorldGone) return refuse('not-found', thrown.message);
  if (thrown instanceof DiskFull) return unavailable(`${thrown.message} The operator must free some space.`);
  if (thrown instanceof DatabaseUnavailable) return unavailable('The database does not answer.');
  logger.error(thrown);
  if (thrown instanceof RuleFault) {
    const detail = `A rule of the ${thrown.ruleset} ruleset failed, so this was not done. The operator’s log has the cause.`;
    return refuse('rule-failed', detail);
  }
  return refuse('internal-error', 'Leyline hit a fault of its own. The operator’s log has the cause.');
}
