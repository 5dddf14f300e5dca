import { readFileSync, rmSync } from 'node:fs';
import { posix } from 'node:path';
import { Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import ts from 'typescript';
import { compile, emit } from './compiler.js';

const FOLDER = 'dist/types';

const Manifest = Type.Object({
  exports: Type.Record(Type.String(), Type.Union([Type.String(), Type.Object({ types: Type.String() })])),
});

/** The sources of those exports whose types are in the folder. */
function entries(): string[] {
  const { exports } = Value.Parse(Manifest, JSON.parse(readFileSync('package.json', 'utf8')));
  return Object.values(exports).flatMap((each) =>
    typeof each === 'object' && each.types.startsWith(`./${FOLDER}/`)
      ? each.types.replace(`./${FOLDER}/`, 'libs/').replace(/\.d\.ts$/, '.ts')
      : [],
  );
}

/**
 * The declarations of `leyline/kernel` and the other exports that rulesets are written with. Only the files that those
 * declarations lead to are emitted, which leaves out most of the code.
 */
export function buildRulesetApi(): void {
  const settings = ts.getParsedCommandLineOfConfigFile('tsconfig.json', undefined, {
    ...ts.sys,
    readDirectory: () => [],
    onUnRecoverableConfigFileDiagnostic: () => undefined,
  });
  const options = settings?.options ?? {};
  const wanted = new Set(entries());
  const program = compile([...wanted], {
    ...options,
    types: [],
    rootDir: 'libs',
    outDir: FOLDER,
    emitDeclarationOnly: true,
    stripInternal: true,
  });

  /** A studio's compiler does not know the names by which our libraries import each other. */
  function relinked(specifier: string, folder: string): string {
    const [library] = options.paths?.[specifier] ?? [];
    if (library === undefined && !specifier.startsWith('.')) return specifier;
    const source = library ? posix.normalize(library) : posix.join(folder, specifier).replace(/\.js$/, '.ts');
    wanted.add(source);
    return `./${posix.relative(folder, source)}`.replace(/^\.\/\.\./, '..').replace(/\.ts$/, '.js');
  }

  rmSync(FOLDER, { recursive: true, force: true });
  for (const source of wanted) {
    const file = program.getSourceFile(source);
    if (!file) throw new Error(`package.json exports ${source}, which does not exist.`);
    emit(program, file, (path, text) => {
      const imports = /(?<=(?: from |\bimport[( ])['"])[^'"]+/g;
      ts.sys.writeFile(
        path,
        text.replace(imports, (specifier) => relinked(specifier, posix.dirname(source))),
      );
    });
  }
}
