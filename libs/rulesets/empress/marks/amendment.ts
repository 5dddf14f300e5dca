import type { RuleContext, WorldRules } from '@leyline/kernel/public';
import { Value } from '@sinclair/typebox/value';
import { Character } from '../sheet/character.js';
import type { Mark, MarkRow } from '../sheet/mark.js';
import { MarkRevised } from './events.js';
import { difference, gainMark, loseMark, STRICTURE_DC } from './gain-mark.js';
import { MARKS } from './table/index.js';

const MARKED = 'marked';

export function markTags({ marks, retired }: Character): string[] {
  return marks.length > 0 && !retired ? [MARKED] : [];
}

/** What was rolled for the mark, and how it has fared since, stay. */
function revised({ test: _, ...mark }: Mark, row: MarkRow): Mark {
  const { type, severity, summary, test, trait, changes = {}, situational = [] } = row;
  return {
    ...mark,
    type,
    severity,
    summary,
    ...(test && { test }),
    changes: trait === 'bestial-mind' ? { ...changes, mind: mark.changes.mind } : changes,
    situational: trait === 'odd-speech' ? [...situational, ...mark.situational.slice(-1)] : situational,
    strictureDc: row.stricture ? (mark.strictureDc ?? STRICTURE_DC + mark.spellLevel) : null,
  };
}

function follow(id: string, mark: Mark, row: MarkRow, world: RuleContext): void {
  if (row.trait !== mark.trait) {
    loseMark(id, mark, { cause: 'judge', reason: 'The table of marks was amended' }, world);
    gainMark(id, row, mark, world);
    return;
  }
  const now = revised(mark, row);
  const changes = difference(mark.changes, now.changes);
  if (!Value.Equal(now, mark)) world.record(Character, id, MarkRevised({ mark: now, changes }));
}

/** A sheet keeps a copy of each mark's row. One whose row is gone stays as it is. */
export function reviseMarks(world: RuleContext, before: WorldRules): void {
  const rows = world.rules.table(MARKS);
  if (Value.Equal(rows, before.table(MARKS))) return;
  for (const { id, marks } of world.affected(Character, MARKED)) {
    for (const mark of marks) {
      const row = rows.find((each) => each.id === mark.id);
      if (row) follow(id, mark, row, world);
    }
  }
}
