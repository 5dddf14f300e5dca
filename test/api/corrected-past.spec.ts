import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { eventually } from '../services/index.js';
import { finished } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import {
  campaign,
  changeAmong,
  copyOf,
  corrupt,
  DAY,
  dropping,
  expectSound,
  forkOf,
  giving,
  inVersion1,
  Listener,
  RA,
  retcon,
  undo,
} from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

const SHEET = '/history/characters/ra-ramses';
const points = (count: number) => ({ ...RA, points: count, reason: 'Dark deeds' });
const corruptionAt = async (world: World, query: string) => (await world.get(`${SHEET}?${query}`)).corruption;
const byDay = (world: World, ...days: number[]) =>
  Promise.all(days.map((day) => corruptionAt(world, `atTime=${day * DAY}`)));
const bullets = (markdown: string) => markdown.split('\n').filter((line) => line.startsWith('- '));

/** On day 40 he was given 7 points, which on day 100 turn out to have been 2. The Barrow gives one a month. */
async function corrected() {
  const world = await campaign(served.api);
  await world.send('AdvanceTime', { by: { days: 40 } });
  const mistake = await corrupt(world, 7);
  const advance = await world.send('AdvanceTime', { by: { days: 60 } });
  const later = await corrupt(world, 1, 'balbus');
  return { world, mistake, advance, later, correction: await retcon(world, giving(mistake, points(2))) };
}

describe('a withdrawn event', () => {
  const marked = async (world: World) =>
    (await world.events()).flatMap(({ type, status, time }) =>
      status ? `${status} ${type} ${time / DAY}` : [],
    );

  it('is marked, and told as such, in the log and in a feed, for a player too', async () => {
    const { world, mistake } = await corrected();
    expect(await marked(world)).toEqual([40, 60, 90].map((day) => `replaced CorruptionGained ${day}`));
    const player = await world.as('player', 'ra-ramses');
    const { items } = await player.get('/history/events?sentences=true');
    expect(items.find(({ position }) => position === mistake.position)).toMatchObject({
      status: 'replaced',
      sentence: expect.stringMatching(/^Replaced: Ra-Ramses/),
    });
    const feed = await Listener.open(player, '?after=0&sentences=true');
    await eventually(() => expect(feed.events).toEqual(items));
    await feed.close();
  });

  it('stands again once the retcon is undone, whose own events do not', async () => {
    const { world, correction } = await corrected();
    await undo(world, correction);
    expect(await marked(world)).toEqual(
      correction.events.map(({ type, time }) => `undone ${type} ${time / DAY}`),
    );
  });

  it('may be the end of an advance, which only the journal can say', async () => {
    const world = await campaign(served.api);
    await undo(world, await world.send('AdvanceTime', { by: { days: 1 } }));
    await world.send('AdvanceTime', { by: { days: 2 } });
    const advance = await world.send('AdvanceTime', { by: { days: 3 } });
    await world.send('AdvanceTime', { by: { days: 4 } });
    const advances = async () =>
      (await world.get('/history/events?type=TimeAdvanced')).items
        .map(({ time, status }) => `${time / DAY} ${status ?? 'stands'}`)
        .join(', ');
    await retcon(world, giving(advance, { by: { days: 6 } }));
    const once = '1 undone, 2 stands, 5 replaced, 9 replaced';
    expect(await advances()).toBe(`${once}, 8 stands, 12 stands`);
    const again = await retcon(world, dropping(advance));
    expect(await advances()).toBe(`${once}, 8 replaced, 12 replaced, 6 stands`);
    await undo(world, again);
    expect(await advances()).toBe(`${once}, 8 stands, 12 stands, 6 undone`);
  });
});

describe('a moment of a corrected world', () => {
  it('is what was believed, by position, and the corrected past, by time', async () => {
    const { world, mistake, advance, correction } = await corrected();
    const positions = [mistake.position, advance.position, correction.events[0].position];
    expect(await Promise.all(positions.map((each) => corruptionAt(world, `atPosition=${each}`)))).toEqual([
      8, 10, 5,
    ]);
    expect(await byDay(world, 39, 40, 60, 100)).toEqual([1, 3, 4, 5]);
    expect((await world.get(`/history/characters?atTime=${60 * DAY}`)).items).toMatchObject([
      { id: 'balbus', corruption: 0 },
      { corruption: 4 },
    ]);
    await undo(world, correction);
    expect(await byDay(world, 39, 40, 60, 100)).toEqual([1, 8, 9, 10]);
  });

  it('lacks a command that was undone later', async () => {
    const world = await campaign(served.api);
    const mistake = await corrupt(world, 4, 'balbus');
    await world.send('AdvanceTime', { by: { days: 9 } });
    await undo(world, mistake);
    for (const each of [world, await forkOf(world, { atTime: DAY })])
      expect((await each.get(`/history/characters/balbus?atTime=${DAY}`)).corruption).toBe(0);
    expect(await world.get(`/history/chronicle?atTime=${DAY}`)).not.toContain('Dark deeds');
  });

  it('follows a clock that was moved, and has the rules of its time', async () => {
    const world = await campaign(served.api);
    const advance = await world.send('AdvanceTime', { by: { days: 10 } });
    await corrupt(world, 5);
    await world.send('AmendRules', { options: { memorialRule: 'lovecraft' }, reason: 'A darker age' });
    await retcon(world, giving(advance, { by: { days: 70 } }));
    expect(await byDay(world, 10, 30, 69, 70)).toEqual([0, 1, 2, 7]);
    const isAmended = async (day: number) =>
      (await world.get(`/history/rules?atTime=${day * DAY}`)).options.memorialRule === 'lovecraft';
    expect([await isAmended(69), await isAmended(70)]).toEqual([false, true]);
  });
});

