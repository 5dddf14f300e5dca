import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Leyline } from '@leyline/client';
import { range, type WorldEvent } from '@leyline/kernel';
import { checksumOf, Database } from '@leyline/store';
import { eventually, startQuickPostgres, type Postgres } from '../services/index.js';
import { findPostgres } from '../services/programs.js';
import { idsOf, problem } from './answers.fixture.js';
import { OPERATOR_KEY, type World } from './api.fixture.js';
import { campaign, corrupt, DAY, Listener, RA, undo } from './history.fixture.js';
import { serve, type Served } from './serve.fixture.js';

const TITLES = ['seer', 'magician', 'warlock', 'sorcerer', 'wizard'];
/** A caster of level 5 is a magician by the book, and a wizard by this. */
const QUICK = TITLES.map((title, index) => ({ title, level: index + 1 }));
const PROMOTION = { tables: { 'caster-titles': QUICK }, reason: 'Too slow' };
const LOVECRAFT = { options: { memorialRule: 'lovecraft' }, reason: 'A darker age' };

let postgres: Postgres | undefined;
/** Two where PostgreSQL is installed, so that one reads what the other has written. */
const instances: Served[] = [];

beforeAll(async () => {
  postgres = findPostgres() ? await startQuickPostgres() : undefined;
  const env = { DATABASE_URL: postgres?.url ?? '' };
  instances.push(await serve(env));
  if (postgres) instances.push(await serve(env));
});

afterAll(async () => {
  for (const instance of instances) await instance.stop();
  await postgres?.stop();
});

const api = () => instances[0].api;
const elsewhere = ({ id }: World) => instances.at(-1)!.api.world(id);
const sql = (text: string, { id }: World) => instances[0].app.nest.get(Database).rows(text, [id]);
const LIVE = `(SELECT read_models.id FROM read_models JOIN worlds ON key = world WHERE worlds.id = $1 AND stage = 'live')`;

async function keep(choices: object = {}): Promise<World> {
  const world = await api().createWorld({ ruleset: 'battle-magic', ...choices });
  await world.send('CreateCharacter', { name: 'Ann', level: 5, abilities: { con: 12 } });
  return world;
}

/** Ann's title by her view, and by each title's filter. */
async function titles(world: World): Promise<string[]> {
  const found = [(await world.read('/characters/ann')).title];
  for (const title of TITLES) {
    const { items } = await world.read(`/characters?title=${title}`);
    if (idsOf(items).includes('ann')) found.push(title);
  }
  return found;
}

const tableIn = (rules: any, id = 'caster-titles') => rules.tables.find((each: any) => each.id === id);
const verified = (world: World) => world.read('/history/verify');

