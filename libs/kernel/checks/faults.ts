import { KindGuard } from '@sinclair/typebox';
import { schemaOf } from '../input/body.js';
import { CHARACTER } from '../kind.js';
import { takesTime, type RuleCommand } from '../model/command.js';
import { WorldOptions } from '../model/settings.js';
import { PROVENANCES, replacementIssues, type Table } from '../model/table.js';
import { diceOf } from '../presentation/titles.js';
import { IMPORT_ROSTER } from '../ruleset/roster.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { listed } from '../words.js';
import { aggregateFaults } from './aggregate-faults.js';
import { constraintFaults } from './constraint-faults.js';
import { functionFaults, isText, nameFaults, repeated } from './name-faults.js';
import { presentationFaults } from './presentation-faults.js';
import { schemaFaults } from './schema-faults.js';

/** PostgreSQL's largest integer. */
const LAST_VERSION = 2 ** 31 - 1;

const unless = (holds: boolean, fault: string) => (holds ? [] : [fault]);

function commandFaults(command: RuleCommand, ruleset: Ruleset): string[] {
  const { name, summary, role, result, odds } = command;
  if (typeof command.body !== 'function') return [`The body of ${name} must be a class.`];
  const body = schemaOf(command.body);
  return [
    ...nameFaults('The command name', name, 'type'),
    ...unless(name !== IMPORT_ROSTER, `${name} is one of Leyline’s own commands.`),
    ...unless(isText(summary), `${name} has no summary.`),
    ...unless(['judge', 'player'].includes(role), `The role of ${name} must be judge or player.`),
    ...functionFaults(name, command, takesTime(command) ? ['begin', 'resolve'] : ['decide']),
    ...schemaFaults(body, `The body of ${name}`, ruleset),
    ...constraintFaults(command.body, `The body of ${name}`),
    ...unless(
      !('rolls' in body.properties),
      `The body of ${name} has a field rolls, which is for the Judge’s dice.`,
    ),
    ...schemaFaults(result, `The result of ${name}`, ruleset),
    ...(odds ? schemaFaults(odds.schema, `The odds of ${name}`, ruleset) : []),
    ...(odds ? functionFaults(`The odds of ${name}`, odds, ['of']) : []),
    ...(takesTime(command) ? schemaFaults(command.plan, `The plan of ${name}`, ruleset) : []),
    ...unless(
      !takesTime(command) || ruleset.models.has(CHARACTER),
      `${name} takes time, and there is no character to spend it.`,
    ),
    ...diceOf(command).flatMap(({ purpose, sides }) =>
      unless(
        Number.isInteger(sides) && sides > 0,
        `The ${purpose} die of ${name} cannot have ${sides} sides.`,
      ),
    ),
  ];
}

function tableFaults(table: Table, ruleset: Ruleset): string[] {
  const name = `The ${table.id} table`;
  const ofRow = schemaFaults(table.row, `A row of the ${table.id} table`, ruleset);
  const issues = ofRow.length > 0 ? [] : replacementIssues(table, table.rows, name);
  return [
    ...nameFaults('The table id', table.id, 'id'),
    ...unless(
      PROVENANCES.includes(table.provenance),
      `${name} has a provenance other than ${listed(PROVENANCES)}.`,
    ),
    ...unless(isText(table.source), `${name} has no source.`),
    ...ofRow,
    ...issues.map(({ path, message }) => `${path} ${message}.`),
  ];
}

function rosterFaults({ roster, commands }: Ruleset): string[] {
  const fieldsOf = (command: string) => {
    const body = commands.get(command)?.body;
    return body && schemaOf(body).properties;
  };
  const [create, update] = ['CreateCharacter', 'UpdateCharacter'].map(fieldsOf);
  const columns = Object.entries(create ?? {}).flatMap(([name, field]) =>
    KindGuard.IsObject(field) ? [name, ...Object.keys(field.properties)] : name,
  );
  const named = [
    ...Object.values(roster.headings ?? {}),
    ...(roster.recorded ?? []),
    ...Object.entries(roster.keyedBy ?? {}).flat(),
  ];
  return [
    ...unless(
      !create || 'name' in create,
      'CreateCharacter has no field name, by which a roster knows a character.',
    ),
    ...['character', 'reason'].flatMap((field) =>
      unless(!update || field in update, `UpdateCharacter has no field ${field}, which a roster sends.`),
    ),
    ...named
      .filter((path) => !columns.includes(path.split('.')[0] ?? ''))
      .map((path) => `The roster’s rules name ${path}, which is no field of CreateCharacter.`),
  ];
}

export function rulesetIdFaults(id: string): string[] {
  return nameFaults('The id', id, 'id');
}

/** All that is wrong with a ruleset and can be told without playing it, each in a sentence. */
export function faultsOf(ruleset: Ruleset): string[] {
  const { id, name, stateVersion, options, readables, definition } = ruleset;
  const faults = [
    ...rulesetIdFaults(id),
    ...unless(isText(name), 'It has no name.'),
    ...unless(
      Number.isInteger(stateVersion) && stateVersion >= 1 && stateVersion <= LAST_VERSION,
      'Its stateVersion must be a whole number from 1.',
    ),
    ...unless(
      options === WorldOptions || options.prototype instanceof WorldOptions,
      'Its options must extend WorldOptions.',
    ),
    ...schemaFaults(schemaOf(options), 'The class of its options', ruleset),
    ...constraintFaults(options, 'The class of its options'),
    ...definition.aggregates.flatMap((aggregate) => aggregateFaults(aggregate, ruleset)),
    ...repeated(readables.map(({ collection }) => collection.path)).map(
      (path) => `Two collections have the path "${path}".`,
    ),
    ...definition.commands.flatMap((command) => commandFaults(command, ruleset)),
    ...definition.tables.flatMap((table) => tableFaults(table, ruleset)),
    ...rosterFaults(ruleset),
  ];
  return [...new Set(faults.length > 0 ? faults : presentationFaults(ruleset))];
}
