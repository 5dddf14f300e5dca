export default {
  rootDir: '..',
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/test'],
  testMatch: ['**/*.spec.ts'],
  testTimeout: 60_000,
  // Many specs wait on servers, so there is no core to spare for Jest's own process.
  maxWorkers: '100%',
  // Node never frees the ES modules of a finished spec, and a worker that holds many spends its time collecting.
  workerIdleMemoryLimit: '600MB',
  testSequencer: '<rootDir>/test/services/sequencer.js',
  testEnvironment: '<rootDir>/test/services/environment.js',
  setupFilesAfterEnv: ['<rootDir>/test/services/leftovers.fixture.ts'],
  reporters: ['default', '<rootDir>/test/services/reporter.js'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: {
    '^@leyline/(.+)$': '<rootDir>/libs/$1/index.ts',
    '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1.ts'],
  },
  // Fastify's plug-ins require() these ES modules, which Jest can do only from Node 24.9.
  transformIgnorePatterns: ['^(?!.*/node_modules/(path-to-regexp|content-disposition|cookie)/).*\\.js$'],
  transform: {
    '\\.(ts|js)$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
};
