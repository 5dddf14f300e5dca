import { Abort, Refusal } from '@leyline/kernel';

/** For odds, which are asked only about a command that the rules accept. */
export function accepted<T>(answer: T | Refusal): T {
  if (answer instanceof Refusal) throw new Abort(answer);
  return answer;
}
