import { Field, Optional, readBody } from '../input/body.js';
import { anyObject, nested } from '../input/composites.js';
import { pathTo } from '../input/field.js';
import { anyText, id, name, openWord, whole, word } from '../input/scalars.js';
import { PACINGS, type Pacing, type WorldSettings } from '../model/settings.js';
import { replacementIssues } from '../model/table.js';
import { invalid, Refusal, type Issue } from '../refusal.js';
import { DEFAULT_CALENDAR } from '../time/calendar.js';
import { isList, isRecord } from '../words.js';
import type { Ruleset } from './ruleset.js';

// These bounds keep the last second of the clock, and any common multiple of the periods, exact in a double.
class CalendarChoice {
  @Optional(whole(1, 100)) daysPerWeek?: number;
  @Optional(whole(1, 1000)) daysPerMonth?: number;
  @Optional(whole(1, 10_000)) daysPerSeason?: number;
  @Optional(whole(1, 10_000)) daysPerYear?: number;
}

export class NewWorld {
  @Optional(id, 'By default, a free one made from the name') id?: string;
  @Optional(name, 'By default, the id') name?: string;
  @Field(openWord(), 'One of /v1/rulesets') ruleset!: string;
  @Optional(anyText(1000), 'The secret behind every die; random by default') seed?: string;
  @Optional(word(PACINGS)) pacing?: Pacing;
  @Optional(nested(CalendarChoice)) calendar?: CalendarChoice;
  @Optional(anyObject, 'As the ruleset describes them') options?: Record<string, unknown>;
  @Optional(anyObject, 'Rows that replace a table of the ruleset, by its id') tables?: Record<
    string,
    unknown
  >;
}

/** Checks the choices for a new world against its ruleset. */
export function settingsFor(ruleset: Ruleset, choices: NewWorld): WorldSettings | Refusal {
  const { options = {}, tables = {} } = choices;
  const chosen = readBody(ruleset.options, options, 'options');
  if (chosen instanceof Refusal) return chosen;
  const issues = [...judgeOnlyIssues(ruleset, chosen.judgeOnly ?? []), ...tableIssues(ruleset, tables)];
  if (issues.length > 0) return invalid(issues);
  return {
    name: choices.name ?? choices.id ?? ruleset.name,
    ruleset: ruleset.id,
    pacing: choices.pacing ?? 'instant',
    calendar: Object.assign({}, DEFAULT_CALENDAR, choices.calendar),
    options: Object.fromEntries(Object.entries(chosen)),
    tables: Object.fromEntries(
      Object.entries(tables).map(([table, rows]) => [table, isList(rows) ? rows.filter(isRecord) : []]),
    ),
  };
}

function judgeOnlyIssues(ruleset: Ruleset, commands: readonly string[]): Issue[] {
  return commands.flatMap((command, index) =>
    ruleset.commands.has(command)
      ? []
      : [{ path: `options.judgeOnly.${index}`, message: `is not a command of the ${ruleset.id} ruleset` }],
  );
}

function tableIssues(ruleset: Ruleset, tables: Record<string, unknown>): Issue[] {
  return Object.entries(tables).flatMap(([tableId, rows]) => {
    const table = ruleset.tables.get(tableId);
    const path = pathTo('tables', tableId);
    if (table) return replacementIssues(table, rows, path);
    return [
      { path, message: `is not a table of this ruleset (use ${[...ruleset.tables.keys()].join(', ')})` },
    ];
  });
}
