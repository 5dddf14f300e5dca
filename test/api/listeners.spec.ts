import { describe, expect, it } from '@jest/globals';
import { idFromName, kindIn } from '@leyline/kernel';
import fc from 'fast-check';
import { ELDRITCH_PLAY } from '../../libs/rulesets/eldritch/play.fixture.js';
import { RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { between, move, passing, type Play, type Step } from '../../libs/rulesets/random-play.fixture.js';
import { eventually } from '../services/index.js';
import { finished } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { campaign, changeAmong, corrupt, giving, Listener, RA, retcon, undo } from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

/** The views of one caller, of which it reads again only those that an event names. */
class Copy {
  private views = new Map<string, unknown>();
  private position = 0;

  constructor(
    private readonly caller: World,
    /** By kind. */
    private readonly paths: ReadonlyMap<string, string>,
  ) {}

  async start(): Promise<void> {
    ({ position: this.position } = await this.caller.get());
    this.views = await this.fresh([...this.paths.keys()]);
  }

  async catchUp(): Promise<void> {
    const { headers, body } = await this.caller.request(
      'GET',
      `/history/events?limit=1000&after=${this.position}`,
    );
    this.position = body.next ?? Number(headers.get('leyline-position'));
    for (const named of new Set<string>(
      body.items.flatMap(({ stream, affects = [] }) => [stream, ...affects]),
    )) {
      const [kind, id] = named.split('/');
      if (!this.paths.has(kind)) continue;
      if (id === undefined) {
        const others = [...this.views].filter(([stream]) => kindIn(stream) !== kind);
        this.views = new Map([...others, ...(await this.fresh([kind]))]);
        continue;
      }
      const answer = await this.caller.request(
        'GET',
        `/${this.paths.get(kind)}/${id}?minPosition=${this.position}`,
      );
      if (answer.status === 404) this.views.delete(named);
      else this.views.set(named, answer.body);
    }
    if (body.next !== null) await this.catchUp();
  }

  async expectFresh(kinds: readonly string[]): Promise<void> {
    const held = [...this.views].filter(([stream]) => kinds.includes(kindIn(stream)));
    expect(Object.fromEntries(held)).toEqual(Object.fromEntries(await this.fresh(kinds)));
  }

  private async fresh(kinds: readonly string[]): Promise<Map<string, unknown>> {
    const views = new Map<string, unknown>();
    for (const kind of kinds) {
      const { items } = await this.caller.get(
        `/${this.paths.get(kind)}?limit=1000&minPosition=${this.position}`,
      );
      for (const view of items) views.set(`${kind}/${view.id}`, view);
    }
    return views;
  }
}

/** Plays at random, with undos and retcons, while a Judge, the player of `own` and a spectator each catch up now and then. */
async function expectNeverStale({ ruleset, opening }: Play, own: string, moves: fc.Arbitrary<Step>) {
  const judge = await served.api.createWorld({ ruleset: ruleset.id });
  for (const { name, body } of opening) await judge.send(name, body);
  const paths = new Map(ruleset.readables.map(({ model, collection }) => [model.kind.name, collection.path]));
  const callers = [judge, await judge.as('player', own), await judge.as('spectator')];
  const copies = callers.map((caller) => new Copy(caller, paths));
  await Promise.all(copies.map((copy) => copy.start()));
  const listen = (kinds: string[]) =>
    Promise.all(copies.map((copy) => copy.catchUp().then(() => copy.expectFresh(kinds))));

  const turn = fc.record({
    step: moves,
    undoes: fc.constantFrom(0, 0, 0, 0, 1, 2),
    corrects: fc.option(fc.nat(999), { freq: 2 }),
    listens: fc.boolean(),
  });
  const standing: any[] = [];
  for (const { step, undoes, corrects, listens } of fc.sample(fc.noBias(turn), {
    seed: 20_260_103,
    numRuns: 40,
  })) {
    const undone = standing.splice(Math.max(0, standing.length - undoes));
    for (const command of undone.reverse()) await undo(judge, command);
    const alike = standing.findLast(({ name }) => name === step.name);
    const change =
      standing.length > 0 &&
      corrects !== null &&
      (alike ? giving(alike, step.body) : changeAmong(standing, step, corrects));
    const { name, body } =
      change && corrects % 3 > 0
        ? { name: 'Retcon', body: { changes: [change], reason: 'A slip', dropRefused: true } }
        : step;
    const answer = await finished(judge, name, body);
    if (answer.status === 200) standing.push({ ...answer.body, name });
    // The book's spells are hundreds, so they are compared only at the end.
    if (listens) await listen([...paths.keys()].filter((kind) => kind !== 'spell'));
  }
  await listen([...paths.keys()]);
  for (const type of ['StateRestored', 'PastCorrected'])
    expect((await callers[2].get(`/history/events?type=${type}`)).items).not.toEqual([]);
}

describe('a listener that reads again only what its events name is never stale', () => {
  it.each(PLAYS)('in $ruleset.id', (play) => {
    const sheet = play.opening.find(({ name }) => name === 'CreateCharacter')!.body;
    const own = idFromName(sheet.name, 'character');
    const character = fc.constantFrom(own, 'stranger', 'newcomer');
    const arrivals = character.map((id) => ({ name: 'CreateCharacter', body: { ...sheet, id } }));
    const renamings = move(1, 'UpdateCharacter', {
      character,
      name: fc.constantFrom('Ann', 'Bob'),
      reason: fc.constant('Renamed'),
    });
    return expectNeverStale(
      play,
      own,
      fc.oneof({ weight: 2, arbitrary: fc.oneof(...play.moves) }, arrivals, renamings),
    );
  });

  it('among hidden places', () => {
    const character = fc.constant('ra-ramses');
    const place = fc.constantFrom('pit', 'den', 'oubliette');
    const power = fc.constant({ source: 'chaos', rank: 'major' });
    const hidden = fc.constantFrom(true, true, false);
    const moves = fc.oneof(
      passing(1, between(1, 40_000)),
      move(2, 'CreatePlace', { id: place, name: place, area: between(1, 99), hidden, power }),
      move(1, 'RevealPlace', { place }),
      move(2, 'UpdatePlace', {
        place,
        hidden: fc.boolean(),
        area: between(1, 99),
        reason: fc.constant('Mapped'),
      }),
      move(4, 'Reside', { character, place }),
    );
    return expectNeverStale(ELDRITCH_PLAY, 'ra-ramses', moves);
  });
});

describe('a player', () => {
  /** What the caller hears, of any aggregate, while something is done. */
  async function heard(caller: World, act: () => Promise<unknown>, filter = ''): Promise<any[]> {
    const { position } = await caller.get();
    await act();
    const { items } = await caller.get(`/history/events?sentences=true&after=${position}${filter}`);
    return items.filter(({ stream }) => stream !== 'world');
  }

  it('hears that an undo changed or removed another’s character, and of no private change', async () => {
    const world = await campaign(served.api);
    const player = await world.as('player', 'balbus');
    const created = await world.send('CreateCharacter', { ...RA_RAMSES, id: 'twin' });
    const raised = await world.send('UpdateCharacter', { character: 'twin', level: 3, reason: 'Secretly' });
    const corrupted = await corrupt(world, 1, 'twin');
    const restored = (toVersion: number, { commandId }: any) => [
      expect.objectContaining({
        stream: 'character/twin',
        type: 'StateRestored',
        data: { toVersion, commandId },
      }),
    ];
    expect(await heard(player, () => undo(world, corrupted))).toEqual([]);
    expect(await heard(player, () => undo(world, raised))).toEqual(restored(created.events.length, raised));
    expect(await heard(player, () => undo(world, created))).toEqual(restored(0, created));
  });

  it('hears nothing of a hidden place that comes, changes and goes', async () => {
    const world = await campaign(served.api);
    const news = await heard(await world.as('player', 'balbus'), async () => {
      const created = await world.send('CreatePlace', { name: 'Pit', area: 5, hidden: true });
      await undo(world, await world.send('Reside', { character: 'balbus', place: 'pit' }));
      await undo(world, created);
    });
    expect(news).toEqual([]);
  });

  it('hears that a hidden place changed their sheet, and no filter tells how', async () => {
    const world = await campaign(served.api, {}, { hidden: true });
    const player = await world.as('player', 'ra-ramses');
    await world.send('AdvanceTime', { by: { days: 1 } });
    const news = await heard(player, () => world.send('LeavePlace', RA));
    expect(news).toEqual([
      expect.objectContaining({ stream: 'character/ra-ramses', type: 'ViewChanged', data: {} }),
    ]);
    expect(JSON.stringify(news)).not.toMatch(/barrow|resid|left/i);
    expect((await player.get('/history/events?type=ResidenceEnded')).items).toEqual([]);
    expect((await player.get('/history/events?type=ViewChanged&sentences=true')).items).toEqual(news);
  });

  it('hears that a retcon has revealed or hidden their place by its creation', async () => {
    const world = await campaign(served.api, {}, { hidden: true });
    const player = await world.as('player', 'ra-ramses');
    const [created] = (await world.get('/history/commands?command=CreatePlace')).items;
    for (const hidden of [false, true]) {
      const news = await heard(player, () => retcon(world, giving(created, { ...created.body, hidden })));
      expect(news.flatMap(({ affects = [] }) => affects)).toContain('character/ra-ramses');
    }
  });

  it('who follows their own character hears when its place is revealed, and hidden again', async () => {
    const world = await campaign(served.api, {}, { hidden: true });
    const feed = await Listener.open(await world.as('player', 'ra-ramses'), '?stream=character/ra-ramses');
    const revealed = await world.send('RevealPlace', { place: 'barrow' });
    await eventually(() => expect(feed.events).toHaveLength(1));
    await undo(world, revealed);
    const about = { stream: 'place/barrow', affects: ['character/ra-ramses'] };
    await eventually(() =>
      expect(feed.events).toMatchObject([
        { ...about, type: 'PlaceRevealed' },
        { ...about, type: 'StateRestored', data: { toVersion: 0 } },
      ]),
    );
    await feed.close();
  });

  it('hears that the Judge hid their place, but not why, and that it is revealed again', async () => {
    const world = await campaign(served.api);
    const player = await world.as('player', 'ra-ramses');
    const update = (more: object) => () =>
      world.send('UpdatePlace', { place: 'barrow', reason: 'A secret', ...more });
    const about = { stream: 'place/barrow', affects: ['character/ra-ramses'] };
    const hiding = await heard(player, update({ hidden: true, name: 'Oubliette' }));
    expect(hiding).toMatchObject([{ ...about, type: 'ViewChanged' }]);
    expect(JSON.stringify(hiding)).not.toMatch(/secret|oubliette/i);
    expect((await player.request('GET', '/places/barrow')).status).toBe(404);
    expect(await heard(player, update({ hidden: false }))).toMatchObject([
      { ...about, type: 'PlaceRevealed' },
    ]);
  });
});
