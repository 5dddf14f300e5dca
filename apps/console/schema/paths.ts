import { hintsOf, type Schema } from '@leyline/client';
import { fieldOf, REFERS_TO, withoutNull } from './shapes.js';
import { inWords } from './words.js';

export interface TitledField {
  readonly title: string;
  readonly schema: Schema;
}

/** The field at a path such as `abilities.con`. A list's `length`, or a group's one reference, goes by what holds it. */
export function fieldAt(whole: Schema, path: string): TitledField {
  return path.split('.').reduce<TitledField>(
    (outer, key) => {
      if (key === 'length') return { title: outer.title, schema: { type: 'integer' } };
      const schema = fieldOf(withoutNull(outer.schema), key);
      const inherited = schema[REFERS_TO] !== undefined && outer.title !== '' ? outer.title : undefined;
      return { title: hintsOf(schema).title ?? inherited ?? inWords(key), schema };
    },
    { title: '', schema: whole },
  );
}
