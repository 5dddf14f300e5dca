import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { VERSION } from '../../libs/platform/version.js';
import { invalid } from './failure.js';

const LEYLINE = dirname(createRequire(import.meta.url).resolve('leyline/package.json'));
const TEMPLATE = join(LEYLINE, 'docs', 'examples', 'ruleset');

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

function manifest(id: string, folder: string): object {
  const path = relative(folder, LEYLINE).replaceAll('\\', '/');
  return {
    name: id,
    version: '0.1.0',
    private: true,
    type: 'module',
    exports: './dist/index.js',
    files: ['dist', '!dist/**/*.test.*'],
    scripts: {
      build: 'tsc',
      test: 'tsc && cd dist && node --enable-source-maps --test',
      prestart: 'tsc',
      start: 'leyline serve --rulesets .',
    },
    // Leyline is in no registry, so npm must never look for it by name. A server gives a ruleset its own copy.
    peerDependencies: { leyline: `^${VERSION}` },
    peerDependenciesMeta: { leyline: { optional: true } },
    devDependencies: {
      '@types/node': '^20.19.0',
      leyline: `file:${path}`,
      typescript: '~6.0',
    },
  };
}

const COMPILER_OPTIONS = {
  target: 'es2023',
  module: 'nodenext',
  types: ['node'],
  rootDir: 'src',
  outDir: 'dist',
  sourceMap: true,
  strict: true,
  noUncheckedIndexedAccess: true,
  skipLibCheck: true,
};

/** By path. What npm would leave out of a package, or take for the package's own, is not in the template. */
function filesOf(id: string, folder: string): Map<string, string> {
  const name = id
    .replace(/[-_]+/g, ' ')
    .trim()
    .replace(/^./, (first) => first.toUpperCase());
  const copied = readdirSync(TEMPLATE, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(TEMPLATE, path)).isFile())
    .map((path): [string, string] => [
      path,
      readFileSync(join(TEMPLATE, path), 'utf8').replaceAll('my-ruleset', id).replaceAll('My ruleset', name),
    ]);
  return new Map([
    ['package.json', json(manifest(id, folder))],
    ['tsconfig.json', json({ compilerOptions: COMPILER_OPTIONS, include: ['src'] })],
    ['.gitignore', 'node_modules\ndist\n.leyline\n'],
    ...copied,
  ]);
}

/** Writes a small ruleset into a folder that is new or empty, whole or not at all. Gives the paths of its files. */
export function scaffold(id: string, folder: string): string[] {
  const present = () => readdirSync(folder).filter((name) => name !== '.git');
  if (existsSync(folder) && (!statSync(folder).isDirectory() || present().length > 0))
    throw invalid(`${folder} is not an empty folder. Name a new one.`);
  const made = mkdirSync(folder, { recursive: true });
  try {
    const files = filesOf(id, realpathSync(folder));
    for (const [path, text] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text, { flag: 'wx' });
    }
    return [...files.keys()];
  } catch (error) {
    const written = made === undefined ? present().map((name) => join(folder, name)) : [made];
    for (const path of written) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}
