import { isRefusal, type Issue, type Schema } from '@leyline/client';
import { fieldsOf } from '../schema/shapes.js';
import { inWords } from '../schema/words.js';

/** The rules refuse a whole command, but each of these is mended in one field: the first that the form has. */
const MENDED_IN = new Map([
  ['already-exists', ['id', 'name']],
  ['busy', ['character']],
  ['retired', ['character']],
  ['stigmatized', ['character']],
  ['not-a-ceremonialist', ['character']],
  ['implements-inadequate', ['spell', 'character']],
  ['not-in-repertoire', ['spell']],
  ['not-a-ceremony', ['spell']],
  ['cannot-assist', ['assistants']],
  ['not-a-sinkhole', ['place']],
  ['not-a-pinnacle', ['place']],
  ['time-reversed', ['to']],
  ['time-moved', ['from']],
]);

function subjectOf(path: string): string {
  const last = path.split('.').at(-1) ?? '';
  return /^\d*$/.test(last) ? 'This' : inWords(last);
}

/** By field, the name of the character, place or spell that is chosen in it. */
export type Chosen = readonly (readonly [field: string, name: string])[];

/**
 * A refusal as sentences, each at the path of its field. Failing all else, that is the last field whose
 * choice it names, as most name the actor too. Those at no field have an empty path.
 */
export function issuesIn(error: unknown, schema: Schema, chosen: Chosen = []): Issue[] {
  if (!isRefusal(error)) return [];
  const fields = fieldsOf(schema).map(([key]) => key);
  if (error.errors.length === 0) {
    const named = chosen.filter(([, name]) => error.detail.includes(name)).map(([field]) => field);
    const suspects = [...(MENDED_IN.get(error.code) ?? error.code.split('-')), ...named.reverse()];
    return [{ path: suspects.find((key) => fields.includes(key)) ?? '', message: error.detail }];
  }
  return error.errors.map(({ path, message }) =>
    fields.includes(path.split('.')[0] ?? '')
      ? { path, message: `${subjectOf(path)} ${message}.` }
      : { path: '', message: `${inWords(path) || 'The form'} ${message}.` },
  );
}