describe('present reads', () => {
  it('follow an amendment, its undoing and a reset, on every instance', async () => {
    const world = await keep();
    const expectTitle = async (title: string) => {
      for (const each of [world, elsewhere(world)]) expect(await titles(each)).toEqual([title, title]);
      expect(await verified(world)).toMatchObject({ problems: [] });
    };
    await expectTitle('magician');
    const amendment = await world.send('AmendRules', PROMOTION);
    await expectTitle('wizard');
    expect((await undo(world, amendment)).status).toBe(200);
    await expectTitle('magician');
    await elsewhere(world).send('AmendRules', PROMOTION);
    await expectTitle('wizard');
    await world.send('AmendRules', { resetTables: ['caster-titles'], reason: 'Too quick' });
    await expectTitle('magician');
  });

  it('have the facets of every row made again, and the same after a rebuild', async () => {
    const world = await keep();
    const rows = range(1, 600).map((number) => `Levy ${number},5,12`);
    await world.post('/roster', ['name,level,abilities.con', ...rows].join('\n'));
    await world.read('/characters/ann');
    await world.send('AmendRules', PROMOTION);
    const counts = () =>
      Promise.all(
        ['magician', 'wizard'].map(
          async (title) => (await world.read(`/characters?limit=1000&title=${title}`)).items.length,
        ),
      );
    expect(await counts()).toEqual([0, 601]);

    await new Leyline({ url: api().url, token: OPERATOR_KEY }).world(world.id).rebuildReadModel();
    expect(await counts()).toEqual([0, 601]);
    expect(await titles(world)).toEqual(['wizard', 'wizard']);
  });

  it('show the book’s spells by the rules in force', async () => {
    const world = await api().createWorld();
    const white = async () => (await world.read('/spells?shade=white')).items.length;
    expect(await white()).toBeGreaterThan(0);
    await world.send('AmendRules', LOVECRAFT);
    expect(await white()).toBe(0);
    expect(await world.read('/spells/bless')).toMatchObject({ shade: 'black' });
    expect(await verified(world)).toMatchObject({ problems: [] });

    await sql(
      `UPDATE views SET facets = facets || '{"shade": ["white"]}' WHERE id = 'bless' AND model = ${LIVE}`,
      world,
    );
    await sql(`UPDATE read_models SET edition = NULL WHERE id = ${LIVE}`, world);
    expect((await verified(world)).problems).toMatchObject([
      { code: 'read-model-differs', stream: 'rules/world' },
      { code: 'read-model-differs', stream: 'spell/bless' },
    ]);
  });

  it('stay with the old rules for as long as the read model has not reached the new', async () => {
    const world = await keep();
    await world.read('/characters/ann');
    await sql(`UPDATE read_models SET parked = 'held' WHERE id = ${LIVE}`, world);
    const { position } = await world.send('AmendRules', PROMOTION);
    const { headers, body } = await world.request('GET', '/characters?title=magician');
    expect(Number(headers.get('leyline-position'))).toBeLessThan(position);
    expect(body.items).toMatchObject([{ title: 'magician' }]);
    await world.post('/read-model/retry');
    expect(await titles(world)).toEqual(['wizard', 'wizard']);
  });

  it('give the world, in its list too, with the options and tables in force', async () => {
    const world = await keep({ options: { sunriseHour: 5 } });
    await world.send('AmendRules', { ...PROMOTION, options: { conRecoveryPerDay: 3 } });
    const amended = { options: { sunriseHour: 5, conRecoveryPerDay: 3 }, replacedTables: ['caster-titles'] };
    expect(await elsewhere(world).get()).toMatchObject(amended);
    const { api: spectator } = await world.as('spectator');
    expect((await spectator.request('GET', '/v1/worlds')).body.items).toMatchObject([amended]);
  });
});

describe('the past', () => {
  it('is read under the rules of its moment, and so are the tables', async () => {
    const world = await keep();
    await world.send('AdvanceTime', { by: DAY });
    const { position } = await world.send('AmendRules', { ...PROMOTION, options: { sunriseHour: 4 } });
    await world.send('AdvanceTime', { by: DAY });
    const spectator = await world.as('spectator');

    for (const moment of [`atPosition=${position - 1}`, `atTime=${DAY - 1}`]) {
      expect(await world.get(`/history/characters/ann?${moment}`)).toMatchObject({ title: 'magician' });
      expect((await world.get(`/history/characters?${moment}`)).items).toMatchObject([{ title: 'magician' }]);
      const rules = await spectator.get(`/history/rules?${moment}`);
      expect(rules.options).toMatchObject({ sunriseHour: 6 });
      expect(tableIn(rules)).toMatchObject({ replaced: false, provenance: 'printed' });
      expect(tableIn(rules).rows[0]).toEqual({ title: 'seer', level: 3 });
    }
    for (const moment of [`atPosition=${position}`, `atTime=${DAY}`, '']) {
      expect(await world.get(`/history/characters/ann?${moment}`)).toMatchObject({ title: 'wizard' });
      expect((await world.get(`/history/characters?${moment}`)).items).toMatchObject([{ title: 'wizard' }]);
      const rules = await spectator.get(`/history/rules?${moment}`);
      expect(rules.options).toMatchObject({ sunriseHour: 4 });
      expect(tableIn(rules)).toMatchObject({ replaced: true, provenance: 'house', rows: QUICK });
    }
    expect(await spectator.get('/rules')).toEqual(await spectator.get('/history/rules'));
    expect(await problem(world.request('GET', '/history/rules?atPosition=99'))).toBe('400 invalid-request');

    const client = new Leyline({ url: api().url, token: OPERATOR_KEY }).world(world.id);
    expect(await client.rules()).toMatchObject({ time: 2 * DAY, options: { sunriseHour: 4 } });
    expect(await client.history.rules({ atTime: 0 })).toMatchObject({ time: 0, options: { sunriseHour: 6 } });
  });
});

