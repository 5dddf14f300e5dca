import { field, grouped, isStorableText, LABEL_NAME, MOST_LABELS, type FieldType } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { isString } from 'class-validator';

const NAME = LABEL_NAME.source.slice(1, -1);
const LABEL = new RegExp(`^${NAME}:.{1,200}$`, 'u');
/** A value may hold commas, so one parts two labels only before a name and a colon, and not after a backslash. */
const BETWEEN = new RegExp(`(?<!\\\\),(?=${NAME}:)`);

const label: FieldType = {
  schema: Type.String(),
  expected: 'a label’s name, a colon and its value, as in party:red',
  holds: isString,
  read: (value) => typeof value === 'string' && LABEL.test(value) && isStorableText(value) && value,
};

const list = field.listOf(label, MOST_LABELS * 4, 1);

/** The query parameter `label`. Handlers see a list of `name:value`. */
export const labelFilter: FieldType = {
  ...list,
  read(value, path, issues) {
    const given = typeof value === 'string' ? value.split(BETWEEN) : [];
    return list.read?.(
      given.map((each) => each.replaceAll('\\,', ',')),
      path,
      issues,
    );
  },
};

export const LABEL_FILTER = 'As name:value. Several of one name mean either, and all names must match';

/** What a filter asks for: one label of each of these groups. */
export function labelGroups(labels: readonly string[]): string[][] {
  return [...grouped(new Set(labels), (each) => each.slice(0, each.indexOf(':'))).values()];
}
