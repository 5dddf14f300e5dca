import { marksOf, type AnyView, type CollectionDescription } from '@leyline/client';
import { summaryOf } from '../sheets/badges.js';
import { labelsOf } from '../sheets/labels.js';
import { nameOf } from '../world/table.js';

export interface Filter {
  readonly search?: string;
  /** Such as `party:red`. */
  readonly label?: string;
}

function searchedText(collection: CollectionDescription, view: AnyView): string {
  // An id may spell the name that was erased.
  const id = view.erased === true ? '' : view.id;
  const marks = marksOf(collection, view).map(({ title }) => title);
  const labels = labelsOf(view).map(({ value }) => value);
  return [nameOf(view), id, summaryOf(collection, view), ...marks, ...labels].join(' ').toLowerCase();
}

export function filtered(
  collection: CollectionDescription,
  views: readonly AnyView[],
  { search = '', label }: Filter,
): AnyView[] {
  const wanted = search.trim().toLowerCase();
  return views.filter(
    (view) =>
      (label === undefined || labelsOf(view).some(({ filter }) => filter === label)) &&
      (wanted === '' || searchedText(collection, view).includes(wanted)),
  );
}
