import { fileURLToPath } from 'node:url';
import { faultsOf, guarded, isRecord, listed, Ruleset, type RuleFault } from '@leyline/kernel';
import { Logger } from '@nestjs/common';
import type { ModuleLoader } from './module-loader.js';

/** What is wrong with a ruleset, as the rest of a sentence that begins with its name. */
export class FaultyRuleset extends Error {}

/** As a stack names them: by URL, or with source maps by the path of the source. */
const NOT_THE_STUDIOS = [
  'node:',
  '@sinclair',
  new URL('../../', import.meta.url).href,
  fileURLToPath(new URL('../../../../libs/', import.meta.url)),
];

/** The error, and the first place in its stack that is the studio's own. */
function located(error: unknown): string {
  const place = (error instanceof Error ? (error.stack ?? '') : '')
    .split('\n')
    .find((line) => /^\s+at .*:\d+:\d+/.test(line) && !NOT_THE_STUDIOS.some((part) => line.includes(part)));
  return `${String(error)}${place ? `\n${place}` : ''}`;
}

function defaultOf(exports: Record<string, unknown>): Ruleset {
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

const logger = new Logger('Rulesets');
const logged = new Set<string>();

/** One chronicle may meet the fault of a sentence thousands of times. */
function logOnce(fault: RuleFault): void {
  const [part = ''] = fault.message.split(' failed.');
  if (!logged.has(part)) logger.error(fault);
  logged.add(part);
}

/** The ruleset that a module exports: checked, and with its rules behind a guard. */
export async function importRuleset(url: string, loader: ModuleLoader): Promise<Ruleset> {
  try {
    const ruleset = defaultOf(await loader.import(url));
    const faults = faultsOf(ruleset);
    if (faults.length > 0) throw new FaultyRuleset(['is inconsistent:', ...faults].join('\n  '));
    return guarded(ruleset, logOnce);
  } catch (cause) {
    throw cause instanceof FaultyRuleset
      ? cause
      : new FaultyRuleset(`cannot be loaded: ${located(cause)}`, { cause });
  }
}