describe('listeners', () => {
  it('are told to read every view again, at an amendment and at its undoing', async () => {
    const world = await keep();
    const callers = [world, await world.as('player', 'ann'), await world.as('spectator')];
    const feeds = await Promise.all(
      callers.map((caller) => Listener.open(caller, '?stream=character/ann&sentences=true')),
    );
    await undo(world, await world.send('AmendRules', PROMOTION));
    await eventually(() => expect(feeds.map(({ events }) => events.length)).toEqual([2, 2, 2]));
    await Promise.all(feeds.map((feed) => feed.close()));

    const about = { stream: 'rules/world', affects: expect.arrayContaining(['world', 'character']) };
    const restored = { ...about, type: 'StateRestored', sentence: 'That put the rules back as before.' };
    const amended = { ...about, type: 'RulesAmended' };
    expect(feeds.map(({ events }) => events)).toMatchObject(callers.map(() => [amended, restored]));
    expect(feeds[0].events[0].sentence).toMatch(/^The Judge amended the caster titles table.+Too slow/);
    expect(feeds[1].events[0].sentence).toBe('The Judge amended the caster titles table.');
    expect(feeds[1].text + feeds[2].text).not.toContain('Too slow');
  });
});

describe('commands and odds', () => {
  it('keep an act for the Judge from the amendment on, and until it is lifted', async () => {
    const world = await campaign(api());
    const player = await world.as('player', 'ra-ramses');
    const ceremony = { ...RA, spell: 'choking-grip' };
    const asked = async () =>
      (await player.request('POST', '/odds/PerformCeremony', { body: ceremony })).status;
    expect(await asked()).toBe(200);
    await elsewhere(world).send('AmendRules', { options: { judgeOnly: ['PerformCeremony'] }, reason: 'No' });
    expect([await asked(), (await player.attempt('PerformCeremony', ceremony)).status]).toEqual([403, 403]);
    await elsewhere(world).send('AmendRules', { options: { judgeOnly: null }, reason: 'Yes' });
    expect([await asked(), (await player.attempt('PerformCeremony', ceremony)).status]).toEqual([200, 200]);
  });
});

describe('undo', () => {
  const dependentsOf = async (world: World, command: { commandId: string }) =>
    (await undo(world, command)).body.dependents?.map(({ commandId }: any) => commandId);

  it('takes an amendment back only once all that followed it is', async () => {
    const world = await campaign(api());
    const amendment = await world.send('AmendRules', LOVECRAFT);
    const later = [await corrupt(world, 1, 'balbus'), await world.send('AdvanceTime', { by: 1 })].reverse();
    expect(await dependentsOf(world, amendment)).toEqual(later.map(({ commandId }) => commandId));
    for (const command of [...later, amendment]) expect((await undo(world, command)).status).toBe(200);
    expect((await world.get('/rules')).options).toEqual({});
  });

  it('restores nothing from before an amendment that stands, which may no longer suit the rules', async () => {
    const world = await campaign(api());
    const earlier = await corrupt(world, 1);
    const later = [await world.send('AmendRules', LOVECRAFT), await corrupt(world, 1, 'balbus')].reverse();
    expect(await dependentsOf(world, earlier)).toEqual(later.map(({ commandId }) => commandId));
    for (const command of [...later, earlier]) expect((await undo(world, command)).status).toBe(200);
  });
});

