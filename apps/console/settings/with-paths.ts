import { isRefusal, Refusal } from '@leyline/client';

/** Throws a refusal again with its issues at the paths that a form has for them, which differ from the request's. */
export function withPaths(inForm: (path: string) => string): (error: unknown) => never {
  return (error) => {
    if (!isRefusal(error)) throw error;
    const { code, status, detail, acts } = error;
    const errors = error.errors.map(({ path, message }) => ({ path: inForm(path), message }));
    throw new Refusal(code, { status, detail, acts, errors });
  };
}
