import { availableParallelism } from 'node:os';

export default {
  rootDir: '..',
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/test'],
  testMatch: ['**/*.spec.ts'],
  testTimeout: 60_000,
  // Many specs wait on servers and timers, and another should have the core meanwhile.
  maxWorkers: availableParallelism() + 1,
  // Node never frees a module, and so whatever a finished spec still holds.
  workerIdleMemoryLimit: '1GB',
  testRunner: '<rootDir>/test/runner/run-spec.js',
  testSequencer: '<rootDir>/test/runner/sequencer.js',
  reporters: ['default', '<rootDir>/test/runner/reporter.js'],
  injectGlobals: false,
  transform: {},
  // For --watch and --onlyChanged, which follow imports.
  moduleNameMapper: {
    '^@leyline/(.+)$': '<rootDir>/libs/$1/index.ts',
    '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1.ts'],
  },
};
