import type { MarkRow, MarkType } from '../../sheet/mark.js';

type Line = [
  id: string,
  summary: string,
  rules?: Omit<MarkRow, 'id' | 'type' | 'severity' | 'roll' | 'summary'>,
];

export const STRICTURE = { stricture: true };

export const situational = (...modifiers: [value: number, to: string][]) => ({
  situational: modifiers.map(([value, to]) => ({ to, value })),
});

/** One type's marks, from the mildest six to the worst, each six in the order of the die. */
export function page(type: MarkType, ...severities: Line[][]): MarkRow[] {
  return severities.flatMap((lines, rank) =>
    lines.map(([id, summary, rules], index) => ({
      id,
      type,
      severity: rank + 1,
      roll: index + 1,
      summary,
      ...rules,
    })),
  );
}
