import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import { Database } from '@leyline/store';
import { finished } from './answers.fixture.js';
import { Api, type World } from './api.fixture.js';
import { shortenChunks } from './chunks.fixture.js';
import {
  campaign,
  corrupt,
  DAY,
  expectSound,
  FAILING,
  happenings,
  inVersion1,
  RA,
  undo,
} from './history.fixture.js';
import { servedForAll } from './serve.fixture.js';

const served = servedForAll();
const sheet = (world: World, query = '') => world.get(`/history/characters/ra-ramses${query}`);
const sql = (text: string, values: unknown[] = []) => served.app.nest.get(Database).rows<any>(text, values);
const inWorld = 'world = (SELECT key FROM worlds WHERE id = $1)';

describe('as of a moment', () => {
  it('gives the view that the read model gave then, by position and by time', async () => {
    const world = await campaign(served.api);
    const seen = [];
    for (const by of [29 * DAY, DAY, 100 * DAY]) {
      const { position, time } = await world.send('AdvanceTime', { by });
      seen.push({ position, time, view: await world.read('/characters/ra-ramses') });
    }
    expect(seen.map(({ view }) => view.corruption)).toEqual([0, 1, 4]);
    for (const { position, time, view } of seen) {
      expect(await sheet(world, `?atPosition=${position}`)).toEqual(view);
      expect(await sheet(world, `?atTime=${time}`)).toEqual(view);
    }
    expect(await sheet(world)).toEqual(seen[2].view);
    expect((await sheet(world, `?atTime=${60 * DAY - 1}`)).corruption).toBe(1);
    expect((await sheet(world, `?atTime=${60 * DAY}`)).corruption).toBe(2);
    expect(await world.get('/history/places/barrow?atTime=0')).toEqual(await world.read('/places/barrow'));
  });

  it('never stops inside a command', async () => {
    const world = await campaign(served.api);
    const { events, position } = await world.send('PerformCeremony', FAILING);
    const answer = await world.request(
      'GET',
      `/history/characters/ra-ramses?atPosition=${events[0].position}`,
    );
    expect(events.length).toBeGreaterThan(1);
    expect([answer.body.stigma, answer.headers.get('leyline-position')]).toEqual([1, String(position)]);
  });

  it('lists those who existed then, page by page, with the catalogue among them', async () => {
    const world = await campaign(served.api);
    expect((await world.get('/history/characters?atPosition=2')).items.map(({ id }) => id)).toEqual([
      'ra-ramses',
    ]);
    const first = await world.get('/history/characters?limit=1');
    const second = await world.get(`/history/characters?limit=1&after=${first.next}`);
    expect([...first.items, ...second.items]).toEqual((await world.read('/characters')).items);
    expect(second.next).toBeNull();
    await world.send('DefineSpell', { name: 'Hex of Mine', level: 1, shade: 'black', types: [] });
    expect(await world.get('/history/spells?limit=1000')).toEqual(await world.read('/spells?limit=1000'));
  });

  it('finds a world’s own spell by its name, whatever its id', async () => {
    const world = await served.api.createWorld();
    await world.send('DefineSpell', { id: 's1', name: 'Hex of Mine', level: 1, shade: 'black', types: [] });
    expect(await world.get('/history/spells/Hex%20of%20mine')).toEqual(await world.read('/spells/s1'));
  });

  it.each([
    ['?atPosition=1', 404],
    ['?atPosition=0', 404],
    ['?atPosition=99', 400],
    ['?atTime=1', 400],
    ['?atTime=-1', 400],
    ['?atTime=0&atPosition=2', 400],
  ])('answers %s with %i', async (query, status) => {
    const world = await campaign(served.api);
    expect((await world.request('GET', `/history/characters/ra-ramses${query}`)).status).toBe(status);
  });
});

