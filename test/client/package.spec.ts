import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { RULESETS } from '@leyline/rulesets';
import { typeName } from '../../libs/platform/rulesets/client-types/ruleset-text.js';
import { SHELL } from '../cli/leyline.fixture.js';
import { servedOnAnyDatabase } from '../api/serve.fixture.js';
import { OPERATOR_KEY } from '../api/api.fixture.js';
import { tempFolder } from '../services/index.js';
import { runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';

const PRELUDE = `
import { Leyline, isRefusal, type Eldritch, type EldritchPlayer } from 'leyline-client';
import type * as Types from 'leyline-client';
declare module 'leyline-client' {
  interface Rulesets {
    lanterns: { options: {}; events: {}; collections: {}; commands: { Light: { body: { oil: number }; result: { hours: number } } } };
  }
}
const leyline = new Leyline({ url: '' });
const world = leyline.world<Eldritch>('auran');
const player = leyline.world<EldritchPlayer>('auran');
const act = { character: 'ra', spell: 'bless' };
`;

const RIGHT = [
  `await world.send('PerformCeremony', { ...act, pace: 'hasty', rolls: { ceremony: [1] } })`,
  `(await world.send('CreateCharacter', { name: 'Ra', kind: 'none', level: 1, alignment: 'lawful' })).result.id.length`,
  `const { result } = await world.send('PerformCeremony', act); result.outcome === 'pending' ? result.completesAt : result.needed`,
  `(await world.odds('PerformCeremony', act)).success.toFixed()`,
  `for await (const each of world.list('characters', { minCorruption: 1, sort: '-level' })) each.corruption.toFixed()`,
  `for await (const event of world.feed()) if (event.type === 'TimeAdvanced') event.data.to.toFixed()`,
  `(await world.history.explain('characters', 'ra')).stigma[0]?.cause`,
  `(await player.get('characters', 'ra')).name.length`,
  `for await (const e of world.feed({ type: 'PowerDecreed' })) e.data.reason.length`,
  `for await (const e of player.feed({ type: 'PowerDecreed' })) e.data.power?.rank ?? e.data.reason?.length`,
  `(await (await leyline.createWorld({ ruleset: 'lanterns' })).send('Light', { oil: 1 })).result.hours.toFixed()`,
  `await leyline.world('any').send('Whatever', { at: 'all' })`,
  `const error: unknown = 0; if (isRefusal(error, 'busy')) error.code satisfies 'busy'`,
  ...[...RULESETS.keys()].map(
    (id) => `(await leyline.createWorld({ ruleset: '${id}' })) satisfies Types.World<Types.${typeName(id)}>`,
  ),
];

const WRONG = {
  'a command that the ruleset lacks': `world.send('PerformCeremonies', act)`,
  'a missing field': `world.send('PerformCeremony', { character: 'ra' })`,
  'an unknown field': `world.send('PerformCeremony', { character: 'ra', spell: 'bless', haste: true })`,
  'a word that the rules lack': `world.send('PerformCeremony', { ...act, pace: 'quick' })`,
  'text for a number': `world.send('AdvanceTime', { by: { days: '1' } })`,
  'dice for an unknown purpose': `world.send('PerformCeremony', { ...act, rolls: { sneeze: [1] } })`,
  'a result that may be pending': `(await world.send('PerformCeremony', act)).result.needed`,
  'the odds of a sure thing': `world.odds('AdvanceTime', { by: 1 })`,
  'an unknown filter': `world.list('characters', { colour: 'red' })`,
  'a field that the view lacks': `(await world.get('places', 'barrow')).stigma`,
  'the data of another event': `for await (const e of world.feed({ type: 'TimeAdvanced' })) e.data.spell`,
  'a Judge’s command from a player': `player.send('AdvanceTime', { by: 1 })`,
  'dice from a player': `player.send('PerformCeremony', { ...act, rolls: { ceremony: [1] } })`,
  'a private field taken for granted': `(await player.get('characters', 'ra')).corruption.toFixed()`,
  'the Judge’s reason taken for granted': `for await (const e of player.feed({ type: 'PowerDecreed' })) e.data.reason.length`,
  'a wrong body in a studio’s ruleset': `(await leyline.createWorld({ ruleset: 'lanterns' })).send('Light', {})`,
  'a wrong command in a new world': `(await leyline.createWorld({ ruleset: 'eldritch' })).send('Nap', {})`,
};

describe('leyline-client, packed and installed alone', () => {
  const served = servedOnAnyDatabase();
  const folder = tempFolder('consumer');
  const modules = join(folder.path, 'node_modules');
  const run = (command: string, ...args: string[]) =>
    runProgram(command, args, { cwd: folder.path, env: SHELL });
  const evaluate = (script: string) => run(process.execPath, '--input-type=module', '--eval', script);
  const lineOf = (code: string) => PRELUDE.split('\n').length + lines.indexOf(code);
  const lines = [...RIGHT, ...Object.values(WRONG)];
  let complaints: string[];

  beforeAll(async () => {
    writeFileSync(join(folder.path, 'package.json'), '{"private": true}');
    const tarball = (await run('npm', 'pack', '--silent', inRepository('dist/client'))).trim();
    await run('npm', 'install', `./${tarball}`, '--prefer-offline', '--no-audit', '--no-fund');
    writeFileSync(join(folder.path, 'game.mts'), PRELUDE + lines.map((code) => `{ ${code}; }`).join('\n'));
    // With a browser's types and none of Node's, and with the package's declarations checked too.
    const options = [
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      '--skipDefaultLibCheck',
    ];
    const tsc = [inRepository('node_modules/typescript/bin/tsc'), ...options, 'game.mts'];
    const output = await run(process.execPath, ...tsc).catch(String);
    complaints = output.split('\n').filter((line) => / error TS/.test(line));
  }, 180_000);
  afterAll(() => folder.remove());

  const scripts = () =>
    readdirSync(join(modules, 'leyline-client'), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.js'))
      .map((file) => readFileSync(join(modules, 'leyline-client', file), 'utf8'));
  const isAbout = (code: string) => (line: string) => line.startsWith(`game.mts(${lineOf(code)},`);

  it('compiles right commands, results, odds, events and views', () => {
    expect(complaints.filter((line) => !Object.values(WRONG).some((code) => isAbout(code)(line)))).toEqual(
      [],
    );
  });

  it.each(Object.entries(WRONG))('does not compile %s', (_, code) => {
    expect(complaints.filter(isAbout(code))).toHaveLength(1);
  });

  it('brings one other package, and less than 150 KB of its own code', () => {
    expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual([
      'eventsource-parser',
      'leyline-client',
    ]);
    expect(scripts().join('').length).toBeLessThan(150_000);
  });

  it('imports nothing that a browser lacks', () => {
    const imported = scripts().flatMap((script) => [...script.matchAll(/ from '([^.].*)';/g)]);
    expect(imported.map(([, name]) => name)).toEqual(['eventsource-parser']);
  });

  it('plays from Node', async () => {
    const printed = await evaluate(`
      import { Leyline } from 'leyline-client';
      const leyline = new Leyline({ url: '${served.api.url}', token: '${OPERATOR_KEY}' });
      const world = await leyline.createWorld({ id: 'auran', ruleset: 'battle-magic' });
      await world.send('CreateCharacter', { name: 'Ann', level: 3 });
      console.log((await world.get('characters', 'ann')).level);`);
    expect(printed).toBe('3\n');
  });

  it('is the file that the server’s package gives as leyline/client', async () => {
    symlinkSync(inRepository(), join(modules, 'leyline'), 'junction');
    const printed = await evaluate(`console.log(import.meta.resolve('leyline/client'))`);
    expect(fileURLToPath(printed.trim())).toBe(inRepository('dist/client/index.js'));
  });
});
