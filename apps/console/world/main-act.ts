import { commandsAt, type Table } from './table.js';

/** The act that a ruleset is mostly played with, if this seat may do it. */
export function mainAct(table: Table): { href: string; label: string } | undefined {
  const act = commandsAt(table).find(({ name }) => name === table.ruleset.mainAct);
  return act && { href: `/commands/${act.name}`, label: act.shortTitle };
}
