import { beforeAll, describe, expect, it } from '@jest/globals';
import { compareInStory, range, Replay, restoredVersion, type Ruleset } from '@leyline/kernel';
import { isSnapshotDue, sweepSnapshots, WorldLog, type Sql } from '@leyline/store';
import fc from 'fast-check';
import { findMoment } from '../../libs/history/moments.js';
import { lineageIn } from '../../libs/kernel/testing/memory-archive.js';
import { eventually } from '../services/index.js';
import { finished } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { copyOf, corrupt, DAY, expectSound, forkOf, undo } from './history.fixture.js';
import { known, RESIDENTS, settlement, swept } from './old-world.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();
const SEED = Number(process.env.PLAY_SEED ?? 1);

const sample = <T>(arbitrary: fc.Arbitrary<T>, numRuns: number) =>
  fc.sample(fc.noBias(arbitrary), { seed: SEED, numRuns });
const bullets = (markdown: string) => markdown.split('\n').filter((line) => line.startsWith('- '));
const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

/** Years of play, with undos and retcons near and far, of commands, advances and other retcons. */
async function play(world: World): Promise<void> {
  const sent: { commandId: string; name: string; body: any }[] = [];
  const send = async (name: string, body: object) => {
    const { status, text } = await finished(world, name, body);
    expect([status < 500, text]).toEqual([true, text]);
    const { items } = await world.get(`/history/commands?limit=1000&command=${name}`);
    if (status < 300) sent.push({ commandId: items.at(-1).commandId, name, body });
  };
  const turns = sample(fc.record({ way: fc.nat(11), choice: fc.nat(999) }), 50);
  for (const { way, choice } of turns) {
    const character = RESIDENTS[choice % 3];
    const changeable = sent.filter(({ name }) => ['AdjustCorruption', 'AdvanceTime'].includes(name));
    const past = changeable[choice % changeable.length];
    if (way < 3) await send('AdvanceTime', { by: choice * DAY });
    else if (way < 6 || !past)
      await send('AdjustCorruption', { character, points: 1 + (choice % 20), reason: 'Sins' });
    else if (way < 8) await undo(world, sent.pop() ?? past);
    else if (way < 10) {
      const body = past.name === 'AdvanceTime' ? { by: choice * DAY } : { ...past.body, points: 30 };
      await send('Retcon', {
        changes: [{ commandId: past.commandId, body }],
        reason: 'A slip',
        dropRefused: true,
      });
      if (choice % 3 === 0 && sent.at(-1)?.name === 'Retcon') await undo(world, sent.pop()!);
    } else if (way === 10) {
      const options = choice % 2 ? { memorialRule: 'lovecraft' } : {};
      await send(choice % 3 ? 'AmendRules' : 'RevealSeed', choice % 3 ? { options, reason: 'A whim' } : {});
    } else await send('UpdatePlace', { place: 'pit', hidden: choice % 2 === 0, reason: 'Found' });
  }
}

function replayOf(ruleset: Ruleset, events: readonly any[]): Replay {
  const points = events.map((event) => ({ stream: event.stream, version: restoredVersion(event) ?? 0 }));
  const replay = new Replay(ruleset, [], points);
  for (const event of events) replay.apply(event);
  return replay;
}

/** Holds the states at random positions and times to a fold of the whole log. */
async function expectAsReplayed(world: World, logOf = (log: WorldLog) => log): Promise<void> {
  const stored = await known(served, world);
  const log = logOf(stored.log);
  const events = await world.events();
  const streams = [...new Set<string>(events.map(({ stream }) => stream))];
  for (const { position } of sample(fc.constantFrom(...events.filter(({ last }) => last)), 10)) {
    const replay = replayOf(log.ruleset, events.slice(0, position));
    expect([position, plain((await log.load(streams, position)).map(({ entry }) => entry))]).toEqual([
      position,
      plain(streams.map((stream) => replay.entry(stream))),
    ]);
  }
  const ofStory = streams.filter((stream) => stream !== 'world');
  for (const atTime of sample(fc.nat(events.at(-1).time), 10)) {
    const folded = ofStory.map((stream) => {
      const own = events.filter((event) => event.stream === stream);
      const [lineage, model] = [lineageIn(own), log.ruleset.modelOf(stream)];
      return own
        .filter(({ version, time }) => lineage.stands(version) && time <= atTime)
        .reduce((state, event) => model.evolve(state, stream.split('/')[1], event, event.time), undefined);
    });
    const moment: any = await findMoment({ ...stored, log }, { atTime });
    const states = (await moment.load(ofStory)).map(({ state }: any) => state);
    expect([atTime, plain(states)]).toEqual([atTime, plain(folded)]);
  }
}

