import { hintsOf, marksOf, valueAt, type AnyView, type CollectionDescription } from '@leyline/client';
import { textAt } from '../schema/json.js';
import { fieldAt } from '../schema/paths.js';
import { narrowed } from '../schema/shapes.js';
import { capitalized, figure } from '../schema/words.js';
import { isFreeText } from './parts.js';

/** Such as "Level 7 neutral ceremonialist". */
export function summaryOf({ summary, schema }: CollectionDescription, view: AnyView): string {
  const words = summary.flatMap((path) => {
    const value = valueAt(view, path);
    if (typeof value === 'number') return `${fieldAt(schema, path).title.toLowerCase()} ${figure(value)}`;
    if (typeof value !== 'string' || value === 'none') return [];
    const field = narrowed(fieldAt(schema, path).schema, value);
    const title = textAt(hintsOf(fieldAt(schema, path).schema).titles, value);
    return title ?? (isFreeText(field) ? value : value.replaceAll('-', ' '));
  });
  return capitalized(words.join(' '));
}

interface BadgesProps {
  readonly collection: CollectionDescription;
  readonly view: AnyView;
  /** They follow a summary. */
  readonly lead?: boolean;
}

/** What a Judge should notice first. */
export function Badges({ collection, view, lead }: BadgesProps) {
  return (
    <span className="badges">
      {lead && summaryOf(collection, view)}
      {marksOf(collection, view).map(({ title, tone }) => (
        <span key={title} className={`badge ${tone}`}>
          {title}
        </span>
      ))}
    </span>
  );
}