describe('an explanation', () => {
  it('gives each point its cause, date and dice, and adds up to the sheet', async () => {
    const world = await campaign(served.api);
    await world.send('AdvanceTime', { by: { months: 2 } });
    await world.send('PerformCeremony', FAILING);
    await world.send('PurifyStigma', RA);
    await undo(world, await corrupt(world, 5));
    await corrupt(world, 3);
    const { corruption, stigma } = await world.get('/history/characters/ra-ramses/explain');
    expect(corruption.filter(({ cause }) => cause !== 'ceremony')).toMatchObject([
      { change: 1, total: 1, cause: 'residence', time: 30 * DAY, date: { month: 2, day: 1 } },
      { change: 1, total: 2, cause: 'residence', sentence: expect.stringContaining('The Barrow') },
      { change: 3, cause: 'judge', data: { reason: 'Dark deeds' }, total: (await sheet(world)).corruption },
    ]);
    expect(stigma).toMatchObject([
      {
        change: 1,
        total: 1,
        cause: 'ceremony',
        dice: [
          { purpose: 'ceremony', face: 1 },
          { purpose: 'mishap', face: 20 },
        ],
      },
      { change: -1, total: 0, cause: 'purification', dice: [] },
    ]);
  });

  it('is the player’s own, and leaves a hidden place unnamed', async () => {
    const world = await campaign(served.api, {}, { hidden: true });
    await world.send('AdvanceTime', { by: { months: 1 } });
    const player = await world.as('player', 'ra-ramses');
    const own = await player.request('GET', '/history/characters/ra-ramses/explain');
    expect(own.body.corruption).toMatchObject([{ change: 1, total: 1 }]);
    expect(own.text).not.toMatch(/barrow/i);
    expect((await player.request('GET', '/history/characters/balbus/explain')).status).toBe(403);
  });
});

