import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { Database } from '@leyline/store';
import { eventually } from '../services/index.js';
import { problem } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { campaign, corrupt, dropping, Listener, RA } from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const SEED = 'the-seed-of-the-narrators-world';
const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

/** A route that reads, and is not here, must answer a narrator as it does a Judge. */
const WITHHELD = /\/(history\/export|tokens|webhooks)\b/;
/** A route that does not only read, and is not here, must refuse a narrator. */
const ONLY_ASKS = /\/(odds\/\w+|forecasts|previews\/UndoCommand|history\/feed\/tickets)$/;

describe('a narrator', () => {
  let world: World;
  let judge: World;
  let narrator: World;
  let last: { commandId: string };
  let advance: { commandId: string };
  let operations: { method: string; template: string }[];

  beforeAll(async () => {
    world = await campaign(served.api, { seed: SEED }, { hidden: true });
    advance = await world.send('AdvanceTime', { by: { months: 2 } });
    last = await corrupt(world, 1);
    [judge, narrator] = [await world.as('judge'), await world.as('narrator', 'ra-ramses')];
    await world.read('/characters');
    const { paths } = (await served.api.request('GET', '/openapi.json')).body;
    operations = Object.entries<object>(paths)
      .filter(([template]) => template.startsWith('/v1/'))
      .flatMap(([template, methods]) =>
        Object.keys(methods).map((method) => ({ method: method.toUpperCase(), template })),
      );
  });

  function ask(caller: World, method: string, template: string, body?: object) {
    const ids: Record<string, string> = {
      characters: 'ra-ramses',
      places: 'barrow',
      commands: last.commandId,
      jobs: advance.commandId,
      tokens: narrator.tokenId,
      rulesets: 'eldritch',
    };
    const path = template
      .replace('{world}', world.id)
      .replace(/(\w+)\/\{\w+\}/g, (_, list: string) => `${list}/${ids[list] ?? 'x'}`);
    return caller.api.request(method, path, { body });
  }

  it('gets from every route that reads what a Judge gets, but for the export and the tokens', async () => {
    const reads = operations.filter(
      ({ method, template }) => method === 'GET' && !/\/(feed|caller)$/.test(template),
    );
    let answered = 0;
    for (const { template } of reads) {
      const [theirs, own] = [await ask(judge, 'GET', template), await ask(narrator, 'GET', template)];
      if (WITHHELD.test(template))
        expect([template, await problem(own)]).toEqual([template, '403 forbidden']);
      else expect([template, own.status, own.text]).toEqual([template, theirs.status, theirs.text]);
      expect(own.text).not.toContain(SEED);
      if (own.status === 200) answered++;
    }
    expect(answered).toBeGreaterThan(25);
    expect(await narrator.get('/places/barrow')).toMatchObject({ hidden: true });
    expect((await narrator.get('/characters?sort=-corruption')).items).toHaveLength(2);
  });

  it('is refused by every other route, previews with the dice to come included', async () => {
    const before = [await world.get(), await world.get('/tokens')];
    const { commands } = (await served.api.request('GET', '/v1/rulesets/eldritch')).body;
    const isAnothers = (template: string) =>
      /\/commands\//.test(template) && !commands.some(({ name }: any) => template.endsWith(`/${name}`));
    const writes = operations.filter(
      ({ method, template }) => method !== 'GET' && !ONLY_ASKS.test(template) && !isAnothers(template),
    );
    expect(writes.map(({ template }) => template.split('{world}')[1])).toEqual(
      expect.arrayContaining([
        '',
        '/previews/AdvanceTime',
        '/previews/Retcon',
        '/roster',
        '/commands/RevealSeed',
      ]),
    );
    for (const { method, template } of writes)
      expect([method, template, await problem(ask(narrator, method, template, {}))]).toEqual([
        method,
        template,
        '403 forbidden',
      ]);
    expect(await problem(narrator.attempt('PerformCeremony', { ...RA, spell: 'choking-grip' }))).toBe(
      '403 forbidden',
    );
    const headers = { 'leyline-act-as': judge.tokenId };
    expect(await problem(narrator.request('GET', '/history/export', { headers }))).toBe('403 forbidden');
    expect([await world.get(), await world.get('/tokens')]).toEqual(before);
  });

  it('gets a Judge’s odds, forecasts and previews of an undo', async () => {
    const ceremony = { ...RA, spell: 'choking-grip' };
    const commands = [{ command: 'PerformCeremony', body: ceremony }];
    const questions = {
      '/odds/PerformCeremony': ceremony,
      '/previews/UndoCommand': { commandId: last.commandId },
      '/forecasts': {
        commands,
        by: { months: 1 },
        runs: 5,
        seed: 'same',
        watch: ['characters/ra-ramses/corruption'],
      },
    };
    for (const [path, body] of Object.entries(questions))
      expect(await narrator.post(path, body)).toEqual(await judge.post(path, body));
  });

  it('cannot follow the job of a Judge’s preview', async () => {
    const statusOf = async (kind: string) => {
      const id = randomUUID();
      await served.app.nest.get(Database).rows(
        `INSERT INTO background_jobs (id, world, kind, caller, body, outcome, due_at)
         SELECT $1, key, $2, '{}', 'null', '{"result": {}}', 'infinity' FROM worlds WHERE id = $3`,
        [id, kind, world.id],
      );
      return (await narrator.request('GET', `/jobs/${id}`)).status;
    };
    expect([await statusOf('retcon-preview'), await statusOf('forecast')]).toEqual([404, 200]);
  });

  it('hears all that a Judge hears', async () => {
    const [theirs, own] = [
      await Listener.open(judge, '?after=0&sentences=true'),
      await Listener.open(narrator, '?after=0&sentences=true'),
    ];
    const { position } = await world.send('Retcon', {
      changes: [dropping(last)],
      reason: 'A private reason',
    });
    await eventually(() => [theirs, own].every(({ ids }) => ids.includes(position)));
    const told = ({ events }: Listener) => events.map(({ type, data }) => ({ type, data }));
    expect(told(own)).toEqual(told(theirs));
    expect(own.text).toContain('A private reason');
    await Promise.all([theirs.close(), own.close()]);
  });
});
