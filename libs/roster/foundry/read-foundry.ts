import {
  checkStorable,
  invalidField,
  isList,
  isRecord,
  ownValue,
  quote,
  Refusal,
  refuse,
  wordKey,
  type EventData,
  type Issue,
  type Ruleset,
  type WorldRules,
} from '@leyline/kernel';
import { columnsOf, valueAt } from '../columns.js';
import { MOST_ROWS, type Roster, type Row } from '../rows.js';
import { ACKS_RULESET, at, readActor } from './acks.js';

/** Export Data leaves `_id` out, and from Foundry 13 on gives it at the end of a UUID such as `Actor.<id>`. */
function idOf(actor: EventData): string | undefined {
  const uuid = at(actor, '_stats', 'exportSource', 'uuid');
  return [actor._id, typeof uuid === 'string' ? uuid.split('.').at(-1) : undefined].find(
    (id): id is string => typeof id === 'string' && /^[\w-]{1,64}$/.test(id),
  );
}

function typeFault({ type, name }: EventData): string | undefined {
  if (typeof type !== 'string' || wordKey(type) === 'character') return undefined;
  const what = wordKey(type) === 'monster' ? 'a monster' : `of the type ${quote(type)}`;
  return `is ${what}${typeof name === 'string' ? `, ${quote(name)}` : ''}. Only characters can be imported: leave it out`;
}

/** One actor as Foundry VTT exports it, or a list of them. */
export function readFoundry(json: unknown, rules: WorldRules<Ruleset>): Roster | Refusal {
  const { ruleset } = rules;
  if (!ruleset.isOrExtends(ACKS_RULESET))
    return refuse('not-found', `The ${ruleset.id} ruleset reads no Foundry actors. Send a CSV roster.`);
  if (isList(json) && json.length > MOST_ROWS)
    return refuse('too-large', `A roster may have ${MOST_ROWS} actors. Send it in parts.`);
  const columns = columnsOf(ruleset);
  const rows: Row[] = [];
  const [faults, warnings]: [Issue[], Issue[]] = [[], []];
  for (const [index, actor] of (isList(json) ? json : [json]).entries()) {
    const label = `actor ${index + 1}`;
    if (!isRecord(actor))
      return invalidField(label, 'must be a JSON object, as Foundry’s Export Data saves it');
    const fault = typeFault(actor);
    if (fault) {
      faults.push({ path: label, message: fault });
      continue;
    }
    const read = readActor(actor, rules);
    // The rest of the file is never stored, however it is nested.
    const unstorable = checkStorable(read.sheet, label);
    if (unstorable) return unstorable;
    const cells = columns
      .map(({ path }) => [path, valueAt(read.sheet, path)] as const)
      .filter(([, value]) => value !== undefined && value !== null);
    const sources = { ...read.sources, externalId: '_id' };
    const sourceOf = (path: string) =>
      ownValue(sources, path) ?? ownValue(sources, path.split('.')[0] ?? '') ?? path;
    rows.push({ label, cells: new Map(cells), guesses: read.guesses, externalId: idOf(actor), sourceOf });
    warnings.push(...read.warnings.map(({ path, message }) => ({ path: `${label}, ${path}`, message })));
  }
  const adviceOnNamesakes = 'Give them different names, at least for this import';
  return { rows, faults, warnings, skipsUnknown: true, adviceOnNamesakes };
}
