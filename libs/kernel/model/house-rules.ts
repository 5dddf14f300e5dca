import { readBody } from '../input/body.js';
import { pathTo } from '../input/field.js';
import { invalid, Refusal, type Issue } from '../refusal.js';
import { isList, isRecord } from '../records.js';
import type { WorldSettings } from './settings.js';
import { replacementIssues } from './table.js';
import type { RulesetOutline } from './world-rules.js';

export function unknownTable({ tables }: RulesetOutline, path: string): Issue {
  return { path, message: `is not a table of this ruleset (use ${[...tables.keys()].join(', ')})` };
}

function judgeOnlyIssues(ruleset: RulesetOutline, commands: readonly string[]): Issue[] {
  return commands.flatMap((command, index) =>
    ruleset.commands.has(command)
      ? []
      : [{ path: `options.judgeOnly.${index}`, message: `is not a command of the ${ruleset.id} ruleset` }],
  );
}

function tableIssues(ruleset: RulesetOutline, tables: Record<string, unknown>): Issue[] {
  return Object.entries(tables).flatMap(([id, rows]) => {
    const table = ruleset.tables.get(id);
    const path = pathTo('tables', id);
    return table ? replacementIssues(table, rows, path) : unknownTable(ruleset, path);
  });
}

/** Checks a world's options and tables against its ruleset. */
export function houseRules(
  ruleset: RulesetOutline,
  options: Record<string, unknown>,
  tables: Record<string, unknown>,
): Pick<WorldSettings, 'options' | 'tables'> | Refusal {
  const chosen = readBody(ruleset.options, options, 'options');
  if (chosen instanceof Refusal) return chosen;
  const issues = [...judgeOnlyIssues(ruleset, chosen.judgeOnly ?? []), ...tableIssues(ruleset, tables)];
  if (issues.length > 0) return invalid(issues);
  return {
    options: Object.fromEntries(Object.entries(chosen)),
    tables: Object.fromEntries(
      Object.entries(tables).map(([id, rows]) => [id, isList(rows) ? rows.filter(isRecord) : []]),
    ),
  };
}
