import { inWords } from '../schema/words.js';
import { commandsAt, type Table } from './table.js';

/** The act that a ruleset is mostly played with. */
export function mainAct(table: Table): { href: string; label: string } | undefined {
  const chancy = commandsAt(table).filter(({ odds, role }) => odds && role === 'player');
  if (chancy.some(({ name }) => name === 'PerformCeremony')) {
    return { href: '/commands/PerformCeremony', label: 'Ceremony' };
  }
  const act =
    chancy.find(({ name }) => name === 'CastSpell') ??
    commandsAt(table).find(({ name }) => name === 'BeginBindingAct') ??
    chancy[0];
  return act && { href: `/commands/${act.name}`, label: inWords(act.name) };
}
