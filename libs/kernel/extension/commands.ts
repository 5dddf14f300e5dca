import { takesTime, type RuleCommand } from '../model/command.js';
import { ownValue } from '../records.js';
import { assertAmong, type Extension } from './extension.js';

function checkedFirst(command: RuleCommand, { before = {} }: Extension): RuleCommand {
  const check = ownValue(before, command.name);
  if (!check) return command;
  return takesTime(command)
    ? { ...command, begin: (body, world) => check({ ...body }, world) ?? command.begin(body, world) }
    : { ...command, decide: (body, world) => check({ ...body }, world) ?? command.decide(body, world) };
}

function withoutActs(command: RuleCommand, removed: readonly string[]): RuleCommand {
  if (!command.alsoDoes) return command;
  const acts = Object.entries(command.alsoDoes).filter(([act]) => !removed.includes(act));
  return { ...command, alsoDoes: Object.fromEntries(acts) };
}

export function extendedCommands(base: readonly RuleCommand[], extension: Extension): RuleCommand[] {
  const { add, replace, remove, before = {} } = extension;
  const [added, replacements, removed] = [
    add?.commands ?? [],
    replace?.commands ?? [],
    remove?.commands ?? [],
  ];
  const namesOf = (commands: readonly RuleCommand[]) => commands.map(({ name }) => name);
  assertAmong(namesOf(base), removed, 'remove.commands');
  const kept = base.filter(({ name }) => !removed.includes(name));
  assertAmong(namesOf(kept), namesOf(replacements), 'replace.commands');
  assertAmong(namesOf(kept), Object.keys(before), 'before');
  const taken = namesOf(added).find((name) => namesOf(kept).includes(name));
  if (taken) throw new Error(`add.commands names "${taken}", which its base has. Use replace.commands.`);
  const inherited = kept.map(
    (command) => replacements.find(({ name }) => name === command.name) ?? withoutActs(command, removed),
  );
  return [...inherited.map((command) => checkedFirst(command, extension)), ...added];
}
