import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { inRepository } from '../services/repository.js';
import { tempFolder } from '../services/temp-folder.js';

const paths = { '@leyline/dice': ['./libs/dice/index.ts'], '@leyline/spells': ['./libs/spells/index.ts'] };

async function check(files: Record<string, string>, ...folders: string[]) {
  const project = tempFolder('cycles');
  const all = { ...files, 'tsconfig.json': JSON.stringify({ compilerOptions: { paths } }) };
  for (const [file, text] of Object.entries(all)) {
    mkdirSync(dirname(join(project.path, file)), { recursive: true });
    writeFileSync(join(project.path, file), text);
  }
  const { status, stderr } = spawnSync(process.execPath, [inRepository('.ci/cycles.js'), ...folders], {
    cwd: project.path,
    encoding: 'utf8',
  });
  await project.remove();
  return { status, lines: stderr.split('\n').filter(Boolean) };
}

describe('the check for import cycles', () => {
  const tangled = {
    'libs/spells/casting/cast.ts': "import { sheet } from '../sheet/sheet.js';",
    'libs/spells/casting/manners/song.ts': '',
    'libs/spells/sheet/sheet.ts': '',
    'libs/spells/sheet/view.ts': "import type { Song } from '../casting/manners/song.js';",
  };

  it('refuses two folders that import each other, though no two files do', async () => {
    expect(await check(tangled)).toEqual({
      status: 1,
      lines: [
        'Import cycle in libs/spells: casting → sheet → casting',
        '  libs/spells/casting/cast.ts imports libs/spells/sheet/sheet.ts',
        '  libs/spells/sheet/view.ts imports libs/spells/casting/manners/song.ts',
      ],
    });
  });

  it('finds every cycle, by whatever kind of import', async () => {
    const { lines } = await check({
      'apps/console/app.tsx': "const Chart = lazy(() => import('./charts/chart.js'));",
      'apps/console/charts/chart.tsx': "import '../app.js';",
      'libs/dice/index.ts': "export * as spells from '@leyline/spells';",
      'libs/spells/index.ts': "export type { Die } from '@leyline/dice';",
      'test/bench/a.ts': "export * from './b.js';",
      'test/bench/b.ts': "type C = import('./c.js').C;",
      'test/bench/c.js': "import a from './a.js';",
    });
    expect(lines.filter((line) => line.startsWith('Import cycle'))).toEqual([
      'Import cycle in apps/console: app.tsx → charts → app.tsx',
      'Import cycle in libs: dice → spells → dice',
      'Import cycle in test/bench: a.ts → b.ts → c.js → a.ts',
    ]);
  });

  it('allows an index above the folders, a shared file below them, and anything in specs and fixtures', async () => {
    const layered = {
      'libs/spells/index.ts': "export * from './casting/cast.js';",
      'libs/spells/casting/cast.ts': "import '../sheet/sheet.js'; import '../words.js';",
      'libs/spells/sheet/sheet.ts': "import '../words.js'; // import '../index.js';",
      'libs/spells/sheet/sheet.spec.ts': "import '../index.js';",
      'libs/spells/sheet/sheet.fixture.ts': "import '../casting/cast.js';",
      'libs/spells/words.ts': '',
    };
    expect(await check(layered)).toEqual({ status: 0, lines: [] });
  });

  it('looks only at the folders that it is given, and refuses a mistyped one', async () => {
    expect((await check(tangled, 'libs/spells/')).status).toBe(1);
    expect((await check(tangled, 'libs/spells/sheet')).status).toBe(0);
    expect(await check(tangled, 'libs/spell')).toEqual({
      status: 2,
      lines: ['"libs/spell" is no folder with source files in apps, libs, test.'],
    });
  });
});