describe('copies', () => {
  const imported = (id: string, body: string) => api().request('POST', `/v1/imports?id=${id}`, { body });

  it('have the rules of the moment copied, and go their own way', async () => {
    const world = await keep();
    const { position } = await world.send('AmendRules', PROMOTION);
    const [early, late, moved] = ['early', 'late', 'moved'].map((name) => api().world(`${world.id}-${name}`));
    const replies = [
      await world.post('/forks', { id: early.id, atPosition: position - 1 }),
      await world.post('/forks', { id: late.id }),
      (await imported(moved.id, await world.get('/history/export'))).body,
    ];
    expect(replies.map(({ replacedTables }) => replacedTables.length)).toEqual([0, 1, 1]);
    await late.send('AmendRules', { resetTables: ['caster-titles'], reason: 'Not here' });
    const found = await Promise.all([early, late, moved, world].map(titles));
    expect(found.map(([title]) => title)).toEqual(['magician', 'magician', 'wizard', 'wizard']);
    expect(await moved.get('/history/characters/ann?atPosition=2')).toMatchObject({ title: 'magician' });
    expect(await verified(moved)).toMatchObject({ problems: [] });
  });

  it('are refused if an amendment in the file is one that no Judge could have made', async () => {
    const world = await keep();
    await world.send('AmendRules', PROMOTION);
    const lines: string[] = (await world.get('/history/export')).trimEnd().split('\n');
    const spoilt = lines.map((line) => {
      const { checksum, ...event } = JSON.parse(line);
      if (event.type !== 'RulesAmended') return line;
      event.data.tables['caster-titles'].pop();
      return JSON.stringify({
        ...event,
        checksum: checksumOf(event as WorldEvent, JSON.stringify(event.data)),
      });
    });
    const { status, body } = await imported(`${world.id}-spoilt`, `${spoilt.join('\n')}\n`);
    expect([status, body.detail]).toEqual([400, expect.stringContaining('tables.caster-titles')]);
  });
});

describe('rosters', () => {
  it('take a class from the moment that an amendment lists it, and after another has dropped it', async () => {
    const world = await api().createWorld();
    const { rows } = tableIn(await world.get('/rules'), 'caster-classes');
    const file = (name: string, level = 3) =>
      `name,kind,level,alignment,class\nAda,spellcaster,${level},lawful,${name}\n`;
    expect((await world.request('POST', '/roster', { body: file('hedge-mage') })).status).toBe(400);

    const tables = { 'caster-classes': [...rows, { ...rows[0], class: 'hedge-mage' }] };
    await world.send('AmendRules', { tables, reason: 'A new class' });
    expect(await world.post('/roster?dryRun=true', file('hedge-mage'))).toMatchObject({ created: 1 });
    await world.post('/roster', file('hedge-mage'));
    expect(await world.get('/roster')).toContain('hedge-mage');
    const actor = {
      name: 'Bea',
      system: { details: { class: 'Hedge Mage', level: 1, alignment: 'Lawful' } },
    };
    await world.post('/roster/foundry', actor);
    expect(await world.read('/characters/bea')).toMatchObject({ class: 'hedge-mage' });

    for (const character of ['ada', 'bea'])
      await world.send('UpdateCharacter', { character, class: 'occultist', reason: 'Retrained' });
    await world.send('AmendRules', { resetTables: ['caster-classes'], reason: 'No more' });
    expect(await world.post('/roster', file('occultist', 4))).toMatchObject({
      changes: [{ fields: ['level'] }],
    });
    expect(await world.get('/history/characters/ada?atPosition=5')).toMatchObject({ class: 'hedge-mage' });
  });
});

describe('a calendar’s names', () => {
  const calendar = {
    months: [
      { name: '# Frost', days: 100 },
      { name: 'Thaw', days: 260 },
    ],
    weekdays: ['Sun', 'Moon'],
    firstYear: 1492,
    era: 'AR',
  };
  const date = { year: 1492, month: 2, day: 3, monthName: 'Thaw', weekday: 'Sun', era: 'AR' };

  it('are in every date, sentence and chronicle, go with a fork, and leave with an undo', async () => {
    const world = await campaign(api());
    const amended = await world.send('AmendRules', { calendar, reason: 'A reform' });
    const to = { year: 1492, month: 'thaw', day: 3 };
    expect(await world.post('/previews/AdvanceTime', { to })).toMatchObject({ to: 102 * DAY });
    const advanced = await world.send('AdvanceTime', { to });
    const there = elsewhere(world);
    expect(await there.get('')).toMatchObject({ calendar, date });
    expect(await there.get('/clock')).toMatchObject({ date });
    const { text: chronicle } = await there.request('GET', '/history/chronicle');
    expect(chronicle).toContain('## Year 1492 AR\n\n### Sun, 1 \\# Frost\n');
    expect(chronicle).toContain('to Sun, 3 Thaw 1492 AR.');
    expect(await world.post('/forks', { id: `${world.id}-fork` })).toMatchObject({ calendar, date });

    for (const { commandId } of [advanced, amended])
      await world.send('UndoCommand', { commandId, reason: 'No' });
    expect((await there.get('')).calendar.months).toBeUndefined();
  });
});
