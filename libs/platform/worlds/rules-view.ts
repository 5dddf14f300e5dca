import {
  oneOf,
  ownValue,
  PROVENANCES,
  WorldSettings,
  type Head,
  type Table,
  type WorldRules,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { withInt64 } from '../openapi/int64.js';

export const TableView = Type.Object({
  id: Type.String(),
  provenance: oneOf(PROVENANCES),
  source: Type.String(),
  row: Type.Unknown({ description: 'A JSON Schema' }),
  rows: Type.Array(Type.Record(Type.String(), Type.Unknown())),
});

export function tableView({ id, provenance, source, row, rows }: Table): Static<typeof TableView> {
  return { id, provenance, source, row: withInt64(row), rows: [...rows] };
}

export const RulesView = Type.Object(
  {
    ruleset: Type.String(),
    position: Type.Integer(),
    time: Type.Integer(),
    options: { ...WorldSettings.properties.options, description: 'With the default of each that has one' },
    tables: Type.Array(
      Type.Object({
        ...TableView.properties,
        replaced: Type.Boolean({ description: 'The rows are the world’s own, and so `house`' }),
      }),
    ),
  },
  { title: 'Rules' },
);
export type RulesView = Static<typeof RulesView>;

/** The book's name is not put to rows that a world supplied. */
const OWN_ROWS = { provenance: 'house', source: 'This world’s own' } as const;

export function rulesView(rules: WorldRules, { position, time }: Head): RulesView {
  const { ruleset, settings } = rules;
  return {
    ruleset: ruleset.id,
    position,
    time,
    options: Object.fromEntries(Object.entries(rules.options(ruleset.options))),
    tables: [...ruleset.tables.values()].map((table) => {
      const rows = ownValue(settings.tables, table.id);
      return { ...tableView(rows ? { ...table, ...OWN_ROWS, rows } : table), replaced: rows !== undefined };
    }),
  };
}
