import type { AnyView } from '@leyline/client';
import { useMemo } from 'react';
import { labelsOf } from '../sheets/labels.js';

/** Of one name, such as an account's, there may be a value for every character. The search finds the rest. */
const MOST_VALUES = 50;

function commonLabels(views: Iterable<AnyView>): string[] {
  const byName = new Map<string, Map<string, number>>();
  for (const view of views)
    for (const { name, filter } of labelsOf(view)) {
      const counts = byName.get(name) ?? new Map<string, number>();
      byName.set(name, counts.set(filter, (counts.get(filter) ?? 0) + 1));
    }
  return [...byName.values()].flatMap((counts) =>
    [...counts]
      .sort(([, a], [, b]) => b - a)
      .slice(0, MOST_VALUES)
      .map(([filter]) => filter),
  );
}

interface LabelFilterProps {
  readonly views: ReadonlyMap<string, AnyView>;
  readonly label?: string;
  readonly onChange: (label: string) => void;
}

export function LabelFilter({ views, label, onChange }: LabelFilterProps) {
  const common = useMemo(() => commonLabels(views.values()), [views]);
  const offered = [...new Set([common, label ?? []].flat())].sort((a, b) => a.localeCompare(b));
  if (offered.length === 0) return null;
  return (
    <select
      aria-label="Filter by label"
      value={label ?? ''}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">Any label</option>
      {offered.map((filter) => (
        <option key={filter} value={filter}>
          {filter.replace(':', ': ')}
        </option>
      ))}
    </select>
  );
}
