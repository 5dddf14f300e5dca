import { boundaries } from './.ci/boundaries.js';

const tests = ['**/*.spec.ts', '**/*.fixture.ts', '**/*.test.ts', 'test/rulesets/**/*.ts'];

const errors = (names, prefix = '') => Object.fromEntries(names.map((name) => [prefix + name, 'error']));
const off = (names) => Object.fromEntries(names.map((name) => [name, 'off']));

const everywhere = {
  ...errors([
    'no-array-constructor',
    'no-case-declarations',
    'no-empty',
    'no-fallthrough',
    'no-prototype-builtins',
    'no-regex-spaces',
    'no-unexpected-multiline',
    'no-useless-assignment',
    'no-useless-constructor',
    'no-var',
    'prefer-const',
    'prefer-rest-params',
    'prefer-spread',
    'preserve-caught-error',
  ]),
  ...errors(
    [
      'no-empty-object-type',
      'no-namespace',
      'no-require-imports',
      'no-unnecessary-type-constraint',
      'no-unsafe-function-type',
    ],
    'typescript/',
  ),
  'no-unused-vars': ['error', { ignoreRestSiblings: true }],
  'typescript/ban-ts-comment': ['error', { minimumDescriptionLength: 10 }],
  'typescript/require-array-sort-compare': 'off',
};

/** For all TypeScript but tests, which are not type-checked. */
const strict = {
  ...errors(
    [
      'await-thenable',
      'no-array-delete',
      'no-base-to-string',
      'no-deprecated',
      'no-duplicate-type-constituents',
      'no-dynamic-delete',
      'no-explicit-any',
      'no-floating-promises',
      'no-for-in-array',
      'no-generated-empty-object-type',
      'no-implied-eval',
      'no-invalid-void-type',
      'no-meaningless-void-operator',
      'no-misused-promises',
      'no-misused-spread',
      'no-mixed-enums',
      'no-non-null-asserted-nullish-coalescing',
      'no-non-null-assertion',
      'no-redundant-type-constituents',
      'no-unnecessary-boolean-literal-compare',
      'no-unnecessary-condition',
      'no-unnecessary-template-expression',
      'no-unnecessary-type-arguments',
      'no-unnecessary-type-assertion',
      'no-unnecessary-type-conversion',
      'no-unnecessary-type-parameters',
      'no-unsafe-argument',
      'no-unsafe-assignment',
      'no-unsafe-call',
      'no-unsafe-enum-assignment',
      'no-unsafe-enum-comparison',
      'no-unsafe-member-access',
      'no-unsafe-return',
      'no-unsafe-unary-minus',
      'no-useless-default-assignment',
      'prefer-literal-enum-member',
      'prefer-promise-reject-errors',
      'prefer-reduce-type-parameter',
      'prefer-return-this-type',
      'related-getter-setter-pairs',
      'require-await',
      'unbound-method',
      'unified-signatures',
      'use-unknown-in-catch-callback-variable',
    ],
    'typescript/',
  ),
  'typescript/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
  'typescript/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
  // Nest's modules and commands without a body are classes with nothing in them.
  'typescript/no-extraneous-class': ['error', { allowWithDecorator: true, allowEmpty: true }],
  'typescript/only-throw-error': [
    'error',
    { allow: [{ from: 'file', name: ['Unloaded', 'Unfinished', 'Overdue'] }] },
  ],
  'typescript/restrict-plus-operands': [
    'error',
    {
      allowAny: false,
      allowBoolean: false,
      allowNullish: false,
      allowNumberAndString: false,
      allowRegExp: false,
    },
  ],
  'typescript/restrict-template-expressions': ['error', { allowNumber: true }],
  'typescript/return-await': ['error', 'error-handling-correctness-only'],
  'typescript/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
};

export default {
  plugins: ['typescript'],
  env: { builtin: true, node: true },
  categories: { correctness: 'error' },
  rules: { ...everywhere, ...off(Object.keys(strict)) },
  overrides: [
    { files: ['**/*.js'], rules: errors(['no-redeclare', 'no-undef']) },
    { files: ['**/*.{ts,tsx}'], excludeFiles: tests, rules: strict },
    {
      files: ['apps/console/**/*.{ts,tsx}'],
      excludeFiles: tests,
      plugins: ['react'],
      rules: {
        ...errors(['react/rules-of-hooks', 'react/exhaustive-deps']),
        // These are for code that goes through the React Compiler.
        ...off(['react/incompatible-library', 'react/refs', 'react/set-state-in-effect']),
        'no-restricted-imports': [
          'error',
          {
            patterns: [
              { group: ['@leyline/**', '!@leyline/client'], message: 'The console knows only the client.' },
            ],
          },
        ],
      },
    },
    ...boundaries(tests),
  ],
};
