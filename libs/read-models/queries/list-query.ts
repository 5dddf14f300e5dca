import {
  field,
  ID_PATTERN,
  invalidField,
  isList,
  isStorableText,
  Optional,
  Refusal,
  type BodyClass,
  type Collection,
  type FacetValue,
  type FieldType,
  type Filter,
} from '@leyline/kernel';
import {
  commaSeparated,
  DEFAULT_LIMIT,
  flagText,
  ID_FILTER,
  idFilter,
  LABEL_FILTER,
  labelFilter,
  labelGroups,
  pageLimit,
  parseJson,
  ReadQuery,
  wholeText,
} from '@leyline/platform';
import { Type } from '@sinclair/typebox';
import { isIn } from 'class-validator';
import { facetText, LABEL_FACET } from '../facets.js';

export interface FacetCondition {
  readonly facet: string;
  readonly filter: Filter;
  /** As the caller gave them. Any one will do. */
  readonly values: readonly FacetValue[];
  readonly texts: readonly string[];
}

/** Where a page ends: the sorted facet's text, if any, and the id. */
export type ListCursor = readonly [text: string, id: string];

export interface ListQuery {
  readonly ids?: readonly string[];
  readonly conditions: readonly FacetCondition[];
  /** A facet; by id if absent. */
  readonly sort?: string;
  readonly descending: boolean;
  readonly after?: ListCursor;
  readonly limit: number;
  readonly minPosition?: number;
}

export class ListParameters extends ReadQuery {
  @Optional(field.anyText(4096), 'The `next` of the page before, with the same filters and sort')
  after?: string;
  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
  @Optional(idFilter, ID_FILTER) id?: string[];
  sort?: string;
  label?: string[];
}

function typeOf({ takes }: Filter): FieldType {
  if (takes === 'integer') return wholeText(-1e14, 1e14);
  if (takes === 'boolean') return flagText;
  return 'name' in takes ? field.id : commaSeparated(field.word(takes));
}

function sortType({ facets }: Collection): FieldType {
  const names = ['id', ...facets.filter(({ sortable }) => sortable).map(({ name }) => name)];
  const orders = names.flatMap((name) => [name, `-${name}`]);
  return {
    schema: Type.String({ enum: orders }),
    expected: `one of ${names.join(', ')}, with "-" before it to descend`,
    holds: (value) => isIn(value, orders),
  };
}

const classes = new WeakMap<Collection, BodyClass<ListParameters>>();

export function listParametersOf(collection: Collection): BodyClass<ListParameters> {
  const known = classes.get(collection);
  if (known) return known;
  class Parameters extends ListParameters {}
  Optional(sortType(collection))(Parameters.prototype, 'sort');
  for (const filter of collection.facets.flatMap(({ filters = [] }) => filters)) {
    Optional(typeOf(filter))(Parameters.prototype, filter.name);
  }
  if (collection.hasLabels) Optional(labelFilter, LABEL_FILTER)(Parameters.prototype, 'label');
  classes.set(collection, Parameters);
  return Parameters;
}

/** In order of id, the cursor is the id itself. Any other names its order, as it means nothing in another. */
export function cursorText({ sort, descending }: ListQuery, cursor: ListCursor): string {
  if (sort === undefined) return cursor[1];
  return Buffer.from(JSON.stringify([descending ? `-${sort}` : sort, ...cursor])).toString('base64url');
}

function readCursor(after: string, order: string | undefined): ListCursor | Refusal {
  const parsed =
    order === undefined ? { json: [order, '', after] } : parseJson(Buffer.from(after, 'base64url'));
  const [madeFor, text, id] = 'json' in parsed && isList(parsed.json) ? parsed.json : [];
  const isWhole =
    typeof text === 'string' && isStorableText(text) && typeof id === 'string' && ID_PATTERN.test(id);
  if (isWhole && madeFor === order) return [text, id];
  return invalidField('after', 'must be the `next` of a page with the same sort');
}

export function readListQuery(collection: Collection, parameters: ListParameters): ListQuery | Refusal {
  const { sort: order = 'id', id, limit, minPosition } = parameters;
  const name = order.replace(/^-/, '');
  const sort = name === 'id' ? undefined : name;
  const after = parameters.after ? readCursor(parameters.after, sort && order) : undefined;
  if (after instanceof Refusal) return after;
  const conditions: FacetCondition[] = collection.facets.flatMap(({ name: facet, filters = [] }) =>
    filters.flatMap((filter) => {
      const given: unknown = Reflect.get(parameters, filter.name);
      const values = (isList(given) ? given : [given]).filter(
        (value) => typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean',
      );
      return values.length > 0 ? { facet, filter, values, texts: values.map(facetText) } : [];
    }),
  );
  for (const texts of labelGroups(parameters.label ?? []))
    conditions.push({ facet: LABEL_FACET, filter: { name: 'label', takes: texts }, values: texts, texts });
  return {
    ids: id && [...new Set(id)],
    conditions,
    sort,
    descending: order !== name,
    after,
    limit,
    minPosition,
  };
}
