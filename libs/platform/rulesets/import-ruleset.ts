import Module from 'node:module';
import { isRecord, listed, Ruleset } from '@leyline/kernel';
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

export async function importRuleset(url: string): Promise<Ruleset> {
  shareThisLeyline();
  const exports = await load(url).catch((cause: unknown) => {
    throw new FaultyRuleset(`cannot be loaded: ${String(cause)}`, { cause });
  });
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
