import { isRefusal, Refusal } from '@leyline/client';

export interface PartRefused {
  readonly index: number;
  /** As the command would have met it, had it been sent by itself. */
  readonly refusal: Refusal;
}

/** Every name in such a command is one that a picker offers today, so the server's advice to check an id is no help. */
export function whyRefused({ code, detail }: Pick<Refusal, 'code' | 'detail'>): string {
  return code === 'not-found'
    ? 'Something that it names would not exist then.'
    : detail.replace(/^.*? (is|would be) refused[.:] /, '');
}

/** Which of the commands that a request holds in a list is at fault, if one is. */
export function partRefused(error: unknown, list: string): PartRefused | undefined {
  if (!isRefusal(error)) return undefined;
  const path = new RegExp(`^${list}\\.(\\d+)(?:\\.(?:body|commandId|command|before)\\b)?\\.?`);
  const index = path.exec(error.errors[0]?.path ?? error.part ?? '')?.[1];
  if (index === undefined) return undefined;
  const errors = error.errors
    .filter((issue) => path.exec(issue.path)?.[1] === index)
    .map((issue) => ({ ...issue, path: issue.path.replace(path, '') }));
  const detail = whyRefused(error);
  return { index: Number(index), refusal: new Refusal(error.code, { status: error.status, detail, errors }) };
}