/** The most events that any state of a resident's past is from a snapshot. */
async function longestTail(log: WorldLog): Promise<number> {
  const stream = 'character/bob';
  const { version: last } = (await log.events.latestOf(stream, Number.MAX_SAFE_INTEGER))!;
  const snapshots = await log.snapshots.within([{ stream, after: 0, upTo: last }]);
  const marks = [0, ...snapshots.map(({ version }) => version), last];
  return Math.max(...marks.slice(1).map((version, index) => version - marks[index]));
}

describe('a long history, often corrected', () => {
  let world: World;
  let log: WorldLog;
  let events: any[];
  let periods: [number, number][];

  beforeAll(async () => {
    world = await settlement(served.api);
    await play(world);
    ({ log } = await known(served, world));
    events = await world.events();
    // Ends that fall on the very second of an event, and ends that do not.
    const time = fc.oneof(fc.constantFrom(...events.map((event) => event.time)), fc.nat(events.at(-1).time));
    periods = sample(fc.tuple(time, time), 5).map(([a, b]) => [Math.min(a, b), Math.max(a, b)]);
    expect(events.map(({ status }) => status)).toEqual(expect.arrayContaining(['undone', 'replaced']));
  }, 240_000);

  it('is read from snapshots as from its first event', async () => {
    await expectAsReplayed(world);
    expect(await longestTail(await swept(log))).toBeLessThan(200);
    await expectAsReplayed(world);
    await expectSound(world);
  });

  it('is read alike without snapshots, and the projector makes them again', async () => {
    await log.snapshots.discard();
    await expectAsReplayed(world);
    await eventually(async () => expect(await longestTail(log)).toBeLessThan(200));
    await expectAsReplayed(world);
  });

  it.each([
    ['fork', () => forkOf(world, { atTime: Math.floor(events.at(-1).time * 0.7) })],
    ['import', () => copyOf(world)],
  ])('gives its %s snapshots of its own', async (_, copied) => {
    const copy = await copied();
    expect(await longestTail(await swept((await known(served, copy)).log))).toBeLessThan(200);
    await expectAsReplayed(copy);
    await expectSound(copy);
  });

  it('gets new snapshots for a new state version, and loses the old once no app can use them', async () => {
    const copy = await forkOf(world);
    const old = await swept((await known(served, copy)).log);
    const { sql, world: key, ruleset } = old;
    await copy.read('/characters');
    await sql.rows(`UPDATE stream_snapshots SET state = '{}' WHERE world = $1`, [key]);
    const stateVersion = ruleset.stateVersion + 1;
    const upgraded = await swept(
      new WorldLog(sql, key, Object.assign(Object.create(ruleset), { stateVersion })),
    );
    await expectAsReplayed(copy, () => upgraded);
    expect(Math.max(await longestTail(upgraded), await longestTail(old))).toBeLessThan(200);

    await sql.rows('UPDATE heads SET index_version = $2 WHERE world = $1', [key, stateVersion]);
    await swept(upgraded);
    await swept(old);
    expect(
      await sql.rows('SELECT DISTINCT state_version FROM stream_snapshots WHERE world = $1', [key]),
    ).toEqual([{ state_version: stateVersion }]);
  });

  it('has an old snapshot that is wrong found by verify, and mended by a rebuild', async () => {
    const copy = await forkOf(world);
    const { sql, world: key } = await swept((await known(served, copy)).log);
    await sql.rows(
      `UPDATE stream_snapshots SET state = jsonb_set(state::jsonb, '{level}', '1')::json
       WHERE world = $1 AND stream = 'character/bob' AND version < 200`,
      [key],
    );
    expect((await copy.get('/history/verify')).problems).toMatchObject([
      { code: 'snapshot-differs', stream: 'character/bob' },
    ]);
    await copy.post('/read-model/rebuild');
    await expectSound(copy);
  });

  it('says of each event whether it stands, wherever a page begins', async () => {
    const lineages = new Map(
      [...new Set(events.map(({ stream }) => stream))].map((stream) => [
        stream,
        lineageIn(events.filter((event) => event.stream === stream)),
      ]),
    );
    for (const after of sample(fc.nat(events.length), 40)) {
      const { items } = await world.get(`/history/events?after=${after}&limit=9`);
      const page = items.filter(({ stream, type }: any) => stream !== 'world' && type !== 'StateRestored');
      expect(page.map(({ position, status }: any) => [position, status])).toEqual(
        page.map(({ position, stream, version }: any) => [
          position,
          lineages.get(stream)!.withdrawalOf(version),
        ]),
      );
    }
  });

  it('lists the events of a range of time, standing or not', async () => {
    for (const [from, to] of periods) {
      expect(await world.events(`fromTime=${from}&toTime=${to}`)).toEqual(
        events.filter(({ time }) => from <= time && time <= to),
      );
    }
    const [[from]] = periods;
    expect(await world.events(`fromTime=${from}&stream=character/bob&type=CorruptionGained`)).toEqual(
      events.filter(
        ({ time, stream, type }) => from <= time && stream === 'character/bob' && type === 'CorruptionGained',
      ),
    );
  });

  it.each(['', '/characters/ann'])(
    'tells in a range of %s/chronicle just that part of the whole',
    async (path) => {
      const told = async (query: string) => bullets(await world.get(`/history${path}/chronicle?${query}`));
      const whole = await told('');
      const story = events
        .filter(
          ({ status, type, stream }) =>
            !status && type !== 'StateRestored' && (!path || stream === 'character/ann'),
        )
        .sort(compareInStory);
      expect(whole).toHaveLength(story.length);
      for (const [from, to] of periods) {
        const within = await told(`fromTime=${from}&toTime=${to}`);
        const before = from > 0 ? await told(`toTime=${from - 1}`) : [];
        expect([...before, ...within, ...(await told(`fromTime=${to + 1}`))]).toEqual(whole);
        const points = story.filter(
          ({ type, time }) => type === 'CorruptionGained' && from <= time && time <= to,
        );
        expect(within.filter((line) => /gained \d+ points? of corruption/.test(line))).toHaveLength(
          points.length,
        );
      }
    },
  );

  it('explains from any position on as it does from the first', async () => {
    const { corruption } = await world.get('/history/characters/ann/explain');
    for (const after of sample(fc.nat(events.length), 5)) {
      expect((await world.get(`/history/characters/ann/explain?after=${after}`)).corruption).toEqual(
        corruption.filter(({ position }: any) => position > after),
      );
    }
  });
});

