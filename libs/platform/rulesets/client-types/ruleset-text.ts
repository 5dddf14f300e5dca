import {
  commandSchema,
  narrowedTo,
  Pending,
  schemaOf,
  SharedParts,
  takesTime,
  type Collection,
  type CommandSignature,
  type Filter,
  type Model,
  type Ruleset,
} from '@leyline/kernel';
import type { TObject } from '@sinclair/typebox';
import { comment, indented, members, typeText, union, type Schema } from './type-text.js';

type Reader = 'judge' | 'player';
type Print = (schema: object) => string;

function commandText(command: CommandSignature, reader: Reader, print: Print): string {
  const body = reader === 'judge' ? commandSchema(command) : schemaOf(command.body);
  const results = takesTime(command) ? [command.result, Pending] : [command.result];
  const odds = command.odds ? [['odds', print(command.odds.schema)] as const] : [];
  return members([['body', print(body)], ['result', union(results.map(print))], ...odds]);
}

function filterSchema({ takes }: Filter): Schema {
  if (typeof takes === 'string') return { type: takes };
  return 'name' in takes
    ? { type: 'string' }
    : { anyOf: [{ enum: takes }, { type: 'array', items: { enum: takes } }] };
}

function filtersText({ facets, hasLabels }: Collection): string {
  const sorts = ['id', ...facets.filter(({ sortable }) => sortable).map(({ name }) => name)];
  const filters = facets
    .flatMap(({ filters = [] }) => filters)
    .map((each) => [each.name, filterSchema(each)] as const);
  const sort = { enum: sorts.flatMap((name) => [name, `-${name}`]) };
  const label = hasLabels && {
    label: { anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' } }] },
  };
  return typeText({ type: 'object', properties: { ...Object.fromEntries(filters), ...label, sort } });
}

/** A player can count only on the fields that every player gets, if those are not all. */
function seenBy(reader: Reader, schema: TObject, fields: readonly string[] | undefined): object {
  return reader === 'player' && fields ? narrowedTo(fields, schema) : schema;
}

function collectionText(model: Model, collection: Collection, reader: Reader, print: Print): string {
  const { audience, gauges } = model;
  return members([
    [
      'view',
      print(
        seenBy(reader, collection.schema, 'publicFields' in audience ? audience.publicFields : undefined),
      ),
    ],
    ['filters', filtersText(collection)],
    ['gauge', union(gauges.map(({ name }) => JSON.stringify(name)))],
  ]);
}

function shapeText(ruleset: Ruleset, reader: Reader, print: Print): string {
  const commands = [...ruleset.commands.values()].filter(({ role }) => reader === 'judge' || role === reader);
  const isRead = ({ audience }: Model) => reader === 'judge' || audience.readers !== 'judge';
  // Two kinds of stream may each have an event of the same name.
  const events = new Map<string, string[]>();
  for (const model of [...ruleset.models.values()].filter(isRead)) {
    for (const { type, schema, shownTo } of reader === 'judge' ? model.events : model.shownEvents) {
      const shape = print(seenBy(reader, schema, shownTo.everyone ?? shownTo.owner));
      events.set(type, [...(events.get(type) ?? []), shape]);
    }
  }
  const collections = ruleset.readables.filter(({ model }) => isRead(model));
  return members([
    ['options', typeText(schemaOf(ruleset.options))],
    ['commands', members(commands.map((command) => [command.name, commandText(command, reader, print)]))],
    ['events', members([...events].map(([type, shapes]) => [type, union(shapes)]))],
    [
      'collections',
      members(
        collections.map(({ model, collection }) => [
          collection.path,
          collectionText(model, collection, reader, print),
        ]),
      ),
    ],
  ]);
}

/** `nest-of-candles` is `NestOfCandles`. */
export function typeName(id: string): string {
  return id.replace(/(?:^|[-_]+)(.?)/g, (_, letter: string) => letter.toUpperCase());
}

function declarationsOf(ruleset: Ruleset): string[] {
  const name = typeName(ruleset.id);
  const aliasOf = (part: string) => `${name}Shared${typeName(part)}`;
  const schemas = [
    ...[...ruleset.commands.values()].flatMap((command) => [commandSchema(command), command.result]),
    ...[...ruleset.models.values()].flatMap(({ events }) => events.map(({ schema }) => schema)),
    ...ruleset.readables.map(({ collection }) => collection.schema),
  ];
  const parts = new SharedParts(schemas, aliasOf);
  const print: Print = (schema) => typeText(parts.referring(schema));
  return [
    `${comment(`${ruleset.name}, for a Judge.`)}export type ${name} = ${shapeText(ruleset, 'judge', print)};`,
    `${comment(`${ruleset.name}, for a player.`)}export type ${name}Player = ${shapeText(ruleset, 'player', print)};`,
    ...Object.entries(parts.definitions).map(
      ([part, schema]) => `export type ${aliasOf(part)} = ${typeText(schema)};`,
    ),
  ];
}

/** The declarations that stand in for those of the client's rulesets.ts. */
export function rulesetsText(rulesets: readonly Ruleset[]): string {
  const shapes = rulesets.flatMap(declarationsOf);
  const byId = members(rulesets.map(({ id }) => [id, typeName(id)]));
  return indented(
    ['// Written by the build.', ...shapes, `export interface Rulesets ${byId}`, ''].join('\n'),
  );
}

/** In a file of declarations, the compiler passes over whichever of these is not installed. */
const CLIENTS = ['leyline-client', 'leyline/client'];

/** A file of declarations that adds one ruleset to those that the client knows. */
export function addedRulesetText(ruleset: Ruleset): string {
  const entry = members([[ruleset.id, 'Shape_']]);
  return indented(
    [
      `// Written by "leyline types ${ruleset.id}". Keep it in a .d.ts file, and write it again when the ruleset changes.`,
      ...declarationsOf(ruleset),
      // Inside a module's block, a name such as `World` would be the client's.
      `type Shape_ = ${typeName(ruleset.id)};`,
      ...CLIENTS.map((client) => `declare module '${client}' {\ninterface Rulesets ${entry}\n}`),
      'export {};',
      '',
    ].join('\n'),
  );
}
