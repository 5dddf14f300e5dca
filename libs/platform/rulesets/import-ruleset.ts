import Module from 'node:module';
import { faultsOf, guarded, isRecord, listed, Ruleset, type RuleFault } from '@leyline/kernel';
import { resolve } from './one-leyline.js';

/** What is wrong with a ruleset, as the rest of a sentence that begins with its name. */
export class FaultyRuleset extends Error {}

const load: (url: string) => Promise<Record<string, unknown>> = (url) => import(url);

let isHooked = false;

function shareThisLeyline(): void {
  if (isHooked) return;
  isHooked = true;
  // `registerHooks` came with Node.js 22.15. It needs no thread of its own, and sees `require` too.
  const registerHooks: unknown = Reflect.get(Module, 'registerHooks');
  if (typeof registerHooks === 'function') Reflect.apply(registerHooks, Module, [{ resolve }]);
  else Module.register('./one-leyline.js', import.meta.url);
}

/** The error, and the first place in its stack that is neither Leyline's nor Node's. */
function located(error: unknown): string {
  const own = new URL('../../', import.meta.url);
  const place = (error instanceof Error ? (error.stack ?? '') : '')
    .split('\n')
    .find(
      (line) =>
        /^\s+at .*:\d+:\d+/.test(line) &&
        !/node:|node_modules.@sinclair/.test(line) &&
        !line.includes(own.pathname),
    );
  return `${String(error)}${place ? `\n${place}` : ''}`;
}

async function defaultExportOf(url: string): Promise<Ruleset> {
  shareThisLeyline();
  const exports = await load(url);
  // What was compiled to CommonJS has its default export one level down.
  const inner = isRecord(exports.default) && exports.default.__esModule ? exports.default : exports;
  const { default: exported, ...named } = inner;
  if (exported instanceof Ruleset) return exported;
  if (exported === undefined) {
    const others = Object.keys(named).filter((name) => named[name] instanceof Ruleset);
    throw new FaultyRuleset(
      `has no default export. Add "export default ${others[0] ?? 'yourRuleset'}"${
        others.length > 1 ? `, and give each of ${listed(others)} a module of its own` : ''
      }.`,
    );
  }
  throw new FaultyRuleset(
    isRecord(exported) && exported.models instanceof Map
      ? 'was made with another copy of Leyline. Build it as an ES module, and leave leyline out of any bundle.'
      : 'has a default export that is not a ruleset.',
  );
}

const warned = new Set<string>();

/** A worker thread has no log. A chronicle may meet the same fault thousands of times. */
function warnOnce({ message, stack }: RuleFault): void {
  const [part = ''] = message.split(' failed.');
  if (!warned.has(part)) process.emitWarning(stack ?? message, 'RuleFault');
  warned.add(part);
}

/** The ruleset that a module exports: checked, and with its rules behind a guard. */
export async function importRuleset(url: string): Promise<Ruleset> {
  try {
    const ruleset = await defaultExportOf(url);
    const faults = faultsOf(ruleset);
    if (faults.length > 0) throw new FaultyRuleset(['is inconsistent:', ...faults].join('\n  '));
    return guarded(ruleset, warnOnce);
  } catch (cause) {
    throw cause instanceof FaultyRuleset
      ? cause
      : new FaultyRuleset(`cannot be loaded: ${located(cause)}`, { cause });
  }
}
