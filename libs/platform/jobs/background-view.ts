import { oneOf } from '@leyline/kernel';
import type { StoredJob } from '@leyline/store';
import { Type, type Static, type TObject, type TSchema } from '@sinclair/typebox';
import { Problem } from '../http/problem.js';

export type JobOutcome = { readonly result: object } | { readonly problem: Problem };

function viewWith<Result extends TSchema>(result: Result) {
  return {
    id: Type.String(),
    kind: Type.String({ description: 'What was asked for, such as `forecast`' }),
    state: oneOf(['running', 'done', 'failed']),
    progress: Type.Optional(Type.Number({ minimum: 0, maximum: 1, description: 'The share that is done' })),
    result: Type.Optional(result),
    problem: Type.Optional(Problem),
  };
}

export const BackgroundJobView = Type.Object(
  viewWith(Type.Unsafe<object>({ type: 'object', description: 'The reply that the request would have had' })),
  { title: 'BackgroundJob' },
);
export type BackgroundJobView = Static<typeof BackgroundJobView>;

/** The body of a 202, on a route whose usual answer is `result`. */
export function deferring(result: TSchema): TObject {
  return Type.Object({ job: Type.Object(viewWith(result)) });
}

export function backgroundJobView({ id, kind, progress, outcome }: StoredJob<JobOutcome>): BackgroundJobView {
  if (!outcome) return { id, kind, state: 'running', ...(progress !== null && { progress }) };
  return 'result' in outcome
    ? { id, kind, state: 'done', progress: 1, ...outcome }
    : { id, kind, state: 'failed', ...outcome };
}
