import {
  Abort,
  CHARACTER,
  isRecord,
  ownValue,
  REFERS_TO,
  refuse,
  schemaOf,
  wordKey,
  type EventData,
  type Ruleset,
} from '@leyline/kernel';
import {
  KindGuard,
  Type,
  type TBoolean,
  type TInteger,
  type TNumber,
  type TSchema,
  type TString,
} from '@sinclair/typebox';
import { labelHeaded, labelPath } from './labels.js';

export const CREATE = 'CreateCharacter';
export const UPDATE = 'UpdateCharacter';

/** A field of a sheet that fits in a cell: a value, a list of values, or a map to values. */
export interface Column {
  readonly heading: string;
  /** Such as `level` or `abilities.str`. */
  readonly path: string;
  readonly form: 'value' | 'list' | 'map';
  /** Of the value, or of each. */
  readonly item: TSchema;
  /** For a list of pairs such as `bless: sylvan`, their fields. `item` is then that of the first. */
  readonly pair?: readonly [string, string];
  readonly isRequired: boolean;
  /** Whether UpdateCharacter takes it. */
  readonly isUpdatable: boolean;
  /** Whether an import may change it for a character who exists. */
  readonly isEditable: boolean;
}

function isPlain(schema: unknown): schema is TString | TInteger | TNumber | TBoolean {
  return (
    KindGuard.IsString(schema) ||
    KindGuard.IsInteger(schema) ||
    KindGuard.IsNumber(schema) ||
    KindGuard.IsBoolean(schema)
  );
}

type Cell = Pick<Column, 'path' | 'form' | 'item' | 'pair'>;

function listOf(path: string, items: TSchema): Cell[] {
  if (isPlain(items)) return [{ path, form: 'list', item: items }];
  const [first, second, ...more] = KindGuard.IsObject(items) ? Object.entries(items.properties) : [];
  if (!first || !second || more.length > 0 || !isPlain(first[1]) || !KindGuard.IsString(second[1])) return [];
  return [{ path, form: 'list', item: first[1], pair: [first[0], second[0]] }];
}

function cellsOf(path: string, schema: TSchema): Cell[] {
  if (isPlain(schema)) return [{ path, form: 'value', item: schema }];
  if (KindGuard.IsArray(schema)) return listOf(path, schema.items);
  if (!KindGuard.IsObject(schema) || path.includes('.')) return [];
  if (isPlain(schema.additionalProperties)) return [{ path, form: 'map', item: schema.additionalProperties }];
  return Object.entries(schema.properties).flatMap(([key, part]) => cellsOf(`${path}.${key}`, part));
}

const FIRST = ['id', 'name'];
/** The one group whose members go by their own names, as on any sheet. */
const SCORES = 'abilities.';

/** A ruleset's columns, which follow from its CreateCharacter and UpdateCharacter. */
export function columnsOf(ruleset: Ruleset): Column[] {
  const [create, update] = [CREATE, UPDATE].map((name) => ruleset.commands.get(name)?.body);
  if (!create || !ruleset.models.get(CHARACTER)?.collection)
    throw new Abort(refuse('not-found', `The ${ruleset.id} ruleset has no roster, as it has no ${CREATE}.`));
  const { properties, required = [] } = schemaOf(create);
  const recorded = [
    ...ruleset.modelOf(CHARACTER).gauges.map(({ name }) => name),
    ...(ruleset.roster.recorded ?? []),
  ];
  const order = [...new Set([...FIRST, ...required, ...Object.keys(properties)])].filter(
    (key) => key !== 'labels',
  );
  return order.flatMap((key) => {
    const schema = ownValue(properties, key);
    const isUpdatable = update !== undefined && key in schemaOf(update).properties;
    return (schema ? cellsOf(key, schema) : []).map((cell) => ({
      ...cell,
      heading: cell.path.replace(SCORES, ''),
      isRequired: required.includes(cell.path),
      isUpdatable,
      isEditable: isUpdatable && !recorded.includes(key) && !recorded.includes(cell.path.replace(SCORES, '')),
    }));
  });
}

/** Labels are the game's own, so each file has the columns that it names. */
export function labelColumn(name: string): Column {
  const path = labelPath(name);
  const given = { isRequired: false, isUpdatable: true, isEditable: true };
  return { heading: path, path, form: 'value', item: Type.String(), ...given };
}

const ABILITY_NAMES = {
  strength: 'str',
  intelligence: 'int',
  wisdom: 'wis',
  dexterity: 'dex',
  constitution: 'con',
  charisma: 'cha',
};

function headingKey(heading: string): string {
  return wordKey(heading).replaceAll('-', '');
}

/** Finds a column by a heading in any letter case and spacing: "Max Hit Points" is `maxHitPoints`. */
export function columnFinder(
  columns: readonly Column[],
  { roster }: Ruleset,
): (heading: string) => Column | undefined {
  const known = new Map(
    columns.flatMap((column) =>
      [column.path, column.heading].map((name) => [headingKey(name), column] as const),
    ),
  );
  for (const [other, heading] of Object.entries({ ...ABILITY_NAMES, ...roster.headings })) {
    const column = known.get(headingKey(heading));
    if (column && !known.has(headingKey(other))) known.set(headingKey(other), column);
  }
  const labels = new Map<string, Column>();
  return (heading) => {
    const label = labelHeaded(heading);
    if (label === undefined) return known.get(headingKey(heading));
    if (!labels.has(label)) labels.set(label, labelColumn(label));
    return labels.get(label);
  };
}

/** The kind of aggregate that a column's values name, if they do. */
export function kindNamedIn({ item }: Column): string | undefined {
  const kind: unknown = item[REFERS_TO];
  return typeof kind === 'string' ? kind : undefined;
}

/** A field and its member, whose name may hold dots if it is a label. */
function stepsOf(path: string): string[] {
  return path.split(/\.(.*)/s, 2);
}

export function valueAt(sheet: EventData, path: string): unknown {
  return stepsOf(path).reduce<unknown>(
    (value, key) => (isRecord(value) ? ownValue(value, key) : undefined),
    sheet,
  );
}

/** A sheet from its cells, by path. */
export function sheetOf(cells: ReadonlyMap<string, unknown>): Record<string, unknown> {
  const sheet: Record<string, unknown> = {};
  for (const [path, value] of cells) {
    const [key = '', part] = stepsOf(path);
    const group = sheet[key];
    sheet[key] = part === undefined ? value : { ...(isRecord(group) ? group : {}), [part]: value };
  }
  return sheet;
}
