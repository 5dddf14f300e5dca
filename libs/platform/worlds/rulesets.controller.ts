import {
  alwaysDoneBy,
  commandSchema,
  compacted,
  notFound,
  oneOf,
  presentedCollection,
  presentedCommand,
  presentedRuleset,
  readBody,
  Refusal,
  schemaOf,
  takesTime,
  type Ruleset,
} from '@leyline/kernel';
import { Controller, Param, Query } from '@nestjs/common';
import { Type, type Static } from '@sinclair/typebox';
import { Page, pageOf, PageQuery } from '../http/paging.js';
import { accepted } from '../http/problem.js';
import { Route } from '../http/route.js';
import { withInt64 } from '../openapi/int64.js';
import { addedRulesetText } from '../rulesets/client-types/ruleset-text.js';
import { Rulesets } from '../rulesets/rulesets.js';
import { COLLECTION_PRESENTATION, COMMAND_PRESENTATION, RULESET_PRESENTATION } from './presentation-view.js';
import { TableView, tableView } from './rules-view.js';

const Schema = Type.Unknown({
  description: 'A JSON Schema. A huge one has what it repeats in its own `$defs`',
});
const Summary = Type.Object({ id: Type.String(), name: Type.String() });

const RulesetView = Type.Object({
  ...Summary.properties,
  ...RULESET_PRESENTATION,
  options: Schema,
  defaultOptions: Type.Record(Type.String(), Type.Unknown(), {
    description: 'The options of a world that chooses none',
  }),
  commands: Type.Array(
    Type.Object({
      name: Type.String(),
      summary: Type.String(),
      role: oneOf(['judge', 'player']),
      takesTime: Type.Boolean(),
      alsoDoes: Type.Array(Type.String(), {
        description: 'To list one of these commands in `judgeOnly` forbids this one too',
      }),
      ...COMMAND_PRESENTATION,
      schema: Schema,
      result: Schema,
      odds: Type.Optional(Schema),
    }),
  ),
  events: Type.Array(
    Type.Object({
      type: Type.String(),
      stream: Type.String(),
      schemaVersion: Type.Integer(),
      schema: Schema,
    }),
  ),
  collections: Type.Array(
    Type.Object({
      path: Type.String(),
      kind: Type.String(),
      schema: Schema,
      gauges: Type.Array(Type.String(), { description: 'What history explains' }),
      ...COLLECTION_PRESENTATION,
    }),
  ),
  tables: Type.Array(TableView),
});

function described(schema: object): unknown {
  return withInt64(compacted(schema));
}

function viewOf(ruleset: Ruleset): Static<typeof RulesetView> {
  const { id, name, options, commands, models, readables, tables } = ruleset;
  const defaults = readBody(options, {});
  return {
    id,
    name,
    ...presentedRuleset(ruleset),
    options: described(schemaOf(options)),
    defaultOptions: defaults instanceof Refusal ? {} : Object.fromEntries(Object.entries(defaults)),
    commands: [...commands.values()].map((command) => ({
      name: command.name,
      summary: command.summary,
      role: command.role,
      takesTime: takesTime(command),
      alsoDoes: alwaysDoneBy(command),
      ...presentedCommand(command, ruleset),
      schema: described(commandSchema(command)),
      result: described(command.result),
      odds: command.odds && described(command.odds.schema),
    })),
    events: [...models.values()].flatMap(({ kind, shownEvents }) =>
      shownEvents.map(({ type, schemaVersion, schema }) => ({
        type,
        stream: kind.name,
        schemaVersion,
        schema: described(schema),
      })),
    ),
    collections: readables.map(({ model, collection }) => ({
      path: collection.path,
      kind: model.kind.name,
      schema: described(collection.schema),
      gauges: model.gauges.map(({ name }) => name),
      ...presentedCollection({ model, collection }),
    })),
    tables: [...tables.values()].map(tableView),
  };
}

@Controller()
export class RulesetsController {
  private readonly views = new Map<string, Static<typeof RulesetView>>();
  private readonly types = new Map<string, string>();

  constructor(private readonly rulesets: Rulesets) {}

  @Route('GET', '/v1/rulesets', {
    summary: 'List the systems of magic',
    tag: 'Rulesets',
    allow: 'anyone',
    query: PageQuery,
    answers: { 200: Page(Summary) },
  })
  list(@Query() { after = '', limit }: PageQuery): Page<Static<typeof Summary>> {
    const rest = [...this.rulesets.values()]
      .filter(({ id }) => id > after)
      .sort((a, b) => (a.id < b.id ? -1 : 1));
    return pageOf(
      rest.map(({ id, name }) => ({ id, name })),
      limit,
      ({ id }) => id,
    );
  }

  @Route('GET', '/v1/rulesets/:id', {
    summary: 'Describe a ruleset: its commands, events, views and tables',
    tag: 'Rulesets',
    allow: 'anyone',
    answers: { 200: RulesetView },
  })
  describe(@Param('id') id: string): Static<typeof RulesetView> {
    const view = this.views.get(id) ?? viewOf(this.named(id));
    this.views.set(id, view);
    return view;
  }

  @Route('GET', '/v1/rulesets/:id/types', {
    summary: 'Get a ruleset’s TypeScript declarations, for the typed client',
    tag: 'Rulesets',
    allow: 'anyone',
    answers: { 200: Type.String({ contentMediaType: 'text/plain' }) },
  })
  declarations(@Param('id') id: string): string {
    const text = this.types.get(id) ?? addedRulesetText(this.named(id));
    this.types.set(id, text);
    return text;
  }

  private named(id: string): Ruleset {
    return accepted(this.rulesets.get(id) ?? notFound('ruleset', id));
  }
}
