import { Type, type TSchema } from '@sinclair/typebox';
import { spellPathOf } from '../activity/spell-of-act.js';
import { schemaOf } from '../input/body.js';
import { SPELL } from '../kind.js';
import { takesTime } from '../model/command.js';
import type { CommandSignature } from '../model/signature.js';
import { TONES, USES, type Condition, type Headline, type Tone } from '../presentation/declarations.js';
import { isSchema, keywordOf, KEYWORDS, type Hints } from '../presentation/hints.js';
import { schemasAt } from '../presentation/paths.js';
import { diceOf } from '../presentation/titles.js';
import { presentedCommand, presentedRuleset, referencesOf } from '../ruleset/presented.js';
import type { Readable, Ruleset } from '../ruleset/ruleset.js';
import { REFERS_TO } from '../schema.js';
import { isList, isRecord } from '../records.js';
import { listed } from '../words.js';
import { partsOf } from './schema-faults.js';

// Each fault here completes a sentence that begins with what was declared.

/** Undefined if any word will do. */
function wordsIn(schemas: readonly TSchema[]): unknown[] | undefined {
  const words = schemas.flatMap((each): unknown => each.enum ?? each.const ?? []);
  const isOpen = schemas.some((each) => each.type === 'string' && !('enum' in each || 'const' in each));
  return isOpen ? undefined : words;
}

function pathFaults(paths: readonly string[], schema: TSchema): string[] {
  return paths
    .filter((path) => schemasAt(schema, path.split('.')).length === 0)
    .map((path) => `names the field ${path}, and there is none`);
}

function conditionFaults(condition: Condition, schema: TSchema): string[] {
  return Object.entries(condition).flatMap(([path, match]) => {
    const schemas = schemasAt(schema, path.split('.'));
    if (schemas.length === 0) return pathFaults([path], schema);
    const words = wordsIn(schemas);
    return (isList(match) ? match : [match])
      .filter((word) => typeof word === 'string' && words?.includes(word) === false)
      .map((word) => `expects ${path} to be ${JSON.stringify(word)}, which it never is`);
  });
}

function toneFaults(tone: Tone): string[] {
  return TONES.includes(tone) ? [] : [`has a tone other than ${listed(TONES)}`];
}

function verdictFaults(verdicts: readonly Headline[], schema: TSchema): string[] {
  return verdicts.flatMap(([, tone, when = {}]) => [...toneFaults(tone), ...conditionFaults(when, schema)]);
}

function eventsByType({ models }: Ruleset): TSchema {
  return Type.Union(
    [...models.values()].map(({ events }) =>
      Type.Object(Object.fromEntries(events.map(({ type, schema }) => [type, Type.Array(schema)]))),
    ),
  );
}

function spellFaults(command: CommandSignature): string[] {
  const path = spellPathOf(command);
  if (!path) return [];
  const isSpell =
    takesTime(command) && schemasAt(command.plan, path).some((each) => each[REFERS_TO] === SPELL);
  return isSpell ? [] : [`tells of a spell at ${path.join('.')}, where its plan names none`];
}

function viewNamedBy(field: string, command: CommandSignature, { models }: Ruleset): TSchema | undefined {
  return models.get(referencesOf(command).find((each) => each.field === field)?.kind ?? '')?.collection
    ?.schema;
}

function isCondition(value: unknown): value is Condition {
  return isRecord(value);
}

function isSuggestion(value: unknown): value is NonNullable<Hints['suggests']> {
  return isRecord(value);
}

function suggestionFaults(suggests: unknown, command: CommandSignature, ruleset: Ruleset): string[] {
  if (!isSuggestion(suggests)) return [];
  if ('table' in suggests)
    return ruleset.tables.has(suggests.table)
      ? []
      : [`suggests from a table ${suggests.table}, and there is none`];
  if ('kind' in suggests)
    return ruleset.models.get(suggests.kind)?.collection
      ? []
      : [`suggests from a kind ${suggests.kind}, which has no list`];
  const { from, list, key, label = [] } = suggests;
  const view = viewNamedBy(from, command, ruleset);
  if (!view) return [`suggests from ${from}, which names nothing that has a view`];
  const lists = [list].flat();
  const isInNone = (name: string) =>
    lists.every((path) => schemasAt(view, `${path}.*.${name}`.split('.')).length === 0);
  return [
    ...pathFaults(
      lists.map((path) => (key === undefined ? path : `${path}.*.${key}`)),
      view,
    ),
    ...label.filter(isInNone).map((name) => `labels its suggestions by ${name}, which none of them has`),
  ];
}

function titleFaults(schema: TSchema): string[] {
  return partsOf(schema, '').flatMap(([path, part]) => {
    const titles = isRecord(part) && part[KEYWORDS.titles];
    if (!isRecord(titles)) return [];
    const keys = path.split('.').slice(1);
    const words = wordsIn([...schemasAt(schema, keys), ...schemasAt(schema, [...keys, '*'])]);
    return Object.keys(titles)
      .filter((word) => words !== undefined && words.length > 0 && !words.includes(word))
      .map((word) => `has a title for "${word}", which ${keys.join('.')} never is`);
  });
}

