import {
  checkStorable,
  invalidField,
  isList,
  isRecord,
  own,
  Refusal,
  refuse,
  type Issue,
  type WorldRules,
} from '@leyline/kernel';
import { columnsOf, valueAt } from './columns.js';
import { MOST_ROWS, type Roster, type Row } from './rows.js';

/** One actor as Foundry VTT exports it, or a list of them. The ruleset knows which fields mean what. */
export function readFoundry(json: unknown, rules: WorldRules): Roster | Refusal {
  const { ruleset } = rules;
  const { roster } = ruleset;
  if (!roster.fromFoundry)
    return refuse('not-found', `The ${ruleset.id} ruleset reads no Foundry actors. Send a CSV roster.`);
  if (isList(json) && json.length > MOST_ROWS)
    return refuse('too-large', `A roster may have ${MOST_ROWS} actors. Send it in parts.`);
  const columns = columnsOf(ruleset);
  const rows: Row[] = [];
  const warnings: Issue[] = [];
  for (const [index, actor] of (isList(json) ? json : [json]).entries()) {
    const label = `actor ${index + 1}`;
    const read = isRecord(actor) ? roster.fromFoundry(actor, rules) : undefined;
    if (!read) return invalidField(label, 'must be a JSON object, as Foundry’s Export Data saves it');
    // The rest of the file is never stored, however it is nested.
    const unstorable = checkStorable(read.sheet, label);
    if (unstorable) return unstorable;
    const cells = columns
      .map(({ path }) => [path, valueAt(read.sheet, path)] as const)
      .filter(([, value]) => value !== undefined);
    const sourceOf = (path: string) =>
      own(read.sources, path) ?? own(read.sources, path.split('.')[0] ?? '') ?? path;
    rows.push({ label, cells: new Map(cells), sourceOf });
    warnings.push(...read.warnings.map(({ path, message }) => ({ path: `${label}, ${path}`, message })));
  }
  return { rows, faults: [], warnings, skipsUnknown: true };
}
