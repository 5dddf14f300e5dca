// The last step of the build: the package `leyline-client`, in dist/client. `leyline/client` is the same files.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { RULESETS } from '@leyline/rulesets';
import { Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import ts from 'typescript';
import { rulesetsText } from '../../platform/rulesets/client-types/ruleset-text.js';

const FOLDER = 'dist/client';

const ServerManifest = Type.Object({
  version: Type.String(),
  dependencies: Type.Object({ 'eventsource-parser': Type.String() }),
});

function manifest(): object {
  const server: unknown = JSON.parse(readFileSync('package.json', 'utf8'));
  // Parsing drops all that the schema does not name.
  const { version, dependencies } = Value.Parse(ServerManifest, server);
  return {
    name: 'leyline-client',
    version,
    description: 'The typed client of Leyline, for Node.js and browsers',
    type: 'module',
    sideEffects: false,
    engines: { node: '>=20.3.0' },
    exports: { '.': { types: './index.d.ts', default: './index.js' }, './package.json': './package.json' },
    dependencies,
  };
}

rmSync(FOLDER, { recursive: true, force: true });
const { emitSkipped, diagnostics } = ts
  .createProgram(['libs/client/index.ts'], {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    strict: true,
    types: [],
    useDefineForClassFields: false,
    declaration: true,
    // That is for `npm run typecheck`.
    noCheck: true,
    rootDir: 'libs/client',
    outDir: FOLDER,
  })
  .emit();
if (emitSkipped) {
  throw new Error(
    diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')).join('\n'),
  );
}
writeFileSync(`${FOLDER}/package.json`, `${JSON.stringify(manifest(), null, 2)}\n`);
copyFileSync('libs/client/README.md', `${FOLDER}/README.md`);
writeFileSync(`${FOLDER}/rulesets.d.ts`, rulesetsText([...RULESETS.values()]));