describe('the chronicle', () => {
  it('tells the story under its dates, and keeps a name as text', async () => {
    const world = await campaign(served.api, { name: 'Auran' }, { name: '<b>[x](http://y) *Barrow*' });
    await world.send('AdvanceTime', { by: { months: 1 } });
    const { text, headers } = await world.request('GET', '/history/chronicle');
    expect(headers.get('content-type')).toMatch(/^text\/markdown/);
    expect(text).toMatch(/^# The chronicle of Auran\n\n## Year 1\n\n### Month 1, day 1\n\n- Auran began/);
    expect(text).toContain('### Month 2, day 1\n\n- Ra-Ramses');
    expect(text).toContain(String.raw`\<b\>\[x\](http\://y) \*Barrow\*`);
    const own = await world.get('/history/characters/balbus/chronicle');
    expect(own).toContain('Balbus');
    expect(own).not.toContain('Ra-Ramses');
  });
});

describe('odds', () => {
  it('record nothing, and neither show nor change the next roll', async () => {
    const body = { ...RA, spell: 'animate-dead' };
    const [asked, unasked, other] = await Promise.all(
      ['a', 'a', 'b'].map((seed) => campaign(served.api, { seed })),
    );
    const odds = await asked.post('/odds/PerformCeremony', body);
    expect(odds.success + odds.failure + odds.botch).toBeCloseTo(1, 12);
    expect(await other.post('/odds/PerformCeremony', body)).toEqual(odds);
    expect(
      await asked.send('PerformCeremony', body).then(({ result, position }) => [result, position]),
    ).toEqual(await unasked.send('PerformCeremony', body).then(({ result, position }) => [result, position]));
  });

  it('are refused as the command would be', async () => {
    const world = await campaign(served.api);
    const player = await world.as('player', 'balbus');
    const ask = async (who: World, name: string, body: object) =>
      (await who.request('POST', `/odds/${name}`, { body })).body.code;
    expect(await ask(world, 'PerformCeremony', { ...RA, spell: 'bane' })).toBe('not-in-repertoire');
    expect(await ask(player, 'PerformCeremony', { ...RA, spell: 'animate-dead' })).toBe('forbidden');
    expect(await ask(world, 'LeavePlace', RA)).toBe('no-throw');
    expect(await ask(world, 'Nothing', {})).toBe('not-found');
  });
});

describe('an undo', () => {
  it('restores all that a command changed, and both stay in the history', async () => {
    const world = await campaign(served.api);
    const before = await world.read('/characters/ra-ramses');
    const mistake = await corrupt(world, 70);
    await corrupt(world, 1, 'balbus');
    expect((await undo(world, mistake)).body.result).toEqual({ undone: mistake.commandId, restored: 1 });
    expect(await world.read('/characters/ra-ramses')).toEqual(before);
    expect((await world.read('/characters?minCorruption=1')).items).toMatchObject([{ id: 'balbus' }]);
    expect((await sheet(world, `?atPosition=${mistake.position}`)).corruption).toBe(70);
    expect((await undo(world, mistake)).body.code).toBe('already-undone');
    await sql(`DELETE FROM stream_snapshots WHERE ${inWorld}`, [world.id]);
    expect(await sheet(world)).toEqual(before);
    await expectSound(world);
  });

  it('can be previewed, which names the command and its reach, in a fork too, and records nothing', async () => {
    const world = await campaign(served.api);
    const preview = ({ commandId }: { commandId: string }, of = world) =>
      of.post('/previews/UndoCommand', { commandId });
    const created = await world.send('CreatePlace', { id: 'grove', name: 'Grove', area: 100 });
    expect(await preview(created)).toEqual({
      command: 'CreatePlace',
      eventCount: created.events.length,
      from: 0,
      to: 0,
      restored: [{ kind: 'place', count: 1, removed: 1, ids: ['grove'] }],
    });

    const advance = await world.send('AdvanceTime', { by: { months: 3 } });
    const reach = {
      command: 'AdvanceTime',
      eventCount: advance.position - created.position,
      from: 90 * DAY,
      to: 0,
      restored: [{ kind: 'character', count: 1, removed: 0, ids: ['ra-ramses'] }],
    };
    expect(await preview(advance)).toEqual(reach);
    expect((await world.get()).position).toBe(advance.position);
    const fork = served.api.world((await world.post('/forks', { id: `${world.id}-fork` })).id);
    expect(await preview(advance, fork)).toEqual(reach);
    expect((await preview(created, fork)).command).toBe('CreatePlace');

    await corrupt(world, 1);
    const body = { commandId: advance.commandId, reason: 'A slip' };
    expect((await world.request('POST', '/previews/UndoCommand', { body })).body.code).toBe('has-dependents');
  });

  it('restores timers', async () => {
    const world = await campaign(served.api);
    await undo(world, await world.send('LeavePlace', RA));
    await world.send('AdvanceTime', { by: { months: 3 } });
    expect((await sheet(world)).corruption).toBe(3);
  });

  it('lists the later commands that depend on it, and goes through once they are undone', async () => {
    const world = await campaign(served.api);
    const created = await world.send('CreatePlace', { id: 'grove', name: 'Grove', area: 100, hidden: true });
    const moved = await world.send('Reside', { character: 'balbus', place: 'grove' });
    const raised = await world.send('ErectAltar', { place: 'grove', alignment: 'lawful', value: 100 });
    await corrupt(world, 1);
    const refused = await undo(world, created);
    expect([refused.status, refused.body.code]).toEqual([422, 'has-dependents']);
    expect(refused.body.dependents.map(({ commandId }) => commandId)).toEqual([
      raised.commandId,
      moved.commandId,
    ]);
    for (const command of [raised, moved, created]) expect((await undo(world, command)).status).toBe(200);

    expect((await world.read('/places')).items).toMatchObject([{ id: 'barrow' }]);
    expect(JSON.stringify(await (await world.as('player', 'balbus')).events())).not.toMatch(/grove|A slip/i);
    await world.send('CreatePlace', { id: 'grove', name: 'Another Grove', area: 5 });
    expect(await world.read('/places/grove')).toMatchObject({ area: 5, altars: { lawful: 0 } });
    await expectSound(world);
  });

  it('is refused if a later advance would have fired a timer that it restores', async () => {
    const world = await campaign(served.api);
    const left = await world.send('LeavePlace', RA);
    await world.send('AdvanceTime', { by: { days: 1 } });
    const advance = await world.send('AdvanceTime', { by: { months: 2 } });
    const since = await corrupt(world, 1, 'balbus');
    const { dependents } = (await undo(world, left)).body;
    expect(dependents).toMatchObject([{ commandId: since.commandId }, { commandId: advance.commandId }]);
    for (const command of [...dependents, left]) expect((await undo(world, command)).status).toBe(200);
  });

  it('never restores a timer to the past of a fork that was made in the middle of an advance', async () => {
    const parent = await campaign(served.api);
    const left = await parent.send('LeavePlace', RA);
    await parent.send('AdvanceTime', { by: { years: 1 } });
    const { id } = await parent.post('/forks', { id: `${parent.id}-fork`, atTime: 75 * DAY });
    expect((await undo(served.api.world(id), left)).body.code).toBe('cannot-undo');
  });

  it('takes back the timers that a command fired in such a fork, where a refused one fires none', async () => {
    const parent = await campaign(served.api);
    await parent.send('CreateCharacter', {
      id: 'zed',
      name: 'Zed',
      level: 0,
      kind: 'none',
      alignment: 'neutral',
    });
    await parent.send('Reside', { character: 'zed', place: 'barrow' });
    const [first, second] = (await parent.send('AdvanceTime', { by: { years: 1 } })).events;
    expect(second).toMatchObject({ stream: 'character/zed', time: first.time });
    const { id, position } = await parent.post('/forks', {
      id: `${parent.id}-fork`,
      atPosition: first.position,
    });
    const fork = served.api.world(id);

    expect((await fork.attempt('Reside', { character: 'zed', place: 'nowhere' })).status).toBe(404);
    expect((await fork.get()).position).toBe(position);
    const left = await fork.send('LeavePlace', { character: 'zed' });
    expect(left.events).toEqual((await fork.events()).slice(position));
    expect(left.events[0]).toMatchObject({ type: second.type, time: second.time });
    expect((await undo(fork, left)).status).toBe(200);
    expect((await fork.send('AdvanceTime', { by: 0 })).events).toMatchObject([
      { type: second.type },
      { type: 'TimeAdvanced' },
    ]);
  });

  it('sends no one round in a circle, for a command that was decided during an advance', async () => {
    const world = await campaign(served.api);
    let during: Promise<any> | undefined;
    const restore = shortenChunks((due) => {
      if (due === 60 * DAY) during ??= corrupt(world, 1);
      return during && Promise.race([during, sleep(50)]);
    });
    await finished(world, 'AdvanceTime', { by: { years: 5 } }).finally(restore);
    expect((await undo(world, await during)).body).toMatchObject({
      code: 'cannot-undo',
      detail: expect.stringContaining('fork the world'),
    });
  });

  it('leaves a timed act what it will need to resolve', async () => {
    const world = await campaign(served.api, { pacing: 'clocked' });
    const defined = await world.send('DefineSpell', { name: 'Hex', level: 1, shade: 'black', types: [] });
    const { commandId } = await world.send('PerformCeremony', { ...RA, spell: 'hex', codex: true });
    expect((await undo(world, defined)).body.dependents).toMatchObject([{ commandId }]);
  });

  it('sets the clock back over the latest advance, and what was due fires again, once', async () => {
    const world = await campaign(served.api);
    const first = await world.send('AdvanceTime', { by: { months: 1 } });
    const mistake = await world.send('AdvanceTime', { by: { years: 1 } });
    const later = await corrupt(world, 1, 'balbus');
    expect((await undo(world, mistake)).body.dependents).toMatchObject([{ commandId: later.commandId }]);
    await undo(world, later);
    expect((await undo(world, first)).body.dependents).toMatchObject([{ commandId: mistake.commandId }]);
    expect((await undo(world, mistake)).body.time).toBe(30 * DAY);
    expect(await world.get()).toMatchObject({ time: 30 * DAY });
    expect((await world.read('/characters/ra-ramses')).corruption).toBe(1);

    await corrupt(world, 5);
    const again = await world.send('AdvanceTime', { by: { months: 2 } });
    expect(again.result.digest.totals.corruptionGained).toBe(2);
    const at = async (days: number) => (await sheet(world, `?atTime=${days * DAY}`)).corruption;
    expect([await at(29), await at(30), await at(60), await at(90)]).toEqual([0, 6, 7, 8]);
    await expectSound(world);
  });

  it('takes back an activity in a clocked world', async () => {
    const world = await campaign(served.api, { pacing: 'clocked' });
    await undo(world, await world.send('PerformCeremony', FAILING));
    await world.send('AdvanceTime', { by: { days: 1 } });
    expect(await sheet(world)).toMatchObject({ activity: null, stigma: 0 });
  });

  it('is refused for what is final, unknown or not the caller’s to undo', async () => {
    const world = await campaign(served.api);
    const [created] = await world.events();
    const { body: undone } = await undo(world, await corrupt(world, 1));
    const codeFor = async (command: any, who = world) => (await undo(who, command)).body.code;
    for (const final of [created, undone, await world.send('RevealSeed')])
      expect(await codeFor(final)).toBe('cannot-undo');
    expect(await codeFor({ commandId: 'nonsense' })).toBe('not-found');
    expect(await codeFor(await corrupt(await campaign(served.api), 1))).toBe('not-found');
    expect(await codeFor(await corrupt(world, 1), await world.as('player', 'ra-ramses'))).toBe('forbidden');
  });
});

describe('a fork', () => {
  const fork = (world: World, choices: object) =>
    world.post('/forks', { id: `${world.id}-fork`, ...choices }).then(({ id }) => served.api.world(id));

  it('has the history so far, runs its timers on, and leaves the parent alone', async () => {
    const parent = await campaign(served.api);
    await parent.send('AdvanceTime', { by: { years: 1 } });
    const before = await parent.events();
    const child = await fork(parent, { atTime: 75 * DAY });
    expect(await child.get()).toMatchObject({ time: 75 * DAY });
    const inherited = (await child.events()).slice(0, -1);
    expect(inherited).toEqual(before.filter(({ time }) => time <= 75 * DAY));
    expect((await child.read('/characters/ra-ramses')).corruption).toBe(2);
    await child.send('AdvanceTime', { by: { days: 15 } });
    expect((await child.read('/characters/ra-ramses')).corruption).toBe(3);
    expect(await parent.events()).toEqual(before);
    await expectSound(child);
  });

  it('rolls its own dice, unless it is given the parent’s seed, and never reveals that', async () => {
    const parent = await campaign(served.api, { seed: 'the parent’s secret' });
    const same = await fork(parent, { id: `${parent.id}-same`, seed: 'the parent’s secret' });
    const fresh = await fork(parent, {});
    const play = async (world: World) => happenings((await corrupt(world, 400)).events);
    const original = await play(parent);
    expect(await play(same)).toEqual(original);
    expect(await play(fresh)).not.toEqual(original);
    expect(JSON.stringify(await fresh.send('RevealSeed'))).not.toContain('secret');
  });

  it('takes no tokens with it, and needs the operator and a free id', async () => {
    const parent = await campaign(served.api);
    const judge = await parent.as('judge');
    const child = await fork(parent, { atPosition: 2 });
    expect((await child.get('/tokens')).items).toEqual([]);
    const status = async (who: World, body: object) => (await who.request('POST', '/forks', { body })).status;
    expect(await status(judge, { id: 'mine' })).toBe(403);
    expect(await status(parent, { id: child.id })).toBe(409);
    expect(await status(parent, { id: 'later', atPosition: 1000 })).toBe(400);
  });
});

describe('verification', () => {
  async function played() {
    const world = await campaign(served.api);
    await world.send('PerformCeremony', { ...RA, spell: 'animate-dead' });
    await world.send('RevealSeed');
    await corrupt(world, 70);
    await world.send('AdvanceTime', { by: { years: 9 } });
    await world.read('/characters');
    return world;
  }

  it('passes a sound world, having checked dice under both of its seeds', async () => {
    const world = await played();
    const events = await world.events();
    const rolled = events.flatMap(({ data }) => data.dice ?? []);
    expect(rolled.length).toBeGreaterThan(1);
    expect(await world.get('/history/verify')).toEqual({
      ok: true,
      events: events.length,
      dice: rolled.length,
      problems: [],
    });
  });

  it.each([
    ['event-altered', `UPDATE events SET data = replace(data::text, 'Dark', 'Good')::json WHERE`],
    ['event-altered', `UPDATE events SET actor = 'nobody' WHERE position = 3 AND`],
    ['log-broken', `DELETE FROM events WHERE position = 3 AND`],
    ['log-broken', `UPDATE events SET data = '[]' WHERE position = 2 AND`],
    ['cannot-replay', `UPDATE events SET version = 7 WHERE position = 3 AND`],
    ['false-die', `UPDATE seeds SET seed = 'loaded' WHERE`],
    [
      'snapshot-differs',
      `UPDATE stream_snapshots SET state = jsonb_set(state::jsonb, '{level}', '1')::json WHERE`,
    ],
    ['index-differs', `UPDATE timers SET due = due + 1 WHERE`],
    ['index-differs', `DELETE FROM tags WHERE`],
  ])('reports %s after %s', async (code, statement) => {
    const world = await played();
    await sql(`${statement} ${inWorld}`, [world.id]);
    const { ok, problems } = await world.get('/history/verify');
    expect([ok, problems.map((problem) => problem.code)]).toEqual([false, expect.arrayContaining([code])]);
  });

  it.each([
    `UPDATE views SET state = jsonb_set(state::jsonb, '{corruption}', '0')::json WHERE id = 'ra-ramses'`,
    `UPDATE views SET id = 'impostor' WHERE id = 'balbus'`,
  ])('finds the read model wrong after %s', async (statement) => {
    const world = await played();
    await sql(`${statement} AND model IN (SELECT id FROM read_models WHERE ${inWorld})`, [world.id]);
    expect((await world.get('/history/verify')).problems).toContainEqual(
      expect.objectContaining({ code: 'read-model-differs' }),
    );
  });

  it('shows a spectator the revealed seed that the world committed to, and not the next', async () => {
    const world = await campaign(served.api, { seed: 'first' });
    await world.send('RevealSeed', { nextSeed: 'second secret' });
    const seen = await (await world.as('spectator')).events();
    const { seed, salt } = seen.at(-1).data;
    expect([seed, createHash('sha256').update(`${salt}\n${seed}`).digest('hex')]).toEqual([
      'first',
      seen[0].data.seedCommitment,
    ]);
    expect(JSON.stringify(seen)).not.toContain('second secret');
    expect((await world.attempt('RevealSeed', { nextSeed: 'first' })).status).toBe(400);
  });
});

describe('export and import', () => {
  const imported = (id: string, body: string | Uint8Array, api = served.api) =>
    api.request('POST', `/v1/imports?id=${id}`, { body });

  it('carry secrets, undos and work in progress, which ends on the same day with the same roll', async () => {
    const original = await campaign(
      served.api,
      { pacing: 'clocked', seed: undefined, calendar: { daysPerMonth: 28 } },
      { hidden: true },
    );
    await undo(original, await original.send('AdvanceTime', { by: { years: 1 } }));
    await original.send('RevealSeed');
    await original.send('PerformCeremony', { ...RA, spell: 'animate-dead' });
    const file: string = (await original.request('GET', '/history/export')).text;
    const [header, ...events] = inVersion1(file);
    expect(events).toEqual((await original.events()).map(({ status, ...event }) => event));
    expect(header).toMatchObject({
      events: events.length,
      seeds: [{ firstPosition: 1 }, { lastPosition: events.length }],
    });

    const answer = await imported(
      `${original.id}-copy&keepSeed=true`,
      `\uFEFF${file.replaceAll('\n', '\r\n')}\r\n`,
    );
    expect([answer.status, answer.body]).toEqual([
      201,
      { ...(await original.get()), id: `${original.id}-copy` },
    ]);
    const copy = served.api.world(answer.body.id);
    expect(await copy.events()).toEqual(await original.events());
    expect((await (await copy.as('player', 'ra-ramses')).read('/places')).items).toEqual([]);
    const onward = async (world: World) =>
      happenings((await world.send('AdvanceTime', { by: { years: 1 } })).events);
    const expected = await onward(original);
    expect(expected.map(({ type }) => type)).toContain('CeremonyPerformed');
    expect(await onward(copy)).toEqual(expected);
    await expectSound(copy);
  });

  it('let an inherited command be undone', async () => {
    const original = await campaign(served.api);
    const mistake = await corrupt(original, 4);
    await imported(`${original.id}-copy`, (await original.request('GET', '/history/export')).text);
    const copy = served.api.world(`${original.id}-copy`);
    await undo(copy, mistake);
    expect([(await sheet(copy)).corruption, (await sheet(original)).corruption]).toEqual([0, 4]);
  });

  const replacing = (index: number, from: string | RegExp, to: string) => (lines: string[]) =>
    lines.with(index, lines.at(index)!.replace(from, to));

  /** As someone would who can work out a checksum. */
  const resealing = (index: number, from: string, to: string) => (lines: string[]) => {
    const { checksum, ...line } = JSON.parse(lines[index].replace(from, to));
    return lines.with(index, JSON.stringify({ ...line, checksum: crc32(JSON.stringify(line)) | 0 }));
  };

  async function expectRefused(lines: string[], cause: RegExp) {
    const count = 'SELECT (SELECT count(*) FROM events) AS events, (SELECT count(*) FROM worlds) AS worlds';
    const before = await sql(count);
    const { status, body } = await imported('spoilt', lines.join('\n'));
    expect([status, body.detail]).toEqual([400, expect.stringMatching(cause)]);
    expect(await sql(count)).toEqual(before);
  }

  it.each<[string, (lines: string[]) => string[], RegExp]>([
    ['a changed figure', replacing(2, '"level":9', '"level":8'), /Line 3 .*"CharacterCreated" at position 2/],
    ['a changed actor', replacing(2, '"actor":"operator"', '"actor":"other"'), /Line 3 .*checksum/],
    ['a checksum taken out', replacing(2, /,"checksum":-?\d+/, ''), /Line 3 .*checksum/],
    [
      'its end and its count cut',
      (lines) => replacing(0, '"events":5', '"events":4')(lines.slice(0, -1)),
      /Line 1 .*changed/,
    ],
    ['no journal', (lines) => lines.slice(0, 6), /cut short/],
    ['half a journal', (lines) => lines.slice(0, -1), /cut short/],
    ['an entry taken out', (lines) => lines.toSpliced(7, 1), /counts other lines/],
    ['a changed entry', replacing(6, '"level":9', '"level":8'), /Line 7 .*checksum/],
    ['an entry twice', (lines) => lines.with(7, lines[6]), /repeats a command/],
    ['an entry of the wrong shape', resealing(6, '"traced":true', '"traced":1'), /Line 7 .*traced/],
    ['an entry of other events', resealing(6, '"position":2', '"position":3'), /Line 7 .*position 3/],
    ['an entry past the events', resealing(6, '"position":2', '"position":99'), /Line 7 .*position 99/],
    ['a line after its end', (lines) => [...lines, lines[6]], /after the end/],
    ['a lower version', replacing(0, '"version":2', '"version":1'), /Line 1 .*changed/],
  ])('refuse a file with %s', async (_, spoil, cause) => {
    const file = await (await campaign(served.api)).get('/history/export');
    await expectRefused(spoil(file.trimEnd().split('\n')), cause);
  });

  it.each([
    [
      `UPDATE events SET data = replace(data::text, '"level":9', '"level":8')::json WHERE`,
      /position 2 \(CharacterCreated of character\/ra-ramses\)/,
    ],
    ['DELETE FROM events WHERE position = 3 AND', /position 3 is missing/],
    ['DELETE FROM events WHERE position = 5 AND', /position 5 is missing/],
  ])('refuse to export a log after %s', async (statement, cause) => {
    const world = await campaign(served.api);
    await sql(`${statement} ${inWorld}`, [world.id]);
    const { status, body } = await world.request('GET', '/history/export');
    expect([status, body]).toMatchObject([
      409,
      { code: 'log-damaged', detail: expect.stringMatching(cause) },
    ]);
  });

  it.each<[string, (lines: string[]) => string[], RegExp]>([
    ['nothing', () => [], /empty/],
    ['no header', (lines) => lines.slice(1), /Line 1 .*header/],
    ['only a header', (lines) => lines.slice(0, 1), /cut short/],
    ['a missing last line', (lines) => lines.slice(0, -1), /cut short/],
    ['half a line', replacing(-1, /.{20}$/, ''), /Line 6 .*cut short/],
    ['a gap', (lines) => lines.toSpliced(3, 1), /Line 4 .*missing/],
    [
      'a line too many',
      (lines) => [...lines, lines.at(-1)!.replace('"position":5', '"position":6')],
      /fewer events/,
    ],
    ['a newer format', replacing(0, '"version":1', '"version":99'), /newer/],
    ['another seed', replacing(0, '"seed":"tests"', '"seed":"loaded"'), /commits/],
    ['an unknown event', replacing(2, 'CharacterCreated', 'Nonsense'), /Line 3 /],
    ['data of the wrong shape', replacing(2, '"level":9', '"level":"9"'), /Line 3 .*level/],
    ['a NUL', replacing(2, 'Ra-Ramses', '\\u0000'), /Line 3 .*NUL/],
    ['a date that is none', replacing(2, /"recordedAt":"[^T]*/, '"recordedAt":"2026-02-31'), /Line 3 /],
    ['a missing version', replacing(-1, '"version":2', '"version":3'), /cannot be replayed/],
    ['a repeated version', replacing(-1, '"version":2', '"version":1'), /repeats a version/],
    ['a calendar without days', replacing(1, '"daysPerYear":360', '"daysPerYear":0'), /daysPerYear/],
  ])('refuse a version 1 file with %s, and keep nothing of it', async (_, spoil, cause) => {
    const lines = inVersion1(await (await campaign(served.api)).get('/history/export'));
    await expectRefused(spoil(lines.map((line) => JSON.stringify(line))), cause);
  });

  it('refuse an endless line, a taken id, and anyone but the operator', async () => {
    const world = await campaign(served.api);
    const judge = await world.as('judge');
    const file = (await judge.request('GET', '/history/export')).text;
    expect((await imported('long', 'x'.repeat(3 * 2 ** 20))).status).toBe(413);
    expect((await imported(world.id, file)).status).toBe(409);
    expect((await imported('mine', file, judge.api)).status).toBe(403);
    expect((await imported('mine', file, new Api(served.api.url, null))).status).toBe(401);
    expect((await (await world.as('player')).request('GET', '/history/export')).status).toBe(403);
  });
});
