import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { RULESETS } from '@leyline/rulesets';
import { Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { rulesetsText } from '../platform/rulesets/client-types/ruleset-text.js';
import { compile, emit } from './compiler.js';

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

/** The package `leyline-client`. `leyline/client` is the same files. */
export function buildClientPackage(): void {
  rmSync(FOLDER, { recursive: true, force: true });
  const program = compile(['libs/client/index.ts'], { rootDir: 'libs/client', outDir: FOLDER });
  emit(program);
  writeFileSync(`${FOLDER}/package.json`, `${JSON.stringify(manifest(), null, 2)}\n`);
  copyFileSync('libs/client/README.md', `${FOLDER}/README.md`);
  writeFileSync(`${FOLDER}/rulesets.d.ts`, rulesetsText([...RULESETS.values()]));
}
