import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

/** Types too, which an import would not show. */
function exportsOf(file: string): string[] {
  const code = read(file).replace(/^\/\/.*$/gm, '');
  return code
    .split(';')
    .filter((statement) => statement.trim())
    .flatMap((statement) => {
      const [, space, module] = /^\s*export \* as (\w+) from '\.\/(\w+)\.js'$/.exec(statement) ?? [];
      if (space)
        return [space, ...exportsOf(file.replace('index', module)).map((name) => `${space}.${name}`)];
      const [, names] = /^\s*export (?:type )?\{([^}]*)\} from/.exec(statement) ?? [];
      if (!names) throw new Error(`${file} must list its exports by name: ${statement}`);
      return names.match(/\w+(?=\s*(,|$))/g) ?? [];
    });
}

const MANUAL = read('docs/ruleset-api.md');

function firstColumn(text: string): string[] {
  return [...text.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, cell]) => cell.match(/[\w.]+/g) ?? []);
}

/** The manual's tables are the list of what is promised. */
function promised(entry: string): string[] {
  const [section] = MANUAL.split(`### leyline/${entry}\n`)[1].split(/^##/m);
  const types = entry === 'kernel' ? firstColumn(MANUAL).filter((name) => name.startsWith('field.')) : [];
  return [...firstColumn(section), ...types];
}

describe.each([
  ['kernel', 'libs/kernel/public/index.ts'],
  ['mechanics', 'libs/mechanics/index.ts'],
  ['testing', 'libs/kernel/testing/public/index.ts'],
  ['rulesets', 'libs/rulesets/public/index.ts'],
])('leyline/%s', (entry, file) => {
  it('exports just what the manual describes', () => {
    expect(exportsOf(file).sort()).toEqual(promised(entry).sort());
  });

  it('is that file in the package', () => {
    const { exports } = JSON.parse(read('package.json'));
    expect(exports[`./${entry}`].default).toBe(`./dist/${file.replace(/ts$/, 'js')}`);
  });
});

it('the manual’s extension is the one that is tested', () => {
  const [, code] = /```ts\n(.*?)```/s.exec(read('docs/extending-a-ruleset.md')) ?? [];
  expect(code.replace(/'leyline\/(\w+)'/g, "'@leyline/$1/public'")).toBe(
    read('test/rulesets/pious-magic.ts'),
  );
});