function shownFaults(schema: TSchema): string[] {
  return partsOf(schema, '').flatMap(([, part]) => {
    if (!isSchema(part) || !isRecord(part.properties)) return [];
    const fields = Object.values(part.properties).filter(isSchema);
    const conditions = fields.map((field) => keywordOf(field, KEYWORDS.shown)).filter(isCondition);
    return conditions.flatMap((condition) => conditionFaults(condition, part));
  });
}

function creationFaults({ presentation: { creates } = {} }: CommandSignature, { models }: Ruleset): string[] {
  return creates === undefined || models.get(creates)?.collection
    ? []
    : [`creates a ${creates}, which has no view`];
}

function endingFaults(command: CommandSignature, ruleset: Ruleset): string[] {
  const { ends, startsFrom } = presentedCommand(command, ruleset);
  if (!ends) return [];
  const { list, fills, when, byPlayer } = ends;
  const view = viewNamedBy(startsFrom[0]?.field ?? '', command, ruleset);
  if (!view) return ['ends an effect, and starts from no sheet'];
  const inItem = (path: string) => `${list}.*.${path}`;
  return [
    ...pathFaults(Object.keys(fills), schemaOf(command.body)),
    ...pathFaults(Object.values(fills).map(inItem), view),
    ...Object.entries({ ...when, ...byPlayer }).flatMap(([path, match]) =>
      conditionFaults({ [inItem(path)]: match }, view),
    ),
  ];
}

function commandFaults(command: CommandSignature, ruleset: Ruleset): string[] {
  const { use = 'sometimes', startsFrom = {}, headlines = [], leads = [] } = command.presentation ?? {};
  const body = schemaOf(command.body);
  return [
    ...(USES.includes(use) ? [] : [`has a use other than ${listed(USES)}`]),
    ...Object.entries(startsFrom).flatMap(([field, when]) => {
      const view = viewNamedBy(field, command, ruleset);
      return view ? conditionFaults(when, view) : `starts from ${field}, which names nothing that has a view`;
    }),
    ...creationFaults(command, ruleset),
    ...endingFaults(command, ruleset),
    ...verdictFaults(headlines, command.result),
    ...headlines.flatMap(([, , , byEvents]) =>
      byEvents ? conditionFaults(byEvents, eventsByType(ruleset)) : [],
    ),
    ...spellFaults(command),
    ...pathFaults(leads, command.result),
    ...shownFaults(command.result),
    ...Object.values(body.properties).flatMap((field) =>
      suggestionFaults(keywordOf(field, KEYWORDS.suggests), command, ruleset),
    ),
    ...Object.values(body.properties).flatMap((field) => {
      const when = keywordOf(field, KEYWORDS.mustChoose);
      return isCondition(when) ? conditionFaults(when, body) : [];
    }),
    ...[body, command.result].flatMap(titleFaults),
    ...pathFaults(
      diceOf(command).flatMap(({ onlyWith }) => onlyWith ?? []),
      body,
    ),
    ...diceOf(command).flatMap(({ purpose, count = 1 }) =>
      Number.isInteger(count) && count > 0 ? [] : `cannot have ${count} ${purpose} dice`,
    ),
  ];
}

function collectionFaults({ collection: { schema, presentation = {} } }: Readable): string[] {
  const {
    summary = [],
    columns = [],
    leads = [],
    effects = [],
    residence = [],
    marks = [],
    meters = [],
    watch = [],
    turningPoints = [],
  } = presentation;
  return [
    ...pathFaults(
      [...summary, ...columns, ...watch, ...meters.flatMap(({ field, limit }) => [field, limit])],
      schema,
    ),
    ...pathFaults([leads, residence].flat(), schema),
    ...effects.flatMap(({ list, source = [] }) =>
      pathFaults(
        ['until', ...source].map((field) => `${list}.*.${field}`),
        schema,
      ),
    ),
    ...shownFaults(schema),
    ...verdictFaults(marks, schema),
    ...turningPoints.flatMap(({ tone, field, becomes }) => [
      ...toneFaults(tone),
      ...conditionFaults({ [field]: becomes === 'higher' || becomes === 'lower' || becomes }, schema),
    ]),
    ...titleFaults(schema),
  ];
}

/** Where what a ruleset declares for a console names something that it does not have. Its schemas must be sound. */
export function presentationFaults(ruleset: Ruleset): string[] {
  const { mainAct } = presentedRuleset(ruleset);
  const of = (what: string) => (fault: string) => `The presentation of ${what} ${fault}.`;
  return [
    ...(mainAct === undefined || ruleset.commands.has(mainAct)
      ? []
      : [`Its main act is ${mainAct}, which is no command.`]),
    ...ruleset.definition.commands.flatMap((command) =>
      commandFaults(command, ruleset).map(of(command.name)),
    ),
    ...ruleset.readables.flatMap((each) => collectionFaults(each).map(of(each.collection.path))),
  ];
}
