import { readBody, type BodyClass } from '../input/body.js';
import { withDefaults } from '../input/with-fields.js';
import { CHARACTER } from '../kind.js';
import type { Aggregate, Reaction } from '../model/aggregate.js';
import type { WorldOptions } from '../model/settings.js';
import { replacementIssues, type Table } from '../model/table.js';
import type { RulesetPresentation } from '../presentation/declarations.js';
import { invalid, Refusal } from '../refusal.js';
import { Ruleset } from '../ruleset/ruleset.js';
import { isRecord, ownValue } from '../records.js';
import { extendedCommands } from './commands.js';
import { assertAmong, type Extension } from './extension.js';
import { withSheetPart } from './sheet-part.js';
import { withSpellsOf } from './spells.js';

const SECTIONS = {
  add: ['commands', 'sheetParts', 'aggregates', 'tables', 'spells'],
  replace: ['commands', 'tables', 'spells', 'defaults'],
  remove: ['commands'],
};

/** A ruleset in JavaScript has no compiler to catch a misplaced key. */
function assertKeys(given: object | undefined, known: readonly string[], where: string): void {
  const unknown = Object.keys(given ?? {}).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new Error(`${where} has no "${unknown}". Use ${known.join(', ')}.`);
}

function extendedOptions(
  base: Ruleset,
  { options = base.options, replace }: Extension,
): BodyClass<WorldOptions> {
  if (options !== base.options && !(options.prototype instanceof base.options))
    throw new Error('Its options must extend those of its base: withFields(base.options, { … }).');
  if (!replace?.defaults) return options;
  const named = Object.keys(replace.defaults);
  const read = readBody(options, replace.defaults, 'replace.defaults');
  if (read instanceof Refusal) throw new Error(read.detail);
  return withDefaults(
    options,
    Object.fromEntries(Object.entries(read).filter(([name]) => named.includes(name))),
  );
}

function extendedTables(base: readonly Table[], { name, add, replace }: Extension): Table[] {
  const replacements = replace?.tables ?? {};
  assertAmong(
    base.map(({ id }) => id),
    Object.keys(replacements),
    'replace.tables',
  );
  const inherited = base.map((table): Table => {
    const rows = ownValue(replacements, table.id);
    if (!rows) return table;
    const issues = replacementIssues(table, rows, `replace.tables.${table.id}`);
    if (issues.length > 0) throw new Error(invalid(issues).detail);
    return { ...table, provenance: 'house', source: name, rows: rows.filter(isRecord) };
  });
  return [...inherited, ...(add?.tables ?? [])];
}

function withReactions(aggregate: Aggregate, { after = {} }: Extension): Aggregate {
  const added = aggregate.reducers.flatMap(({ event, begins }): Reaction[] => {
    const follow = ownValue(after, event.type);
    if (!follow) return [];
    if (begins)
      throw new Error(`after names ${event.type}, which begins a stream, so nothing can follow it.`);
    return [{ event, react: ({ after: { id }, data }, world) => follow({ id, data }, world) }];
  });
  return { ...aggregate, reactions: [...(aggregate.reactions ?? []), ...added] };
}

function extendedAggregates(base: readonly Aggregate[], extension: Extension): Aggregate[] {
  const { add: { sheetParts = [], aggregates = [] } = {}, after = {} } = extension;
  const types = base.flatMap(({ reducers }) => reducers.map(({ event }) => event.type));
  assertAmong(types, Object.keys(after), 'after');
  // The base's `changedBy` knows nothing of what these reach.
  const hasUndeclaredChanges =
    Object.keys(after).length > 0 ||
    [...sheetParts, ...aggregates].some(({ timers = [] }) => timers.length > 0) ||
    aggregates.some(({ reactions = [] }) => reactions.length > 0);
  const inherited = base.map((aggregate) => {
    const whole = aggregate.kind.name === CHARACTER ? sheetParts.reduce(withSheetPart, aggregate) : aggregate;
    return { ...withReactions(whole, extension), ...(hasUndeclaredChanges && { hasUndeclaredChanges }) };
  });
  return [...inherited, ...aggregates];
}

function extendedPresentation(
  { definition }: Ruleset,
  { presentation, remove }: Extension,
): RulesetPresentation {
  const { mainAct, topics } = definition.presentation ?? {};
  const isRemoved = remove?.commands?.some((name) => name === mainAct);
  return { mainAct: isRemoved ? undefined : mainAct, topics, ...presentation };
}

/** A ruleset of its own, which is `base` but for what `extension` lists. */
export function extendRuleset(base: Ruleset, extension: Extension): Ruleset {
  const { definition } = base;
  const { id, name, stateVersion = 1, add, replace, remove } = extension;
  const keys = [
    'id',
    'name',
    'stateVersion',
    'options',
    'presentation',
    ...Object.keys(SECTIONS),
    'before',
    'after',
  ];
  assertKeys(extension, keys, 'An extension');
  assertKeys(add, SECTIONS.add, 'add');
  assertKeys(replace, SECTIONS.replace, 'replace');
  assertKeys(remove, SECTIONS.remove, 'remove');
  if (base.isOrExtends(id))
    throw new Error(`An extension needs an id of its own, and "${id}" is its base's.`);
  // The spells come first, since the extension may replace or remove the commands that make them.
  const { aggregates } = withSpellsOf(definition, extension);
  return new Ruleset({
    ...definition,
    id,
    name,
    bases: [base.id, ...(definition.bases ?? [])],
    // It rises when either does.
    stateVersion: definition.stateVersion + stateVersion,
    options: extendedOptions(base, extension),
    presentation: extendedPresentation(base, extension),
    aggregates: extendedAggregates(aggregates, extension),
    commands: extendedCommands(definition.commands, extension),
    tables: extendedTables(definition.tables, extension),
  });
}
