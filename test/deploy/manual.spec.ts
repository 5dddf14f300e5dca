import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { CommandMessage, DeadLetter } from '@leyline/delivery';
import { schemaOf } from '@leyline/kernel';
import { Config, readConfig } from '@leyline/platform';
import { MIGRATIONS_TABLE } from '../../libs/store/migrations/index.js';
import { inRepository } from '../services/repository.js';

const read = (...path: string[]) => readFileSync(inRepository(...path), 'utf8');

/** The cells of each row of a table whose first cell is one name in code. */
function rowsOf(page: string, name: RegExp): string[][] {
  return read('docs', page)
    .split('\n')
    .filter((line) => line.startsWith('| `'))
    .map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim().replace(/^`([^`]*)`$/, '$1')),
    )
    .filter(([first]) => name.test(first));
}

it('lists every variable once, with its default and its range', () => {
  const rows = rowsOf('configuration.md', /^[A-Z_]+$/);
  const { properties } = schemaOf(Config);
  expect(rows.map(([name]) => name).toSorted()).toEqual(Object.keys(properties).toSorted());

  const defaults = readConfig({});
  for (const [name, stated, meaning] of rows) {
    expect([name, stated]).toEqual([name, String(defaults[name] ?? '')]);
    const { minimum, maximum, enum: words = [] } = properties[name];
    if (maximum)
      expect(meaning).toContain(`${minimum.toLocaleString('en')} to ${maximum.toLocaleString('en')}`);
    for (const word of words) expect(meaning).toContain(`\`${word}\``);
  }
});

it('lists every metric, and no other', () => {
  const defined = ['apps', 'libs'].flatMap((folder) =>
    readdirSync(inRepository(folder), { recursive: true })
      .map(String)
      .filter((file) => /(?<!\.spec|\.fixture)\.ts$/.test(file))
      .flatMap((file) => [...read(folder, file).matchAll(/'(leyline_\w+)'/g)].map(([, name]) => name)),
  );
  const listed = rowsOf('operations.md', /^leyline_/).map(([name]) => name);
  expect(listed.toSorted()).toEqual(defined.filter((name) => name !== MIGRATIONS_TABLE).toSorted());
});

it('lists every field of a command and of a dead letter', () => {
  const fields = [CommandMessage, DeadLetter].flatMap(({ properties }) => Object.keys(properties));
  expect(rowsOf('kafka.md', /^\w+$/).map(([name]) => name)).toEqual(expect.arrayContaining(fields));
});
