// Hooks of Node's module loader, with which it imports the sources as the build would compile them.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transformSync } from '@swc/core';

const ROOT = new URL('../../', import.meta.url);
const { paths } = JSON.parse(readFileSync(new URL('tsconfig.json', ROOT), 'utf8')).compilerOptions;

const ALIASES = new Map([
  ['@jest/globals', new URL('jest-globals.js', import.meta.url)],
  ...Object.entries(paths).map(([name, [path]]) => [name, new URL(path, ROOT)]),
]);

const SWC = {
  swcrc: false,
  sourceMaps: 'inline',
  inlineSourcesContent: false,
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
};

function sourceOf(specifier, parent) {
  if (!specifier.startsWith('.')) return ALIASES.get(specifier);
  const source = new URL(specifier.replace(/\.js$/, '.ts'), parent);
  if (!source.pathname.endsWith('.ts') || !existsSync(source)) return undefined;
  // Each spec has fixtures of its own, since they may hold state or add hooks as they load.
  if (source.pathname.endsWith('.fixture.ts')) source.search = new URL(parent).search;
  return source;
}

export function resolve(specifier, context, next) {
  const isOurs = context.parentURL?.includes('/node_modules/') === false;
  const source = isOurs && sourceOf(specifier, context.parentURL);
  return source ? { url: source.href, shortCircuit: true } : next(specifier, context);
}

export function load(url, context, next) {
  if (!new URL(url).pathname.endsWith('.ts')) return next(url, context);
  const filename = fileURLToPath(url);
  const { code } = transformSync(readFileSync(filename, 'utf8'), { ...SWC, filename });
  return { format: 'module', source: code, shortCircuit: true };
}
