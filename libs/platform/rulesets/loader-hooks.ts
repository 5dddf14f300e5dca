// Hooks of Node's module loader. Before Node.js 22.15 they run on a thread of their own.
import { readFileSync } from 'node:fs';
import type { LoadFnOutput, LoadHookContext, ResolveHookContext } from 'node:module';
import type { MessagePort } from 'node:worker_threads';

export interface HookSetup {
  /** By URL, the code to use whatever the file holds now. */
  readonly sources: ReadonlyMap<string, string>;
  /** It is told the URL and the code of each file that is read. */
  readonly read: MessagePort;
}

const LEYLINE = new URL('../../', import.meta.url).href;

let setup: HookSetup | undefined;

export function initialize(given: HookSetup): void {
  setup = given;
}

/**
 * `leyline/…` always means the copy that is running. A ruleset has one of its own to be built and tested with, whose
 * `Refusal` and declared fields this one would not know. Or it has none.
 */
export function resolve<Resolved>(
  specifier: string,
  context: ResolveHookContext,
  next: (specifier: string, context: ResolveHookContext) => Resolved,
): Resolved {
  return next(
    specifier,
    specifier.startsWith('leyline/') ? { ...context, parentURL: import.meta.url } : context,
  );
}

/** A ruleset may be built again while it is served. A worker thread that starts after that must have the same rules still. */
export function load<Loaded>(
  url: string,
  context: LoadHookContext,
  next: (url: string, context: LoadHookContext) => Loaded,
): Loaded | LoadFnOutput {
  const isInstalled = url.startsWith(LEYLINE) || url.includes('/node_modules/');
  if (!setup || isInstalled || context.format !== 'module' || !url.startsWith('file:'))
    return next(url, context);
  const source = setup.sources.get(url) ?? readFileSync(new URL(url), 'utf8');
  setup.read.postMessage([url, source]);
  return { format: 'module', source, shortCircuit: true };
}