describe('the corrected story', () => {
  it('is explained without what was replaced, and names the command that stands', async () => {
    const { world, correction, advance } = await corrected();
    const changes = async (query = '') => (await world.get(`${SHEET}/explain${query}`)).corruption;
    const steps = (all: any[]) => all.map(({ time, change, total }) => [time / DAY, change, total].join());
    expect(steps(await changes())).toEqual(['30,1,1', '40,2,3', '60,1,4', '90,1,5']);
    expect((await changes())[1].commandId).toBe(correction.result.added[0]);
    expect(steps(await changes(`?atTime=${50 * DAY}`))).toEqual(['30,1,1', '40,2,3']);
    expect(steps(await changes(`?atPosition=${advance.position}`))).toEqual([
      '30,1,1',
      '40,7,8',
      '60,1,9',
      '90,1,10',
    ]);
  });

  it('is chronicled as that of a world which was never wrong, and then the correction', async () => {
    const { world } = await corrected();
    const right = await campaign(served.api, { name: (await world.get()).name });
    await right.send('AdvanceTime', { by: { days: 40 } });
    await corrupt(right, 2);
    await right.send('AdvanceTime', { by: { days: 60 } });
    await corrupt(right, 1, 'balbus');
    for (const path of [`${SHEET}/chronicle`, `/history/chronicle?atTime=${70 * DAY}`])
      expect(await world.get(path)).toBe(await right.get(path));
    const [told, rightly] = [await world.get('/history/chronicle'), await right.get('/history/chronicle')];
    expect(told.replace(rightly, '')).toMatch(/^- The Judge corrected the past, from .*\n$/);
  });

  it('keeps its dates in order when a change of seed outlasts its day', async () => {
    const world = await campaign(served.api);
    const advance = await world.send('AdvanceTime', { by: { days: 20 } });
    await world.send('RevealSeed');
    await retcon(world, giving(advance, { by: { days: 5 } }));
    await world.send('AdvanceTime', { by: { days: 5 } });
    const told: string = await world.get('/history/chronicle');
    expect(told.match(/(?<=### Month 1, day )\d+|seed/g)).toEqual(['1', '6', 'seed', '11']);
  });
});

describe('a copy', () => {
  it.each([
    ['a fork', forkOf],
    ['an import', copyOf],
  ])('that is %s has the journal: it can be corrected, and a retry does not run twice', async (_, copied) => {
    const { world, mistake } = await corrected();
    const keyed = ['AdjustCorruption', points(1), { 'idempotency-key': 'once' }] as const;
    const { commandId } = await (await world.as('judge')).send(...keyed);
    const copy = await copied(world);
    expect(await copy.get('/history/commands')).toEqual(await world.get('/history/commands'));
    expect(await (await copy.as('judge')).send(...keyed)).toMatchObject({ commandId });
    await retcon(copy, giving(mistake, points(3)));
    expect([await byDay(copy, 100), await byDay(world, 100)]).toEqual([[7], [6]]);
    await expectSound(copy);
  });

  it('from a version 1 export names the command that cannot be decided again, and corrects later ones', async () => {
    const world = await campaign(served.api);
    const old = await corrupt(world, 1);
    const copy = await copyOf(world, (file) =>
      inVersion1(file)
        .map((line) => JSON.stringify(line))
        .join('\n'),
    );
    const { body } = await copy.attempt('Retcon', { changes: [dropping(old)], reason: 'A slip' });
    expect(body).toMatchObject({ code: 'no-journal', detail: expect.stringContaining(old.commandId) });
    await retcon(copy, giving(await corrupt(copy, 4), points(2)));
    expect(await byDay(await copyOf(copy), 0)).toEqual([3]);
  });

  it('takes an entry whose line is longer than any event’s may be', async () => {
    const world = await campaign(served.api);
    const padded = (file: string) => file.replace('{"entry":', `{${' '.repeat(2 ** 21)}"entry":`);
    expect(await (await copyOf(world, padded)).get('/history/commands')).toEqual(
      await world.get('/history/commands'),
    );
  });

  it('that is forked at a corrected time has that past, and none of what came later', async () => {
    const { world, mistake, later } = await corrected();
    const fork = await forkOf(world, { atTime: 70 * DAY });
    expect(await fork.get()).toMatchObject({ time: 70 * DAY });
    expect((await fork.read('/characters')).items).toMatchObject([{ corruption: 0 }, { corruption: 4 }]);
    expect((await fork.get('/history/commands')).items).toContainEqual(
      expect.objectContaining({ commandId: later.commandId, status: 'dropped' }),
    );
    const seen = await (await fork.as('player', 'ra-ramses', 'balbus')).events();
    expect(seen.filter(({ type, time }) => type === 'CorruptionGained' && time > 70 * DAY)).toEqual([]);

    await fork.send('AdvanceTime', { by: { days: 50 } });
    await retcon(fork, dropping(mistake));
    expect((await fork.read('/characters')).items).toMatchObject([{ corruption: 0 }, { corruption: 4 }]);
    await expectSound(fork);
  });
});

describe.each(PLAYS)('random $ruleset.id play, with retcons and undos', ({ ruleset, opening, moves }) => {
  const paths = ruleset.readables.flatMap(({ model, collection }) =>
    model.catalogue.size > 0 ? [] : collection.path,
  );
  const viewsOf = (read: (path: string) => Promise<any>) =>
    Promise.all(paths.map(async (path) => (await read(path)).items));
  const standing = async (world: World) =>
    (await world.events()).filter(({ status, type }) => !status && type !== 'StateRestored');

  async function play(world: World, seed: number, turns: number): Promise<void> {
    const turn = fc.record({ step: fc.oneof(...moves), way: fc.nat(7), choice: fc.nat(999) });
    for (const { step, way, choice } of fc.sample(fc.noBias(turn), { seed, numRuns: turns })) {
      const sent = (await world.get('/history/commands?limit=1000')).items.slice(opening.length);
      const changes = sent.length > 0 && [changeAmong(sent, step, choice)];
      const { status, text } =
        changes && way < 2
          ? await finished(world, 'Retcon', { changes, reason: 'A slip', dropRefused: true })
          : changes && way === 2
            ? await undo(world, sent.at(-1 - (choice % 3)) ?? sent[0])
            : way === 3
              ? await finished(world, 'AdvanceTime', { by: choice * 1000 })
              : await finished(world, step.name, step.body);
      expect([status < 500, text]).toEqual([true, text]);
    }
  }

  it('leaves one past, which every route, a rebuild, a fork and an import agree on', async () => {
    const world = await served.api.createWorld({ ruleset: ruleset.id, pacing: 'clocked' });
    for (const { name, body } of opening) await world.send(name, body);
    await play(world, Number(process.env.PLAY_SEED ?? 1), 40);
    await expectSound(world);
    const events = await standing(world);
    const { time: now } = await world.get();
    expect(events.map(({ type }) => type)).toContain('PastCorrected');
    expect(bullets(await world.get('/history/chronicle'))).toHaveLength(events.length);
    const advanced = events.flatMap(({ type, data }) => (type === 'TimeAdvanced' ? data.to - data.from : []));
    expect(advanced.reduce((sum, span) => sum + span, 0)).toBe(now);

    const present = await viewsOf((path) => world.read(`/${path}`));
    expect(await viewsOf((path) => world.get(`/history/${path}?atTime=${now}`))).toEqual(present);
    await world.post('/read-model/rebuild');
    await eventually(async () => expect((await world.get('/read-model')).rebuild).toBeNull());
    expect(await viewsOf((path) => world.read(`/${path}`))).toEqual(present);

    for (const atTime of [0, Math.floor(now / 2)]) {
      const fork = await forkOf(world, { atTime });
      expect(await viewsOf((path) => fork.read(`/${path}`))).toEqual(
        await viewsOf((path) => world.get(`/history/${path}?atTime=${atTime}`)),
      );
      const ofStory = ({ stream, type }: any) => stream !== 'world' || type === 'TimeAdvanced';
      const isPast = ({ type, time, data }: any) =>
        time <= atTime && !(type === 'TimeAdvanced' && data.from === time);
      const inherited = (await standing(fork)).filter(ofStory);
      expect(inherited.filter(isPast)).toEqual(events.filter(ofStory).filter(isPast));
      expect(inherited.filter(({ time }) => time > atTime)).toEqual([]);
      await play(fork, atTime, 12);
      await expectSound(await copyOf(fork));
    }
  }, 240_000);
});
