// Jest would compile and link the whole of Leyline again for each spec, in a context whose globals are slow.
// This has Node import the specs itself, so that a worker loads Leyline once and keeps its optimised code.
import asyncHooks from 'node:async_hooks';
import { createRequire, register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { resetJest, useFramework } from './jest-globals.js';

const require = createRequire(import.meta.url);
const { default: runWithCircus } = require('jest-circus/runner');
const { prepareStackTrace } = Error;
const { console } = globalThis;

register('./typescript-hooks.js', import.meta.url);
process.setSourceMapsEnabled(true);

/**
 * Circus knows the running test from an AsyncLocalStorage, which it never disables. Each one would slow every
 * promise of every later spec. This does as well for tests that run one at a time.
 */
class SerialStorage {
  #store;

  async run(store, work) {
    const outer = this.#store;
    this.#store = store;
    try {
      return await work();
    } finally {
      this.#store = outer;
    }
  }

  getStore() {
    return this.#store;
  }
}

/** Circus, Jest's test framework, keeps the tests of a spec in its module, and its listeners in a global. */
function freshCircus(path) {
  delete require.cache[path];
  globalThis[Symbol.for('EVENT_HANDLERS')] = undefined;
  const { AsyncLocalStorage } = asyncHooks;
  asyncHooks.AsyncLocalStorage = SerialStorage;
  try {
    return require(path);
  } finally {
    asyncHooks.AsyncLocalStorage = AsyncLocalStorage;
  }
}

/** As much of Jest's module system as Circus calls. */
const nodeRuntime = {
  requireInternalModule: freshCircus,
  requireModule: require,
  unstable_shouldLoadAsEsm: () => true,
  unstable_importModule: (spec) => import(`${pathToFileURL(spec)}?spec=${encodeURIComponent(spec)}`),
  setGlobalsForRuntime: useFramework,
  enterTestCode() {},
  leaveTestCode() {},
};

/** Jest hides a frame that begins as Node begins those of nameless functions, and would then quote this file. */
const readableStack = (error, frames) =>
  prepareStackTrace(
    error,
    frames.filter((frame) => frame.getFileName() !== import.meta.url),
  ).replace(/^( +at (?:async )?)<anonymous> \((.+)\)$/gm, '$1$2');

export default async function runSpec(globalConfig, config, environment, _runtime, spec, tellJest) {
  // Jest has just put in its own, which knows only the source maps of what Jest has compiled.
  Error.prepareStackTrace = readableStack;
  globalThis.console = environment.global.console;
  const { clearLeftovers } = await import('../services/leftovers.js');
  try {
    return await runWithCircus(globalConfig, config, { global: globalThis }, nodeRuntime, spec, tellJest);
  } finally {
    resetJest();
    globalThis.console = console;
    await clearLeftovers();
  }
}
