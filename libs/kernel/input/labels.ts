import { Type } from '@sinclair/typebox';
import { isObject, isString } from 'class-validator';
import { mapOf } from './composites.js';
import type { FieldType } from './field.js';
import { name } from './scalars.js';

/** A game's own notes on a character, a place or a token, such as `{"party": "red"}`. No rule reads them. */
export type Labels = Readonly<Record<string, string>>;

export const Labels = Type.Record(Type.String(), Type.String(), {
  description: 'The game’s own, such as a player’s account or a party',
});

export const MOST_LABELS = 32;
export const LABEL_NAME = /^[A-Za-z0-9][A-Za-z0-9_./-]{0,62}$/;

const labelName: FieldType = {
  schema: Type.String({ pattern: LABEL_NAME.source }),
  expected:
    'a label’s name: up to 63 of A-Z, a-z, 0-9, "_", ".", "/" and "-", starting with a letter or digit',
  holds: (value) => isString(value) && LABEL_NAME.test(value),
};

const entries = mapOf(labelName, name, MOST_LABELS);

/** Rules see a plain object, as it is stored. */
export const labels: FieldType<Labels> = {
  schema: entries.schema,
  expected: `an object of up to ${MOST_LABELS} labels, such as {"party": "red"}`,
  holds: isObject,
  read(value, path, issues) {
    const map = entries.read?.(value, path, issues);
    // Whatever was not read as entries must fail the constraint, an object of too many as well.
    return map instanceof Map ? Object.fromEntries<unknown>(map) : false;
  },
};