describe('a sweep', () => {
  it('writes nothing that it read before snapshots were thrown away', async () => {
    const world = await settlement(served.api);
    await world.send('AdvanceTime', { by: { years: 2 } });
    const { log } = await known(served, world);
    await log.snapshots.discard();
    const interrupted: Sql = {
      async rows(text, ...rest) {
        if (text.includes('INSERT INTO stream_snapshots')) await log.snapshots.discard();
        return log.sql.rows(text, ...rest);
      },
    };
    const count = async () =>
      (await log.sql.rows('SELECT FROM stream_snapshots WHERE world = $1', [log.world])).length;
    await sweepSnapshots(log.within(interrupted));
    expect(await count()).toBe(0);
    await swept(log);
    expect(await count()).toBe(RESIDENTS.length);
  });

  it('keeps a large state less often', () => {
    const keptAt = (size: number) =>
      range(1, 1000).filter((version) =>
        isSnapshotDue(version - 1, { stream: 'a/b', version, state: { id: 'b'.repeat(size) } }),
      );
    expect([keptAt(2000).length, keptAt(15_000)]).toEqual([10, [400, 800]]);
  });
});

describe('the events of one stream', () => {
  it('include those that affect it, as in a feed', async () => {
    const world = await settlement(served.api);
    const ann = await world.as('player', 'ann');
    await corrupt(world, 1, 'ann');
    await undo(world, await world.send('RevealPlace', { place: 'pit' }));
    await world.send('AmendRules', { options: { memorialRule: 'lovecraft' }, reason: 'A whim' });
    await world.send('RevealPlace', { place: 'pit' });
    await corrupt(world, 1, 'ann');
    for (const reader of [world, ann]) {
      const all = await reader.events();
      for (const stream of ['character/ann', 'character/bob', 'place/pit', 'world']) {
        const names = [stream, stream.split('/')[0]];
        expect(await reader.events(`stream=${stream}`, 2)).toEqual(
          all.filter(
            (event) => event.stream === stream || event.affects?.some((each: string) => names.includes(each)),
          ),
        );
      }
    }
    const others = (await ann.events('stream=character/ann')).filter(
      ({ stream }) => stream !== 'character/ann',
    );
    expect(others.map(({ type }) => type)).toEqual([
      'PlaceRevealed',
      'StateRestored',
      'RulesAmended',
      'PlaceRevealed',
    ]);
  });
});

describe('a range of time', () => {
  it.each(['events', 'chronicle', 'characters/ann/chronicle'])(
    'of %s must not end before it begins',
    async (path) => {
      const world = await settlement(served.api);
      expect(await world.request('GET', `/history/${path}?fromTime=2&toTime=1`)).toMatchObject({
        status: 400,
        text: expect.stringContaining('toTime is before fromTime'),
      });
    },
  );
});
