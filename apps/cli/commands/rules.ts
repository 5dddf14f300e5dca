import type { CommandDescription, RulesetSummary, Schema } from '@leyline/client';
import type { Command } from 'commander';
import { commandIn, type Context } from '../context.js';
import { identifier } from '../input/arguments.js';
import { table, type Column } from '../output/table.js';
import { inWords, openFieldOf } from '../schemas.js';

interface Field {
  readonly path: string;
  readonly required: boolean;
  readonly schema: Schema;
}

const RULESETS: Column<RulesetSummary>[] = [
  ['id', ({ id }) => id],
  ['name', ({ name }) => name],
];

const COMMANDS: Column<CommandDescription>[] = [
  ['command', ({ name }) => name],
  ['who', ({ role }) => role],
  ['odds', ({ odds }) => odds && true],
  ['does', ({ summary }) => summary],
];

const FIELDS: Column<Field>[] = [
  ['field', ({ path }) => path],
  ['required', ({ required }) => required || undefined],
  ['takes', ({ schema }) => [inWords(schema), schema.description].filter(Boolean).join('. ')],
];

/** Every key that `send` takes. */
function fieldsOf(object: Schema, prefix = '', isRequired = true): Field[] {
  const open = openFieldOf(object);
  const named = Object.entries(object.properties ?? {});
  if (open) named.push(['<name>', { ...open, description: object.description }]);
  return named.flatMap(([name, schema]) => {
    const required = isRequired && object.required?.includes(name) === true;
    const path = prefix + name;
    return schema.type === 'object' ? fieldsOf(schema, `${path}.`, required) : { path, required, schema };
  });
}

export function addRules(program: Command, context: Context): void {
  const { terminal } = context;

  program
    .command('rulesets')
    .description('list the systems of magic')
    .action(async () =>
      terminal.list([await context.anonymous.rulesets()], () => RULESETS, 'There are none.'),
    );

  program
    .command('commands')
    .description('list a world’s commands, or the fields of one')
    .argument('[command]', 'such as PerformCeremony')
    .option('-r, --ruleset <id>', 'instead of the chosen world’s', identifier)
    .action(async (name: string | undefined, { ruleset: id }: { ruleset?: string }) => {
      const ruleset = await (id ? context.anonymous.ruleset(id) : context.rulesetOf(await context.visit()));
      if (name === undefined) return terminal.list([ruleset.commands], () => COMMANDS, 'There are none.');
      const command = commandIn(ruleset, name);
      const fields = fieldsOf(command.schema).sort((a, b) => Number(b.required) - Number(a.required));
      await terminal.show(command, () => [
        `${command.name} (${command.role}): ${command.summary}`,
        '',
        ...table(FIELDS, fields),
      ]);
    });
}
