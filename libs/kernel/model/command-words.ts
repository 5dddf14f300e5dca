import { titleOf } from '../presentation/titles.js';
import type { RulesetOutline } from './world-rules.js';

/** The title of a command within a sentence. The log can name one that the ruleset no longer has. */
export function quotedTitle(name: string, { commands }: RulesetOutline): string {
  return `“${titleOf(commands.get(name) ?? { name })}”`;
}

/** What one who is busy with a command is doing, such as "performing a ceremony", or "casting Sleep". */
export function doingOf(name: string, ruleset: RulesetOutline, spellName?: string): string {
  const { doing, withSpell } = ruleset.commands.get(name) ?? {};
  if (withSpell && spellName !== undefined) return `${withSpell.doing} ${spellName}`;
  return doing ?? `working at ${quotedTitle(name, ruleset)}`;
}
