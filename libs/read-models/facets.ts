import { isList, labelsOf, type Entity, type FacetValue, type Model, type WorldRules } from '@leyline/kernel';

/** The facet under which an aggregate is found by its name. No declared one can be called this. */
export const ALIAS_FACET = '=alias';

/** Its values are `name:value`, exactly as they were given: two accounts' ids may differ only in letter case. */
export const LABEL_FACET = '=label';

const NUMBER_OFFSET = 1e15;
/** Keeps an index entry within PostgreSQL's limit. */
const LONGEST_TEXT = 400;

/** A value as text whose bytewise order is the value's own order, so that one index serves every facet. */
export function facetText(value: FacetValue): string {
  if (typeof value === 'number') return String(Math.round(value) + NUMBER_OFFSET).padStart(16, '0');
  return String(value ?? '')
    .normalize('NFKD')
    .toLowerCase()
    .slice(0, LONGEST_TEXT)
    .toWellFormed();
}

/** By facet name. */
export type Facets = Readonly<Record<string, readonly string[]>>;

export function facetsOf(model: Model, state: Entity, rules: WorldRules): Facets {
  const facets: Record<string, string[]> = {};
  for (const facet of model.collection?.facets ?? []) {
    const value = facet.of(state, rules);
    facets[facet.name] = isList(value) ? [...new Set(value.map(facetText))] : [facetText(value)];
  }
  const alias = model.aliasKey(state);
  if (alias) facets[ALIAS_FACET] = [facetText(alias)];
  const labels = model.collection?.hasLabels ? Object.entries(labelsOf(state)) : [];
  if (labels.length > 0) facets[LABEL_FACET] = labels.map((label) => label.join(':'));
  return facets;
}

export function facetKey({ kind }: Model, facet: string): string {
  return `${kind.name}.${facet}`;
}
