// The last step of the build: the declarations of `leyline/client`, in dist/client.
import { rmSync, writeFileSync } from 'node:fs';
import { RULESETS } from '@leyline/rulesets';
import ts from 'typescript';
import { rulesetsText } from './ruleset-text.js';

const FOLDER = 'dist/client';

rmSync(FOLDER, { recursive: true, force: true });
const { emitSkipped, diagnostics } = ts
  .createProgram(['libs/client/index.ts'], {
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.NodeNext,
    strict: true,
    types: [],
    declaration: true,
    emitDeclarationOnly: true,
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

// Printing it from its syntax tree indents it.
const generated = ts.createSourceFile(
  'rulesets.d.ts',
  rulesetsText([...RULESETS.values()]),
  ts.ScriptTarget.ES2023,
);
writeFileSync(`${FOLDER}/rulesets.d.ts`, ts.createPrinter().printFile(generated));
