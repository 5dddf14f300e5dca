import { Link } from 'wouter';
import { Card } from '../parts/page.js';
import { labelsOf } from '../sheets/labels.js';
import type { Editing } from '../sheets/sheet.js';
import type { Subject } from './subject.js';

/** Each leads to the list of all that have it. */
export function Labels({ collection, view, editing }: Subject & { editing: Editing }) {
  const labels = labelsOf(view);
  const button = editing.button('labels');
  if (labels.length === 0 && !button) return null;
  return (
    <Card title="Labels" actions={button}>
      {labels.length === 0 ? (
        <p className="hint">
          None yet. A label is your own note, such as a party, by which lists can be filtered.
        </p>
      ) : (
        <ul className="chips">
          {labels.map(({ name, value, filter }) => (
            <li key={name}>
              <Link href={`/${collection.path}?${new URLSearchParams({ label: filter }).toString()}`}>
                {name}: <bdi>{value}</bdi>
              </Link>
            </li>
          ))}
        </ul>
      )}
      {editing.form('labels')}
    </Card>
  );
}
