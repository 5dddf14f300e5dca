import type { CommandDescription, RulesetDescription, Schema } from '@leyline/client';
import { optionsSchema } from '../schema/options-schema.js';
import { fieldOf, withoutNull } from '../schema/shapes.js';

/**
 * An amendment of the past or of a forecast names acts and tables by their titles. Only a table's own screen can
 * edit its rows, so those stay as they were sent. Any other command is returned as it is.
 */
export function inFormWords(command: CommandDescription, ruleset: RulesetDescription): CommandDescription {
  if (command.name !== 'AmendRules') return command;
  const schema = withoutNull(command.schema);
  // Their hints are about sending null, which this form cannot.
  const group = (name: string) => ({ ...fieldOf(schema, name), description: undefined });
  const properties: Schema['properties'] = {
    ...schema.properties,
    options: optionsSchema({ ...ruleset, options: group('options') }),
    calendar: group('calendar'),
    tables: { 'x-shown': false },
    resetTables: {
      type: 'array',
      title: 'Tables to put back',
      items: { type: 'string', enum: ruleset.tables.map(({ id }) => id) },
    },
  };
  return { ...command, schema: { ...schema, properties } };
}
