// What a spec gets from `@jest/globals`, which works only inside Jest's own module system.
import { ModernFakeTimers } from '@jest/fake-timers';
import { ModuleMocker } from 'jest-mock';

const TIMEOUT = Symbol.for('TEST_TIMEOUT_SYMBOL');

export let afterAll, afterEach, beforeAll, beforeEach, describe, expect, it;

export function useFramework(globals) {
  ({ afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } = globals);
}

const mocks = new ModuleMocker(globalThis);
const timers = new ModernFakeTimers({ global: globalThis, config: { fakeTimers: {} } });

const methodsOf = (object, names) =>
  Object.fromEntries(names.map((name) => [name, object[name].bind(object)]));

export const jest = {
  ...methodsOf(mocks, ['fn', 'mocked', 'spyOn', 'replaceProperty', 'restoreAllMocks']),
  ...methodsOf(timers, [
    'useFakeTimers',
    'useRealTimers',
    'advanceTimersByTime',
    'advanceTimersByTimeAsync',
    'getTimerCount',
  ]),
  setTimeout: (ms) => void (globalThis[TIMEOUT] = ms),
};

/** The next spec has the same globals and the same modules. */
export function resetJest() {
  jest.restoreAllMocks();
  jest.useRealTimers();
  jest.setTimeout(undefined);
}
