import type {
  CommandDescription,
  Json,
  Rules,
  RulesetSummary,
  Schema,
  TableDescription,
} from '@leyline/client';
import type { Command } from 'commander';
import { commandIn, type Context } from '../context.js';
import { Failure } from '../failure.js';
import { examples, identifier, momentOf, withMoment, type MomentOptions } from '../input/arguments.js';
import { ownValue, wordKey } from '../kernel.js';
import { sheet } from '../output/sheet.js';
import { table, type Column } from '../output/table.js';
import { label } from '../output/values.js';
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

const TABLES: Column<Rules['tables'][number]>[] = [
  ['table', ({ id }) => id],
  ['rows', ({ rows }) => rows.length],
  ['replaced', ({ replaced }) => replaced || undefined],
  ['provenance', ({ provenance }) => provenance],
  ['source', ({ source }) => source],
];

function rowsOf({ id, provenance, source, row, rows }: TableDescription): string[] {
  const columns = Object.keys(row.properties ?? {}).map((name): Column<Json> => [
    label(name),
    (each) => ownValue(each, name),
  ]);
  return [`${id} (${provenance}): ${source}`, '', ...table(columns, rows)];
}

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

  withMoment(program.command('rules'))
    .description('show a world’s options and tables, or the rows of one, now or at any moment')
    .argument('[table]', 'its id')
    .addHelpText('after', examples('rules', 'rules places-of-power --at-time 2-01-01'))
    .action(async (name: string | undefined, options: MomentOptions) => {
      const { world, view } = await context.openWorld();
      const moment = await momentOf(options, view);
      const rules = await (moment ? world.history.rules(moment) : world.rules());
      if (name === undefined)
        return terminal.show(rules, () => [
          ...sheet({ ruleset: rules.ruleset, ...rules.options }),
          '',
          ...table(TABLES, rules.tables),
        ]);
      const found = rules.tables.find(({ id }) => id === wordKey(name));
      const detail = `The ${rules.ruleset} ruleset has no table "${name}". "leyline rules" lists them.`;
      if (!found) throw new Failure('notFound', detail, { code: 'not-found' });
      await terminal.show(found, () => rowsOf(found));
    });

  program
    .command('commands')
    .description('list a world’s commands, or the fields of one')
    .argument('[command]', 'such as PerformCeremony')
    .option('-r, --ruleset <id>', 'instead of the chosen world’s', identifier)
    .action(async (name: string | undefined, { ruleset: id }: { ruleset?: string }) => {
      const ruleset = await (id
        ? context.anonymous.ruleset(id)
        : context.rulesetOf(await context.openWorld()));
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
