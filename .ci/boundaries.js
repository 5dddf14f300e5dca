import { existsSync } from 'node:fs';

/** Which of our libraries each one may import. Apps and tests may import any. Our rulesets have only what a studio's have. */
const MAY_IMPORT = {
  kernel: [],
  client: [],
  mechanics: ['kernel/public'],
  rulesets: ['kernel/public', 'mechanics'],
  store: ['kernel'],
  platform: ['kernel', 'rulesets', 'store'],
  engine: ['kernel', 'store', 'platform', 'delivery'],
  delivery: ['kernel', 'store', 'platform'],
  'read-models': ['kernel', 'store', 'platform', 'delivery'],
  roster: ['kernel', 'rulesets', 'platform', 'engine'],
  timekeeping: ['kernel', 'store', 'platform', 'engine'],
  history: ['kernel', 'store', 'platform', 'engine', 'read-models'],
  webhooks: ['kernel', 'store', 'platform', 'delivery', 'history'],
};

const PURE = ['kernel', 'mechanics', 'rulesets'];
const PURE_PACKAGES = [
  '@sinclair/typebox',
  'class-validator',
  'croner',
  'tinyqueue',
  'any-ascii',
  'node:crypto',
];

function forbiddenImports(library) {
  const allowed = MAY_IMPORT[library];
  // A library may have a folder with another's name, as platform has `rulesets`.
  const others = Object.keys(MAY_IMPORT).filter(
    (name) => !existsSync(new URL(`../libs/${library}/${name}`, import.meta.url)),
  );
  const isPure = PURE.includes(library);
  const exceptions = [
    ...allowed.map((name) => `@leyline/${name}`),
    ...(isPure ? ['.', '..', ...PURE_PACKAGES].flatMap((name) => [name, `${name}/**`]) : []),
  ];
  return [
    {
      regex: `^(\\.\\./)+(${['apps', 'libs', 'test', ...others].join('|')})/`,
      message: 'Reach another library through its @leyline name.',
    },
    library !== 'delivery' && { regex: '^kafkajs', message: 'Kafka stays behind the delivery library.' },
    // One group, and the last: Oxlint takes an exception to hold for all the patterns that follow.
    {
      group: [isPure ? '**' : '@leyline/**', ...exceptions.map((name) => `!${name}`)],
      message:
        `Of our libraries, ${library} may import ${allowed.join(', ') || 'none'}.` +
        (isPure ? ' Rules are pure: no framework, database or I/O.' : ''),
    },
  ].filter(Boolean);
}

const purity = {
  'no-restricted-globals': ['error', 'Date', 'process', 'performance', 'setTimeout', 'setInterval', 'fetch'],
  'no-restricted-properties': ['error', { object: 'Math', property: 'random', message: 'Roll a die.' }],
};

/** Overrides of the linter that hold each library to its layer. */
export function boundaries(tests) {
  return Object.keys(MAY_IMPORT).map((library) => ({
    files: [`libs/${library}/**/*.ts`],
    excludeFiles: [...tests, 'libs/kernel/testing/**'],
    rules: {
      'no-restricted-imports': ['error', { patterns: forbiddenImports(library) }],
      ...(PURE.includes(library) && purity),
    },
  }));
}
